"""Formulas, for a key that depends on a student's own results. They are data, and never code.

A formula is a number, `["of", question, field]`, or `[sign, formula, formula]` for + - * /.
"""

import operator
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from seasonkit.core.i18n import _
from seasonkit.questions.entries import ANSWER, SIZE, Others
from seasonkit.questions.numbers import Unread, read, whole
from seasonkit.questions.wording import figure

Formula = float | list[Any]
RowLabels = Mapping[tuple[str, str], str]  # of rows, by their question's id and their own
MOST_TERMS = 3  # of a sum, that are written out
SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


class NotThereYet(Exception):
    """The results that a formula needs are missing, or would have it divide by 0."""


def worked_out(formula: Any, answers: Others) -> float:
    if not isinstance(formula, list):
        return float(formula)
    sign, left, right = formula
    if sign == "of":
        if left not in answers or not answers[left].entry:
            raise NotThereYet
        text = answers[left].entry.get(right, "0")
        if (count := whole(text)) is not None:
            return count
        # Its own question is not at hand, so a last word that is not known is taken for the unit.
        for unit in ("", *text.split()[-1:]):
            with suppress(Unread):
                return float(read(text, unit=unit)[0].value)
        raise NotThereYet
    try:
        return float(SIGNS[sign](worked_out(left, answers), worked_out(right, answers)))
    except ZeroDivisionError:
        raise NotThereYet from None


def read_by(formula: Any) -> Iterator[str]:
    """The questions whose results a key is worked out from."""
    if isinstance(formula, list) and len(formula) == 3 and formula[0] == "of":
        yield formula[1]
    elif isinstance(formula, list | dict):
        for part in formula.values() if isinstance(formula, dict) else formula:
            yield from read_by(part)


def in_words(formula: Any, labels: RowLabels, outer: str = "") -> str:
    """In words and signs. `outer` is the sign of the sum that it is part of."""
    if not isinstance(formula, list):
        return figure(formula)
    sign, left, right = formula
    if sign == "of":
        name = {SIZE: _("number of trials"), ANSWER: left}.get(right, right)
        return _("their “{name}”").format(name=labels.get((left, right), name))
    if sign == "+" and right == 0:  # where Python's `sum` began
        return in_words(left, labels, outer)
    shown = sign.translate(str.maketrans("-*/", "−×÷"))
    text = f"{in_words(left, labels, sign)} {shown} {in_words(right, labels, sign)}"
    terms = _terms(formula)
    if len(terms) > MOST_TERMS and all(isinstance(t, list) and t[0] == "of" for t in terms):
        text = f"{in_words(terms[0], labels)} + … + {in_words(terms[-1], labels)}"
    return f"({text})" if outer and not outer == sign == "+" else text


def _terms(formula: Any) -> list[Any]:
    """What a sum adds up."""
    if isinstance(formula, list) and formula[0] == "+":
        return [*_terms(formula[1]), *_terms(formula[2])]
    return [formula] if formula else []
