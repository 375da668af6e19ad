"""A Python value as plain JSON, and that JSON as a line that looks like Python again.

None, truth values, text, numbers and lists are themselves. The rest are marked:

    {"number": "nan"}                       {"fraction": [1, 3]}
    {"tuple": [1, 2]}                       {"set": [1, 2]}
    {"dict": [[key, value], ...]}           {"series": [[label, value], ...]}
    {"table": [[column, values], ...], "labels": [...], "numbered": true}
    {"object": "Card", "fields": [[name, value], ...]}
    {"text": "2027-01-31", "of": "date"}    {"other": "function"}
"""

import dataclasses
import datetime
import enum
import math
import sys
from collections.abc import Collection, Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

Plain = Any

_DEEPEST = 40
_FIGURES = 12  # the last few of a float's differ between computers
_FORMS = [
    set(names.split())
    for names in (
        *("number", "fraction", "tuple", "tuple of names", "set", "dict", "series"),
        *("table labels numbered", "object fields", "text of", "other"),
    )
]
_AS_TEXT = (datetime.date, datetime.time, datetime.timedelta, enum.Enum, complex, bytes)


class TooBig(ValueError):
    """It has too many parts, or holds itself."""


def plain(value: object, room: int) -> Plain:
    """`room` is how many parts and letters it may have, so that a huge one is soon given up."""
    return _Copier(room).copy(value, 0)


class _Copier:
    def __init__(self, room: int) -> None:
        self._room = room

    def copy(self, value: Any, depth: int) -> Plain:
        self._room -= 1 + (len(value) if isinstance(value, str | bytes) else 0)
        if self._room < 0 or depth > _DEEPEST:
            raise TooBig
        if type(value) in (int, float):  # by far the most usual
            return _number(value)
        if _is(value, "numpy", "datetime64"):
            value = value.astype("datetime64[us]")
        if _is(value, "numpy", "generic", "ndarray") and not value.shape:
            value = value.item()
        if _is(value, "pandas.api.typing", "NAType", "NaTType"):
            value = math.nan
        if isinstance(value, _AS_TEXT):
            moment = isinstance(value, datetime.date)  # pandas has no day without its midnight
            text = str(value).removesuffix(" 00:00:00") if moment else str(value)
            return {"text": text, "of": "date" if moment else type(value).__name__.lower()}
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            return value.encode(errors="replace").decode()
        if isinstance(value, Real | Decimal):
            return _number(value)
        return self._whole(value, depth + 1)

    def _whole(self, value: Any, depth: int) -> Plain:
        def each(parts: Iterable[object]) -> list[Plain]:
            return [self.copy(part, depth) for part in parts]

        def pairs(parts: Iterable[Iterable[object]]) -> list[Plain]:
            return [each(pair) for pair in parts]

        if _is(value, "pandas", "DataFrame"):
            columns = pairs((name, _cells(column)) for name, column in value.items())
            numbered = value.index.name is None and value.index.dtype.kind in "iu"
            return {"table": columns, "labels": each(value.index), "numbered": numbered}
        if _is(value, "pandas", "Series"):
            return {"series": pairs(zip(value.index, _cells(value), strict=True))}
        if isinstance(value, Mapping):
            return {"dict": pairs(value.items())}
        if isinstance(value, tuple):
            names = getattr(value, "_fields", None)
            named = {"of": type(value).__name__, "names": list(names)} if names else {}
            return {"tuple": each(value)} | named
        if isinstance(value, Set) and not isinstance(value, type({}.keys()) | type({}.items())):
            return {"set": sorted(each(value), key=rank)}
        if isinstance(value, Collection) and not dataclasses.is_dataclass(value):
            return each(value)
        if fields := _fields(value):
            return {"object": type(value).__name__, "fields": pairs(fields)}
        return {"other": type(value).__name__}


def _is(value: object, library: str, *kinds: str) -> bool:
    """A value cannot be of a library that nobody has imported, so none is imported here."""
    module = sys.modules.get(library)
    return bool(module) and isinstance(value, tuple(getattr(module, kind) for kind in kinds))


def _cells(column: Any) -> list[object]:
    """To pandas, None is one more way to be missing."""
    return [math.nan if cell is None else cell for cell in column.array]


def _number(value: Any) -> Plain:
    if isinstance(value, Integral | Fraction):
        top, bottom = int(value.numerator), int(value.denominator)
        if max(top.bit_length(), bottom.bit_length()) > 10_000:
            raise TooBig
        return top if bottom == 1 else {"fraction": [top, bottom]}
    if not math.isfinite(amount := float(value)):
        return {"number": str(amount)}
    return amount if amount.is_integer() else float(f"{amount:.{_FIGURES}g}")


def _fields(value: Any) -> list[tuple[str, object]]:
    """A dataclass leaves out those at their defaults, as one who writes it would."""
    if callable(value) or isinstance(value, type(sys)):
        return []
    if dataclasses.is_dataclass(value):
        parts = [(one, getattr(value, one.name)) for one in dataclasses.fields(value)]
        own = [(one.name, part) for one, part in parts if not _is_usual(part, one.default)]
        return own or [(one.name, part) for one, part in parts[:1]]
    return sorted(getattr(value, "__dict__", {}).items(), key=lambda field: field[0])


def _is_usual(part: object, usual: object) -> bool:
    return type(part) is type(usual) and part == usual


def amount_of(value: Plain) -> Fraction | float | None:
    """None for anything but a number. True is not 1."""
    match value:
        case bool():
            return None
        case int():
            return Fraction(value)
        case float():
            return value
        case {"fraction": [int(top), int(bottom)]} if bottom:
            return Fraction(top, bottom)
        case {"number": "nan" | "inf" | "-inf" as name}:
            return float(name)
    return None


def rank(value: Plain) -> tuple[Any, ...]:
    """An order for the members of sets, and for keys. Those that are the same come together."""
    if (amount := amount_of(value)) is not None:
        return (1, amount) if amount == amount else (2,)
    match value:
        case list(parts) | {"tuple": list(parts)} | {"set": list(parts)} | {"fields": list(parts)}:
            return 3, [*map(rank, parts)]
    return 0, repr(value)


def shown(value: Plain, longest: int = 200) -> str:
    text = _written(value).encode(errors="replace").decode()
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _written(value: Plain) -> str:
    def each(parts: Iterable[Plain]) -> str:
        return ", ".join(map(_written, parts))

    def pairs(parts: Iterable[Plain]) -> str:
        return "{" + ", ".join(f"{_written(key)}: {_written(part)}" for key, part in parts) + "}"

    def call(name: str, fields: Iterable[Plain]) -> str:
        return f"{name}({', '.join(f'{field}={_written(part)}' for field, part in fields)})"

    match value:
        case dict() if set(value) not in _FORMS:
            raise ValueError("This is not a result.")
        case list():
            return f"[{each(value)}]"
        case {"fraction": [top, bottom]}:
            return f"{top}/{bottom}"
        case {"number": text} | {"text": text}:
            return str(text)
        case {"tuple": parts, "of": name, "names": names}:
            return call(name, zip(names, parts, strict=True))
        case {"tuple": parts}:
            return f"({each(parts)}{',' * (len(parts) == 1)})"
        case {"set": parts}:
            return f"{{{each(parts)}}}" if parts else "set()"
        case {"dict": parts}:
            return pairs(parts)
        case {"series": parts}:
            return f"Series({pairs(parts)})"
        case {"table": columns, "labels": labels, "numbered": numbered}:
            if any(
                len(column) != len(labels) or type(column) is not list for _n, column in columns
            ):
                raise ValueError("This is not a table.")
            return f"DataFrame({pairs(columns)}{f', index={_written(labels)}' * (not numbered)})"
        case {"object": name, "fields": fields}:
            return call(name, fields)
        case {"other": name}:
            return "..." if name == "ellipsis" else f"<{name}>"
    return repr(value)
