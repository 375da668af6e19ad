"""What a teacher writes as a key, and how a student's copy carries it out of sight."""

import base64
import json
from collections.abc import Mapping
from contextlib import suppress
from math import isfinite
from numbers import Real
from typing import Any

from seasonkit.core.types import Json
from seasonkit.questions.numbers import Unread, read

SEAL_VERSION = 1
COPY_VERSION = 2  # of a student's copy. In version 1, which has no number, keys were in the cells
SECRET_ARGUMENTS = ("answer", "within", "needs", "hint", "hints", "praise", "example")
_NEWER = "A newer Seasonkit made this lesson. Update Seasonkit to open it."


class OwnResult:
    """A number that each student will have from an earlier question. It takes + − × and ÷."""

    def __init__(self, formula: list[Any]) -> None:
        self.formula = formula

    def __add__(self, other: object) -> "OwnResult":
        return OwnResult(["+", self.formula, as_formula(other)])

    def __sub__(self, other: object) -> "OwnResult":
        return OwnResult(["-", self.formula, as_formula(other)])

    def __mul__(self, other: object) -> "OwnResult":
        return OwnResult(["*", self.formula, as_formula(other)])

    def __truediv__(self, other: object) -> "OwnResult":
        return OwnResult(["/", self.formula, as_formula(other)])

    def __rsub__(self, other: object) -> "OwnResult":
        return OwnResult(["-", as_formula(other), self.formula])

    def __rtruediv__(self, other: object) -> "OwnResult":
        return OwnResult(["/", as_formula(other), self.formula])

    __radd__, __rmul__ = __add__, __mul__


def as_formula(given: object) -> Any:
    return given.formula if isinstance(given, OwnResult) else as_number(given)


def as_number(given: object) -> float:
    if isinstance(given, str):
        with suppress(Unread):
            given = read(given)[0].value
    if not isinstance(given, Real) or isinstance(given, bool) or not isfinite(given):
        raise ValueError(f'{given!r} is not a number. Write one like 21, 0.5, "1/6" or "75%".')
    return int(float(given)) if float(given).is_integer() else round(float(given), 12)


def as_mapping(name: str, given: Any) -> dict[Any, Any]:
    """A dictionary, or a pandas Series."""
    if given is not None and not hasattr(given, "items"):
        raise ValueError(
            f'{name} must be a dictionary, like {{"a": ..., "b": ...}}, not {given!r}.'
        )
    return {} if given is None else dict(given.items())


def seal(key: Mapping[str, Any]) -> str:
    """Out of the way, not secret: a determined student can undo this."""
    text = json.dumps(key, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    return f"{SEAL_VERSION}:{base64.urlsafe_b64encode(text.encode()).decode()}"


def sealed_in(mark: object) -> dict[str, str]:
    """The keys by name, from what a student's copy has under `seasonkit` in its metadata."""
    match mark:
        case {"version": int(version)} if version > COPY_VERSION:
            raise ValueError(_NEWER)
        case {"keys": dict(keys)}:
            return {name: sealed for name, sealed in keys.items() if isinstance(sealed, str)}
    return {}


def unseal(sealed: str) -> Json:
    version, _colon, text = sealed.partition(":")
    if version.isdecimal() and int(version) > SEAL_VERSION:
        raise ValueError(_NEWER)
    try:
        return dict(json.loads(base64.urlsafe_b64decode(text)))
    except (ValueError, TypeError):
        raise ValueError(
            "This cell has been changed by accident. Click in it, press Ctrl + Z until it is as "
            "it was, and run it again."
        ) from None
