"""Read an answer however a student wrote it, and say kindly what is wrong with it."""

import math
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from numbers import Real
from typing import Any, NamedTuple

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_SPELLED = {word: str(n) for n, word in enumerate(_WORDS.split())} | {"none": "0", "half": "1/2"}
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)"
_ANSWER = re.compile(
    rf"(?:about|around|roughly|[~≈x×])? *(?P<top>{_NUMBER})"
    rf"(?: *(?:/|÷|in|out of|of) *(?P<bottom>{_NUMBER}))?"
    r" *(?P<percent>%|per ?cent)?"
    # Words may follow, as in "5 months", unless they are part of the number, as in "two thirds".
    r"(?!.*(?:third|quarter|(?<!mon)ths?\b|hundred|thousand))[a-z× ]*\.?"
)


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


def _read(answer: object) -> tuple[float, bool]:
    """The number, and whether it was written as a fraction or with a percent sign."""
    value, marked = math.nan, False
    with suppress(ZeroDivisionError, OverflowError):
        if isinstance(answer, Real) and not isinstance(answer, bool):
            value = float(answer)
        elif isinstance(answer, str) and (found := _ANSWER.fullmatch(_in_digits(answer))):
            value = float(found["top"]) / float(found["bottom"] or 1)
            value /= 100 if found["percent"] else 1
            marked = bool(found["bottom"] or found["percent"])
    if not math.isfinite(value):
        raise Hint('Write one number, in digits. "12", "0.25", "1/4" and "25%" all work.')
    return value, marked


def _in_digits(text: str) -> str:
    text = re.sub(r"\b(?:one|a)[ -]half", "half", text.strip().lower())
    text = re.sub(r"[a-z]+", lambda word: _SPELLED.get(word[0], word[0]), text)
    return re.sub(r"(?<=\d)(?<!\b0)[, ](?=\d{3}\b)", "", text).replace(",", ".")


def number(
    answer: object, right: float, slips: Iterable[tuple[float, str]], hint: str, within: float = 0
) -> None:
    """Pass if the answer is `right`. Else raise the hint for the slip that it is, or `hint`."""
    _compare(_read(answer)[0], right, slips, hint, within)


def share(
    answer: object, right: float, slips: Iterable[tuple[float, str]], hint: str, within: float
) -> None:
    """The same for a chance or a share. 0.5, "1/2", "50%" and a bare 50 are all a half."""
    value, marked = _read(answer)
    _compare(value / 100 if value > 1 and not marked else value, right, slips, hint, within)


def _compare(
    value: float, right: float, slips: Iterable[tuple[float, str]], hint: str, within: float
) -> None:
    def near(target: float) -> bool:
        return abs(value - target) <= within + 1e-9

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
            f"{call} never stops. Is there a case for each way that the game ends, "
            "and does every call get nearer to one?"
        ) from None
    except Exception as error:
        if "ellipsis" in str(error):
            raise Unanswered("Replace each ... with your own code, then run the cell.") from None
        raise Hint(f"{call} stopped with {type(error).__name__}: {error}") from None
    if result is None or result is ...:
        raise Unanswered("Replace each ... with your own code, and remember to return the result.")
    return result


def as_function(function: object) -> Callable[..., Any]:
    if not callable(function):
        raise Hint("Give check the name of your function, with no brackets or quotes.")
    return function
