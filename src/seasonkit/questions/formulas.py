"""A key that depends on the student's own results. It is data, so marking runs nobody's code.

A formula is a number, `["of", question, field]`, or `[sign, formula, formula]` for + - * /.
"""

import operator
from contextlib import suppress
from typing import Any

from seasonkit.questions.numbers import Unread, read, whole
from seasonkit.questions.question import Answers

SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


class NotThereYet(Exception):
    """The results that a formula needs are missing, or would have it divide by 0."""


def worked_out(formula: Any, answers: Answers) -> float:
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
