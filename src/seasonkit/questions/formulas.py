"""A key that depends on the student's own results. It is data, so marking runs nobody's code.

A formula is a number, `["of", question, field]`, or `[sign, formula, formula]` for + - * /.
"""

import operator
from typing import Any

from seasonkit.questions.numbers import numerals, whole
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
        for numeral in numerals(text):
            return float(numeral.value)
        raise NotThereYet
    try:
        return float(SIGNS[sign](worked_out(left, answers), worked_out(right, answers)))
    except ZeroDivisionError:
        raise NotThereYet from None
