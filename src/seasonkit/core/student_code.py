"""Pointing a student to her own line, when her function goes wrong or is stopped."""

import inspect
import linecache
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from seasonkit.core.errors import Refusal

_LIBRARIES = str(Path(__file__).parents[1]), *map(sysconfig.get_path, ("stdlib", "purelib"))


class Interrupted(KeyboardInterrupt):
    """The stop button, told in a line or two."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def name_of(function: object) -> str:
    """What a strategy, a player or a rule is called: its own text, or its function's name."""
    if isinstance(function, str):
        return function
    return str(getattr(function, "__name__", type(function).__name__))


def what_it_raised(error: Exception) -> str:
    """Finishes "Your function...": the error, and the student's last line before it."""
    kind = ValueError if type(error) is Refusal else type(error)  # the name that she knows
    told = f"raised {kind.__name__}: {error}"
    own = _own_lines(error)
    return f"{told}\n  on {_quoted(*own[-1])}" if own else told


def what_it_returned(answer: object) -> str:
    return f"returned {answer!r:.200}" + (". Is a `return` missing?" if answer is None else "")


def still_running(stop: KeyboardInterrupt) -> Interrupted:
    """An interrupt, as the kit's function that called hers has caught it."""
    if isinstance(stop, Interrupted):
        return stop
    if own := _own_lines(stop):
        return Interrupted(f"Your function was still running, at {_quoted(*own[-1])}")
    return Interrupted("Stopped before the end.")


def where_it_begins(function: Any) -> str:
    """The line of its `def`."""
    function = inspect.unwrap(getattr(function, "func", function))  # a partial's, or a wrapper's
    code = getattr(function, "__code__", None) or getattr(function.__call__, "__code__", None)
    return f"  from {_quoted(code, code.co_firstlineno)}" if code else ""


def where_it_returns(function: Callable[..., object], *arguments: object) -> str:
    """The line of the `return` that gave a bad answer. The function is run again to see it."""
    returns = []

    def watch(frame: FrameType, event: str, _value: object) -> None:
        if event == "return" and is_own(frame.f_code):
            returns.append((frame.f_code, frame.f_lineno))

    watcher = sys.getprofile()
    sys.setprofile(watch)
    try:
        with suppress(Exception):
            function(*arguments)
    finally:
        sys.setprofile(watcher)
    return f"  on {_quoted(*returns[-1])}" if returns else where_it_begins(function)


def last_own_line(calls: Iterable[tuple[FrameType, int]]) -> str:
    """Its text alone, from a walk of the calls that goes inwards."""
    own = [(frame.f_code.co_filename, line) for frame, line in calls if is_own(frame.f_code)]
    return linecache.getline(own[-1][0], own[-1][1] or 0).strip() if own else ""


def _own_lines(error: BaseException) -> list[tuple[CodeType, int]]:
    calls = traceback.walk_tb(error.__traceback__)
    return [(frame.f_code, line) for frame, line in calls if is_own(frame.f_code)]


def is_own(code: CodeType) -> bool:
    generated = code.co_filename == "<string>" and code.co_name.startswith("__")  # by dataclasses
    return not (generated or code.co_filename.startswith((*_LIBRARIES, "<frozen")))


def _quoted(code: CodeType, line: int) -> str:
    where, text = f"line {line}, in {code.co_name}", linecache.getline(code.co_filename, line)
    return f"{where}:\n      {text.strip()}" if text.strip() else where
