"""The door of the teacher's desk: her PIN, and the way in when she has none or has forgotten it."""

from collections.abc import Callable
from typing import Any, Protocol

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, ngettext
from seasonkit.core.screens.html import Child, Html, action, button, picture, tag, text_box
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.toolbar import toolbar

FEWEST_DIGITS, MOST_DIGITS = 6, 20
WAIT_MINUTES = 10  # counted by the page while it is in sight, so no clock can shorten it


class Lock(Protocol):
    code: str  # which only whoever started the kit can see; "" if the host has nowhere to show one

    def has_pin(self) -> bool: ...

    def has_marking(self) -> bool: ...

    def fits(self, pin: str) -> bool: ...

    def set_pin(self, pin: str) -> None: ...


class DoorScreen(Screen):
    look = "sk-door"

    def __init__(
        self, host: Host, lock: Lock, enter: Callable[[], None], way_back: Callable[[], Html]
    ) -> None:
        super().__init__(host)
        self._lock, self._enter, self._way_back = lock, enter, way_back
        self._typed: dict[str, str] = {}
        self._minutes = WAIT_MINUTES
        self._step = "pin"
        if not lock.has_pin():
            self._step = "code" if lock.code else "wait" if lock.has_marking() else "choose"

    def spoken_name(self) -> str:
        return _("For teachers")

    def cover(self) -> None:
        self._typed = {}

    def next_by_itself(self) -> tuple[int, str] | None:
        return (60_000, action("minute")) if self._step == "wait" else None

    def draw(self) -> Child:
        heading = tag("h2", _("For teachers"), tabindex=-1, data_focus=self._step == "wait")
        page = tag("div.sk-stage.sk-question", picture("owl"), heading, self._asking())
        return toolbar(self._way_back()), page

    def do_type_pin(self, fields: dict[str, Any]) -> None:
        self._typed |= {name: str(text)[: 2 * MOST_DIGITS] for name, text in fields.items()}

    def do_forgot(self) -> None:
        self._step, self._typed = "code" if self._lock.code else "wait", {}

    def do_minute(self) -> None:
        if self._step == "wait":
            self._minutes -= 1
            self._step = "wait" if self._minutes else "choose"

    def do_enter(self) -> None:
        typed, self._typed = self._typed, {}
        pin, again = ("".join(typed.get(name, "").split()) for name in ("pin", "again"))
        if self._step == "code":
            if pin != self._lock.code:
                raise Refusal(_("That is not the teacher’s code."))
            self._step = "choose"
        elif self._step == "choose":
            if not (pin.isdecimal() and FEWEST_DIGITS <= len(pin) <= MOST_DIGITS):
                wanted = _("A PIN has {fewest} to {most} digits.")
                raise Refusal(wanted.format(fewest=FEWEST_DIGITS, most=MOST_DIGITS))
            if pin != again:
                raise Refusal(_("The two were not the same. Type them again."))
            self._lock.set_pin(pin)
            self._enter()
        elif self._lock.fits(pin):
            self._enter()
        else:
            raise Refusal(_("That is not the PIN."))

    def _asking(self) -> Child:
        if self._step == "pin":
            forgot = button(action("forgot"), _("I forgot my PIN"), look="sk-tool")
            return self._form(pin=_("PIN")), forgot
        if self._step == "code":
            where = _("The teacher’s code is in the window where Seasonkit was started.")
            return tag("p", where), self._form(pin=_("Teacher’s code"))
        if self._step == "choose":
            why = _(
                "Choose a PIN of {fewest} digits or more, to keep students out of your marking."
            )
            form = self._form(pin=_("New PIN"), again=_("Once more"))
            return tag("p", why.format(fewest=FEWEST_DIGITS)), form
        left = ngettext(
            "Keep this page in sight for {count} more minute.",
            "Keep this page in sight for {count} more minutes.",
            self._minutes,
        )
        why = _(
            "Then you can choose a PIN, and find all your marking. The wait keeps students out."
        )
        return tag("p", tag("b", left.format(count=self._minutes))), tag("p", why)

    def _form(self, **labels: str) -> Html:
        # Not password boxes, or the browser would offer to fill them in for the next child.
        boxes = (
            text_box(name, label, self._typed.get(name, ""), inputmode="numeric", data_focus=True)
            for name, label in labels.items()
        )
        enter = button(action("enter"), _("Go in"), look="sk-button.sk-go")
        live, do = action("type_pin"), action("enter")
        return tag("form", boxes, enter, data_live=live, data_do=do, data_key=self._step)
