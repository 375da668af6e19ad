"""Running a student's function thousands of times, without burying her in its output."""

import io
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import wraps
from typing import ParamSpec, TypeVar

import numpy as np

from seasonkit.core.errors import StrategyError
from seasonkit.core.student_code import name_of as name_of
from seasonkit.core.student_code import still_running

LINES_SHOWN = 10
LETTERS_SHOWN = 4000  # for a function that prints with end=""

P = ParamSpec("P")
T = TypeVar("T")


def with_short_errors(function: Callable[P, T]) -> Callable[P, T]:
    """For a public call: a `StrategyError`, or an interrupt, is told without the kit's calls."""

    @wraps(function)
    def calling(*in_order: P.args, **by_name: P.kwargs) -> T:
        try:
            return function(*in_order, **by_name)
        except KeyboardInterrupt as stop:
            raise still_running(stop) from None
        except StrategyError as error:
            if (cause := error.__cause__) and cause.__traceback__:
                cause.__traceback__ = cause.__traceback__.tb_next
            error.__traceback__ = None
            raise

    return calling


@contextmanager
def first_lines_only(name: str) -> Iterator[None]:
    """Show the start of what is printed, and then say how much more there was."""
    lines = _FirstLines()
    try:
        with redirect_stdout(lines):
            yield
    finally:
        if lines.cut:
            more = max(lines.hidden, 1)
            start = "" if lines.shown.endswith("\n") else "\n"
            print(f"{start}... and {more:,} more line{'s' * (more > 1)} that {name} printed.")


class _FirstLines(io.TextIOBase):
    def __init__(self) -> None:
        self._out = sys.stdout
        self.shown, self.cut, self.hidden = "", False, 0

    def write(self, text: str) -> int:
        rest = text
        while rest and not self.cut:
            room = LETTERS_SHOWN - len(self.shown)
            if not room or self.shown.count("\n") == LINES_SHOWN:
                self.cut = True
                break
            line = rest[: min(rest.find("\n") + 1 or len(rest), room)]
            print(line, end="", file=self._out)
            self.shown, rest = self.shown + line, rest[len(line) :]
        self.hidden += rest.count("\n")
        return len(text)


@contextmanager
def own_randomness(seed: int) -> Iterator[None]:
    """Let a function that uses `random` or `np.random` repeat, and put both back as they were."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed % 2**32)
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
