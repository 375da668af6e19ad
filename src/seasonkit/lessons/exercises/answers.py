"""Read an answer however a student wrote it, and say kindly what is wrong with it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from math import isfinite
from numbers import Real
from typing import Any

from seasonkit.core.i18n import _
from seasonkit.questions.entries import ANSWER
from seasonkit.questions.kinds.number import Number, NumberKey
from seasonkit.questions.marks import RIGHT, WRONG


class Hint(Exception):
    """The answer is not right yet. The message helps, and does not give it away."""


class Unanswered(Hint):
    """The student has not had a go yet, or what she wrote must be asked for again."""


def is_blank(answer: object) -> bool:
    if isinstance(answer, str):
        return not answer.strip(" .")
    return answer is None or answer is ... or (isinstance(answer, list) and not answer)


def number(
    answer: object,
    right: float,
    slips: Iterable[tuple[float, str]],
    hint: str,
    within: float = 0,
    unit: str = "",
) -> None:
    """Pass if the answer is `right`. Else raise the hint for the slip that it is, or `hint`."""
    _mark(answer, Number("", "", unit=unit), right, slips, hint, within)


def share(
    answer: object, right: float, slips: Iterable[tuple[float, str]], hint: str, within: float
) -> None:
    """The same for a chance or a share. 0.5, "1/2", "50%" and a bare 50 are all a half."""
    _mark(answer, Number("", "", share=True), right, slips, hint, within)


def _mark(
    answer: object,
    question: Number,
    right: float,
    slips: Iterable[tuple[float, str]],
    hint: str,
    within: float,
) -> None:
    """As a number question marks it."""
    key = NumberKey(right, within=within, hints=tuple(slips), hint=hint)
    question, entry = replace(question, key=key), {ANSWER: _as_typed(answer)}
    found = question.mark(entry)
    if found.verdict == WRONG:
        reading = isinstance(answer, str) and question.reading(entry)
        raise Hint(f"{reading}. {found.hint}" if reading else found.hint)
    if found.verdict != RIGHT:
        raise Unanswered(found.hint)


def _as_typed(answer: object) -> str:
    if isinstance(answer, str):
        return answer
    if isinstance(answer, Real) and not isinstance(answer, bool):
        with suppress(OverflowError):
            if isfinite(exact := float(answer)):  # with every place, so that none is a rounding
                return f"{exact:.0f}" if exact.is_integer() else f"{exact:.12f}"
    raise Hint(_('Write one number, in digits. "12", "0.25", "1/4" and "25%" all work.'))


def tried(function: object, call: str, *arguments: object) -> Any:
    """What a student's function returns. `call` is how to write this call in a hint."""
    try:
        result = as_function(function)(*arguments)
    except Hint:
        raise
    except RecursionError:
        raise Hint(
            _(
                "{call} never stops. Is there a case for each way that the game ends, "
                "and does every call get nearer to one?"
            ).format(call=call)
        ) from None
    except Exception as error:
        if "ellipsis" in str(error):
            raise Unanswered(_("Replace each ... with your own code, then run the cell.")) from None
        raise Hint(
            _("{call} stopped with {error}").format(
                call=call, error=f"{type(error).__name__}: {error}"
            )
        ) from None
    if result is None or result is ...:
        raise Unanswered(
            _("Replace each ... with your own code, and remember to return the result.")
        )
    return result


def as_function(function: object) -> Callable[..., Any]:
    if not callable(function):
        raise Hint(_("Give check the name of your function, with no brackets or quotes."))
    return function
