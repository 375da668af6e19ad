"""The base of every widget: Python draws HTML, and static/screen.js shows it and sends taps back.

A subclass writes `draw()`, and a `do_<name>` method for each `html.action` that it offers.
A form's action, `data_do` on submitting or `data_live` on every change, also gets its fields.
"""

import traceback
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import traitlets

from seasonkit import i18n
from seasonkit.i18n import _
from seasonkit.screens.core.html import Child, Html, action, button, join, tag
from seasonkit.screens.core.toolbar import icon

_STATIC = Path(__file__).parents[1]


def styles(*sheets: str) -> str:
    """The shared style sheet, then these. Scope their rules under the screen's `look`."""
    return "".join((_STATIC / name).read_text("utf-8") for name in ("core/screen.css", *sheets))


class Screen(anywidget.AnyWidget):
    _esm = (_STATIC / "core/screen.js").read_text("utf-8")
    _css = styles()
    view = traitlets.Dict().tag(sync=True)

    look: ClassVar[str] = ""  # CSS classes of the whole widget; "sk-game" fits it to the window

    def __init__(self) -> None:
        """Call this first, and `show()` last."""
        super().__init__()
        self._stamp = 0  # counts taps, so that a tap on an outdated screen is dropped
        self._serial = 0  # counts drawings
        self._notice = Html()
        self._said = ""
        self._asker: str | None = None
        self.on_msg(self._receive)
        i18n.on_language_change(self._translate)

    def spoken_name(self) -> str:
        """What a screen reader calls the whole widget."""
        raise NotImplementedError

    def draw(self) -> Child:
        raise NotImplementedError

    def next_by_itself(self) -> tuple[int, str] | None:
        """An action to send after so many milliseconds, such as a computer player's move."""
        return None

    def say(self, sentence: str) -> None:
        """Announce something to screen readers with the next drawing."""
        self._said = f"{self._said} {sentence}".strip()

    def warn(self, message: str, details: str = "") -> None:
        """Show a problem until the next tap."""
        self._notice = tag(
            "div.sk-notice",
            tag(
                "div.sk-notice-text",
                tag("p", message, role="alert"),
                details and tag("details", tag("summary", _("Details")), tag("pre", details)),
                tabindex=0,
            ),
            button(action("dismiss"), icon("close"), look="sk-tool", aria_label=_("Close")),
        )

    def download(self, filename: str, data: bytes) -> None:
        self.send({"download": filename, "asker": self._asker}, [data])

    def show(self, *, keep_typing: bool = False) -> None:
        self._serial += 1
        self.view = {
            "html": join(self.draw(), self._notice),
            "look": self.look,
            "name": self.spoken_name(),
            "language": i18n.language(),
            "say": self._said,
            "stamp": self._stamp,
            "serial": self._serial,
            "keepTyping": keep_typing or bool(self._notice),
            "later": None if self._notice else self.next_by_itself(),
            "waiting": _("Waiting for Python. If this stays, run the cell or load the page again."),
        }
        self._said = ""

    def tap(self, name: str, *arguments: Any, live: bool = False) -> None:
        """Do what a control does, and draw the result. An error is shown, never swallowed."""
        self._notice = Html()
        self._stamp += not live
        try:
            getattr(self, f"do_{name}")(*arguments)
        except ValueError as error:  # the kit's own errors are written for their reader
            self.warn(str(error))
        except Exception as error:
            self._apologize(error)
        try:
            self.show(keep_typing=live)
        except Exception as error:
            self._apologize(error)
            self._serial += 1
            self.view = {**self.view, "html": self._notice, "later": None} | {
                "stamp": self._stamp,
                "serial": self._serial,
            }

    def do_dismiss(self) -> None:
        """Any tap clears the notice; this one does nothing else."""

    def do_language(self, code: str) -> None:
        i18n.set_language(code)

    def _translate(self) -> None:
        if self.comm:  # drawing can be slow, and a closed screen lingers until it is collected
            self.show(keep_typing=True)

    def _apologize(self, error: Exception) -> None:
        summary = f"{type(error).__name__}: {error}"
        self.warn(_("Something went wrong. {error}").format(error=summary), traceback.format_exc())

    def _receive(self, _widget: object, message: dict[str, Any], buffers: list[Any]) -> None:
        do = message.get("do")
        if not do or message.get("stamp", self._stamp) != self._stamp:
            return
        self._asker = message.get("asker")
        if "files" in message:
            do = [*do, list(zip(message["files"], map(bytes, buffers), strict=True))]
        self.tap(*do, live=message.get("live", False))
