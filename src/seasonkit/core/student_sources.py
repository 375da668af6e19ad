"""A student's function as text, with the helpers and values that it reads from other cells."""

import dis
import inspect
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType

from seasonkit.core.student_code import is_own, name_of

LONGEST_VALUE = 300  # characters

Named = Iterator[tuple[str, object]]


def sources_of(function: object) -> dict[str, str]:
    """By name, the function first. Change any of them, and this changes too."""
    found: dict[str, str] = {}
    waiting, seen = [(name_of(function), function)], set()
    for name, thing in waiting:  # which grows on the way
        if (name, id(thing)) not in seen:
            seen.add((name, id(thing)))
            if (text := _source(name, thing)) and text not in found.values():
                found[name if name not in found else f"{name} {len(found)}"] = text
            waiting += _used_by(thing)
    return found


def _source(name: str, thing: object) -> str:
    if own := _own_function(thing):
        with suppress(OSError):
            text = inspect.getsource(own).rstrip()
            return text + f"\n{name} = {own.__name__}" * (own.__name__ not in (name, "<lambda>"))
        return f"# {name}: no source"
    if isinstance(thing, type) and any(_methods(thing)):
        return f"class {thing.__name__}:"  # a notebook keeps only its methods' source
    if isinstance(thing, ModuleType) or getattr(thing, "__name__", None) == name:
        return ""  # a library's
    try:
        text = name_of(thing) if inspect.isroutine(thing) else repr(thing)
    except Exception:  # her own __repr__
        text = name_of(thing)
    if len(text) > LONGEST_VALUE:
        checksum = zlib.crc32(text.encode(errors="replace"))
        text = f"{text[:LONGEST_VALUE]} …  # {checksum:08x}"
    return f"{name} = {text}"


def _used_by(thing: object) -> Named:
    inside: list[object] = []
    if own := _own_function(thing):
        yield from _read_by(own)
        inside = [*(own.__defaults__ or ()), *(own.__kwdefaults__ or {}).values()]
    elif isinstance(thing, type):
        yield from _methods(thing)
    elif isinstance(thing, partial):
        inside = [thing.func, *thing.args, *thing.keywords.values()]
    elif isinstance(thing, list | tuple | dict):
        inside = [*(thing.values() if isinstance(thing, dict) else thing)]
    elif any(_methods(kind := type(getattr(thing, "__self__", thing)))):
        yield kind.__name__, kind
    yield from ((name_of(one), one) for one in inside if callable(one) and _own_function(one))


def _own_function(thing: object) -> FunctionType | None:
    """Under any library's wrapper, such as a cache."""
    if not callable(thing) or isinstance(thing, MethodType):
        return None
    inner = inspect.unwrap(thing)
    return inner if isinstance(inner, FunctionType) and is_own(inner.__code__) else None


def _methods(kind: type) -> Named:
    return ((name, one) for name, one in vars(kind).items() if _own_function(one))


def _read_by(function: FunctionType) -> Named:
    code, known = function.__code__, function.__globals__
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            yield name, cell.cell_contents
    last: object = None
    for step in _steps(code):
        if step.opname == "LOAD_GLOBAL" and step.argval in known:
            yield step.argval, (last := known[step.argval])
        elif isinstance(last, ModuleType) and step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            if _own_function(last := vars(last).get(step.argval)):  # from a file of her own
                yield step.argval, last
        else:
            last = None


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _steps(inner)
