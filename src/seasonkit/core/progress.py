"""A progress bar that shows only when a run turns out to be long, and leaves nothing behind.

A call in a notebook or a terminal draws its own. A screen's job only counts, and its host draws it.
"""

import html
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import Any, TypeVar

from seasonkit.core.i18n import _, number

PATIENCE = 1.0  # seconds before the bar shows
REDRAW = 0.2  # seconds between drawings
WIDTH = 30  # characters, in a terminal

T = TypeVar("T")
Tick = Callable[[float], None]
_watcher: ContextVar[Tick | None] = ContextVar("watcher", default=None)


def counted(items: Collection[T]) -> Iterator[T]:
    """For the main loop of a job that is given to `Host.work`, so that its progress is shown."""
    for done, item in enumerate(items, 1):
        yield item
        if watcher := _watcher.get():
            watcher(done / len(items))


@contextmanager
def watching(show: Tick) -> Iterator[None]:
    """For a host: `show` gets the share of a job that is done, a few times a second."""
    due = monotonic() + REDRAW

    def watcher(share: float) -> None:
        nonlocal due
        if monotonic() >= due:
            show(share)
            due = monotonic() + REDRAW

    before = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(before)


@contextmanager
def progress(games: int) -> Iterator[Tick]:
    """Give a function to call with each further number of games played."""
    done = 0.0

    def words() -> str:
        return _("{done} of {games} games").format(done=number(done), games=number(games))

    def tick(more: float) -> None:
        nonlocal done
        done += more
        show(done / games)

    with progress_bar(words) as show:
        yield tick


@contextmanager
def progress_bar(words: Callable[[], str]) -> Iterator[Callable[[float], None]]:
    """Give a function to call, as often as you like, with the share of the work that is done."""
    bar: _NotebookBar | _TerminalBar | None = None
    due = monotonic() + PATIENCE

    def show(share: float) -> None:
        nonlocal bar, due
        if monotonic() >= due:
            due = monotonic() + REDRAW
            bar = bar or (_NotebookBar() if _in_notebook() else _TerminalBar())
            bar.show(share, words())

    try:
        yield show
    finally:
        if bar:
            bar.clear()


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


class _NotebookBar:
    """An empty output that is updated in place.

    nbval sees no updates and the output ends empty, so a checked notebook passes whether or not
    the machine was slow enough to show a bar. That is why this is not tqdm.
    """

    def __init__(self) -> None:
        display: Any = sys.modules["IPython.display"].display
        self.output = display({}, raw=True, display_id=True)

    def show(self, share: float, text: str) -> None:
        hint = _("To stop, press the ■ button.")
        bar = f'<progress value="{share:.3f}"></progress>'
        page = f"<label>{bar} {html.escape(text)}</label> · {html.escape(hint)}"
        self.output.update({"text/html": page}, raw=True)

    def clear(self) -> None:
        self.output.update({}, raw=True)


class _TerminalBar:
    """One line, redrawn. A log file or a pipe gets nothing."""

    line = ""

    def show(self, share: float, text: str) -> None:
        self.line = f"[{'#' * round(share * WIDTH):<{WIDTH}}] {text}"
        self._write(f"\r{self.line}")

    def clear(self) -> None:
        self._write(f"\r{' ' * len(self.line)}\r")

    def _write(self, text: str) -> None:
        if sys.stderr and sys.stderr.isatty():
            print(text, end="", file=sys.stderr, flush=True)
