"""Read an answer however a student wrote it, and say kindly what is wrong with it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

from seasonkit.i18n import _
from seasonkit.questions.numbers import Numeral, as_percent, is_about, numerals


class Hint(Exception):
    """The answer is not right yet. The message helps, and does not give it away."""


class Unanswered(Hint):
    """The student has not had a go yet."""


class Choices(NamedTuple):
    """Answers to tap, each with its reply."""

    replies: dict[str, str]
    right: str


def is_blank(answer: object) -> bool:
    if isinstance(answer, str):
        return not answer.strip(" .")
    return answer is None or answer is ... or (isinstance(answer, list) and not answer)


def _read(answer: object) -> list[Numeral]:
    found = numerals(answer) if isinstance(answer, str) else []
    if isinstance(answer, Real) and not isinstance(answer, bool):
        with suppress(ValueError, OverflowError):
            found = [Numeral(Fraction(float(answer)))]
    if not found:
        raise Hint(_('Write one number, in digits. "12", "0.25", "1/4" and "25%" all work.'))
    return found


def number(
    answer: object, right: float, slips: Iterable[tuple[float, str]], hint: str, within: float = 0
) -> None:
    """Pass if the answer is `right`. Else raise the hint for the slip that it is, or `hint`."""
    found = _read(answer)
    parts = [Numeral(one.part) for one in found if one.part is not None]
    _compare(found + parts, right, slips, hint, within)


def share(
    answer: object, right: float, slips: Iterable[tuple[float, str]], hint: str, within: float
) -> None:
    """The same for a chance or a share. 0.5, "1/2", "50%" and a bare 50 are all a half."""
    found = [as_percent(one) if one.plain and one.value > 1 else one for one in _read(answer)]
    _compare(found, right, slips, hint, within)


def _compare(
    found: list[Numeral], right: float, slips: Iterable[tuple[float, str]], hint: str, within: float
) -> None:
    def near(target: float) -> bool:
        return any(is_about(one, float(target), within) for one in found)

    if not near(right):
        raise Hint(next((text for slip, text in slips if near(slip)), hint))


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
