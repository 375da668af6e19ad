"""Typed fields to JSON, and back. Anyone may have edited a file, so each is checked by its type."""

from dataclasses import fields, is_dataclass
from functools import cache
from math import isfinite
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from seasonkit.questions.entries import whole_text


def dumped(value: Any) -> Any:
    """A dataclass leaves out what is at its default, but for the fields that it calls `stored`."""
    if is_dataclass(value):
        parts = ((one.name, one.default, getattr(value, one.name)) for one in fields(value))
        stored = getattr(value, "stored", ())
        return {n: dumped(part) for n, usual, part in parts if part != usual or n in stored}
    if isinstance(value, dict):
        return {name: dumped(part) for name, part in value.items()}
    return [*map(dumped, value)] if isinstance(value, tuple | list) else value


def loaded(wanted: Any, saved: Any) -> Any:
    """As the `wanted` type, or else a ValueError or a TypeError. Unknown fields are dropped."""
    outer, inner = get_origin(wanted) or wanted, get_args(wanted)
    if outer is UnionType:
        return loaded(next((one for one in inner if _fits(one, saved)), inner[0]), saved)
    if not _fits(wanted, saved):
        raise ValueError(f"{saved!r:.60} is not {wanted}.")
    if is_dataclass(outer):
        types = field_types(wanted)
        return wanted(**{name: loaded(types[name], saved[name]) for name in types.keys() & saved})
    if outer is tuple:
        each = inner[:1] * len(saved) if inner[-1] is ... else inner
        return tuple(loaded(one, part) for one, part in zip(each, saved, strict=True))
    if outer is dict:
        return {whole_text(name): loaded(inner[1], part) for name, part in saved.items()}
    return whole_text(saved) if outer is str else saved


@cache
def field_types(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {one.name: hints[one.name] for one in fields(kind)}


def _fits(wanted: Any, saved: Any) -> bool:
    outer = get_origin(wanted) or wanted
    if outer is Literal:
        return saved in get_args(wanted)
    if outer is float:
        return type(saved) is int or (isinstance(saved, float) and isfinite(saved))
    if outer in (int, bool):
        return type(saved) is outer
    if outer is tuple:
        return isinstance(saved, list | tuple)
    return outer is Any or isinstance(saved, dict if is_dataclass(outer) else outer)
