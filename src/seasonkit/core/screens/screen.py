"""The base of every screen, and what a screen may ask of whoever shows it.

A screen writes `draw()`, and a `do_<name>` method for each `html.action` that it offers. A form
with `data_live` sends each field to that action as it changes, as `{name: value}`; the screen keeps
it and draws it back. So typing is never lost, and a button's action needs no fields.
"""

from collections.abc import Callable
from typing import Any, ClassVar, Protocol, TypeVar

from seasonkit.core.screens.html import Child, Html, tag
from seasonkit.core.types import Json

T = TypeVar("T")
LONG_PAUSE = 30 * 60  # seconds; about when a shared device may have changed hands
SHORT_PAUSE = 10 * 60  # after which a teacher's desk locks itself


class Host(Protocol):
    """One viewer's connection: a notebook cell, or a browser on the kit's server."""

    has_earlier: bool  # work has been set aside, so `notices.earlier_button` leads somewhere

    @property
    def is_failing(self) -> bool:
        """Work is not being stored, so nothing may be called saved or kept."""

    def say(self, sentence: str) -> None:
        """Announce something to screen readers with the next drawing."""

    def warn(self, message: str) -> None:
        """Show a problem beside the control that was used, until the next tap."""

    def download(self, filename: str, data: bytes) -> None:
        """Give the viewer a file. One named "#KEY" goes into the frame with that `data_key`.

        That frame's `data_asks` is the action that sends it. So it is sent once, not at each tap.
        """

    def work(
        self,
        job: Callable[[], T],
        then: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Do something slow, give its result to `then`, and draw again.

        The job may run in another process, in the viewer's language, and its result may be reused.
        So it is a `partial` of a module's function over plain values, and changes nothing. `then`
        is called at once in a notebook, and after other taps on the server. An error goes to
        `failed`, or else to `warn`. For something that is only shown, use `slow.Slow`.
        A long job loops over `progress.counted`, and the host then shows how far it has got.
        """


class Screen:
    look: ClassVar[str] = ""  # CSS classes of its stage; "sk-game" fits it to the window
    css: ClassVar[str] = ""  # from `styles`, scoped under its look
    picture: ClassVar[str] = "basket"  # stands for it where it is not showing
    largest_upload: ClassVar[int] = 0  # bytes, for a control with `data_most`: see pieces.py

    def __init__(self, host: Host) -> None:
        self.host = host

    def spoken_name(self) -> str:
        """What a screen reader calls the whole screen."""
        raise NotImplementedError

    def draw(self) -> Child:
        raise NotImplementedError

    def next_by_itself(self) -> tuple[int, str] | None:
        """An action to send after so many milliseconds in sight, such as a computer's move.

        With 0, it is the next piece of some long work, and does not outdate a tap.
        """
        return None

    def summary(self) -> str:
        """Where the viewer has got to, with no secret in it; "" if there is nothing to tell."""
        return ""

    def recalled(self) -> Child:
        """Its result so far, with no controls, for a later step of a lesson that asks about it."""
        return None

    def shared(self) -> dict[str, str]:
        """Pages that are everyone's, with a summary of each. Their parts outlast a fresh start."""
        return {}

    def dump(self) -> Json:
        """All that must outlive the page. The host stores each top-level part that has changed.

        This is asked after every tap. Give anything large as tuples that are made only when they
        change: the host does not look inside one that it has just kept.
        """
        return {}

    def restore(self, parts: Json) -> None:
        """Carry on from a `dump`, on a screen that has just been made."""

    def cover(self) -> None:
        """Hide anything secret, since the device may have changed hands."""

    def action_for(self, name: str) -> Callable[..., Any] | None:
        return getattr(self, f"do_{name}", None)

    def stage(self) -> Html:
        return tag(".".join(["div.sk-stage", *self.look.split()]), self.draw(), data_key=self.look)
