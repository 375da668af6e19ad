"""Something on a screen that takes a while to work out, such as a chart."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, language
from seasonkit.core.screens.html import Html, action, button, tag
from seasonkit.core.screens.screen import Host

T = TypeVar("T")


class Slow(Generic[T]):
    """Ask for it in `draw`. One job runs at a time, so a dragged slider builds no backlog."""

    def __init__(self, host: Host, function: Callable[..., T]) -> None:
        self._host, self._function = host, function
        self._asked: object = None
        self._running = False
        self.last: T | None = None  # the latest result, perhaps for other arguments
        self.error: Exception | None = None

    def get(self, *arguments: Any) -> T | None:
        """The function's result, or None until it is ready or if it has failed."""
        asked = arguments, language()
        if asked != self._asked and not self._running:
            self._asked, self._running, self.error = asked, True, None
            self._host.work(partial(self._function, *arguments), self._done, self._failed)
        return None if self._running or self.error else self.last

    def retry(self) -> None:
        """For the screen's `do_retry`."""
        if self.error:
            self._asked = None

    def note(self) -> Html:
        """What to show while `get` gives nothing."""
        if self.error is None:
            return tag("p.sk-moment", _("One moment…"), role="status")
        if isinstance(self.error, Refusal):
            return tag("p.sk-moment", str(self.error), role="alert")
        return tag(
            "p.sk-moment",
            tag("span", _("This could not be worked out. Nothing is lost."), role="alert"),
            button(action("retry"), _("Try again")),
            title=f"{type(self.error).__name__}: {self.error}",
        )

    def _done(self, result: T) -> None:
        self.last, self._running = result, False

    def _failed(self, error: Exception) -> None:
        self.last, self._running, self.error = None, False, error
