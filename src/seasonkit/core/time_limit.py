"""Run a student's code in her own kernel, and come back from it whatever it does.

It runs in a thread. An alarm signal would not do: Windows has none, and a bare `except` in a loop
catches whatever one raises.
"""

import builtins
import contextvars
import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, TypeVar

from seasonkit.core.student_code import last_own_line

T = TypeVar("T")

_MOMENT = 0.1  # seconds. On Windows, the stop button is heard only between two waits


class TimeUp(Exception):
    def __init__(self, where: str) -> None:
        super().__init__(where)
        self.where = where  # the text of the line that she had reached


class AskedForInput(Exception):
    """Nobody is there to type."""


class Exited(Exception):
    """She called `exit`, or raised something else that would end her kernel or her cell."""


class _Stop(SystemExit):
    """Raised in her thread, which it ends unless she catches it."""


class _Halt(SystemExit):
    def __init__(self) -> None:
        """Her thread makes this before it can catch it, and so sleeps here for good."""
        threading.Event().wait()


def within(seconds: float, work: Callable[[], T]) -> T:
    """What `work` returns or raises; or else one of this module's three errors."""
    results: list[T] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True)
    with _unattended() as asked:
        deadline = time.monotonic() + seconds
        thread.start()
        try:
            while thread.is_alive() and not asked and time.monotonic() < deadline:
                thread.join(_MOMENT)
        finally:
            where = _stop(thread)
    if asked:
        raise AskedForInput("input() cannot be used here.")
    if where is not None:
        raise TimeUp(where)
    if errors and not isinstance(errors[0], Exception):
        raise Exited(type(errors[0]).__name__).with_traceback(errors[0].__traceback__)
    if errors:
        raise errors[0]
    return results[0]


def _stop(thread: threading.Thread) -> str | None:
    """The line that it had reached, or None if it had ended."""
    if not (thread.is_alive() and (frame := sys._current_frames().get(thread.ident or 0))):
        return None
    where = last_own_line(reversed(list(traceback.walk_stack(frame))))
    for error in (_Stop, _Halt):
        if thread.is_alive():
            raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
            raise_in(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(error))
            thread.join(2 * _MOMENT)
    return where


@contextmanager
def _unattended() -> Iterator[list[bool]]:
    """The list says whether `input` was called. A notebook's own `exit` would end its kernel."""
    asked: list[bool] = []

    def refuse(*_prompt: object) -> NoReturn:
        asked.append(True)
        raise _Stop

    stand_ins: dict[str, Any] = {"input": refuse, "exit": sys.exit, "quit": sys.exit}
    spaces = [(vars(builtins), name) for name in stand_ins]
    spaces += [(vars(sys.modules["__main__"]), name) for name in ("exit", "quit")]
    usual = [(space, name, space[name]) for space, name in spaces if _is_pythons(space.get(name))]
    for space, name, _its in usual:
        space[name] = stand_ins[name]
    try:
        yield asked
    finally:
        for space, name, its in usual:
            space[name] = its


def _is_pythons(found: object) -> bool:
    """And not a variable or a function of hers that has the same name."""
    return callable(found) and getattr(found, "__module__", "") != "__main__"
