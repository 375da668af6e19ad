"""The door of the teacher's desk: her PIN, and the code with which she may choose another."""

from collections.abc import Callable
from typing import Any, Protocol

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, Html, action, button, picture, tag, text_box
from seasonkit.core.screens.screen import SHORT_PAUSE, Host, Screen
from seasonkit.core.screens.toolbar import toolbar

FEWEST_DIGITS, MOST_DIGITS = 6, 20


class Locks(Protocol):
    """A desk is known by its owner's name, and "" is none."""

    code: str  # which only whoever started the kit can see; "" if the host has nowhere to show one

    def has_pin(self) -> bool: ...

    def with_pin(self, pin: str) -> str: ...

    def with_code(self, code: str) -> str: ...

    def set_pin(self, desk: str, pin: str) -> str:
        """Of this desk, or else of a new one. Gives its recovery code."""


class DoorScreen(Screen):
    look = "sk-door"

    def __init__(
        self, host: Host, locks: Locks, enter: Callable[[str], None], way_back: Callable[[], Html]
    ) -> None:
        super().__init__(host)
        self._locks, self._enter, self._way_back = locks, enter, way_back
        self._typed: dict[str, str] = {}
        self._desk = self._code = ""  # once she has shown that they are hers
        self._step = "pin" if locks.has_pin() else "code" if locks.code else "choose"

    def spoken_name(self) -> str:
        return _("For teachers")

    def cover(self) -> None:
        self._typed = {}

    def next_by_itself(self) -> tuple[int, str] | None:
        return (SHORT_PAUSE * 1000, action("door", "pin")) if self._desk else None

    def draw(self) -> Child:
        heading = tag("h2", _("For teachers"))
        page = tag("div.sk-stage.sk-question", picture("owl"), heading, self._asking())
        return toolbar(self._way_back()), page

    def do_type_pin(self, fields: dict[str, Any]) -> None:
        self._typed |= {name: str(text)[: 2 * MOST_DIGITS] for name, text in fields.items()}

    def do_door(self, step: str) -> None:
        if step in ("pin", "code") or (step == "choose" and not self._locks.code):
            self._step, self._desk, self._typed = step, "", {}

    def do_enter(self) -> None:
        typed, self._typed = self._typed, {}
        pin, again = ("".join(typed.get(name, "").split()) for name in ("pin", "again"))
        if self._step == "code":
            if not (desk := self._locks.with_code(pin)):
                raise Refusal(_("That is not the teacher’s code."))
            self._step, self._desk = "choose", desk
        elif self._step == "choose":
            self._choose(pin, again)
        elif desk := self._desk or self._locks.with_pin(pin):
            self._enter(desk)
        else:
            raise Refusal(_("That is not the PIN."))

    def _choose(self, pin: str, again: str) -> None:
        if not (pin.isdecimal() and FEWEST_DIGITS <= len(pin) <= MOST_DIGITS):
            wanted = _("A PIN has {fewest} to {most} digits.")
            raise Refusal(wanted.format(fewest=FEWEST_DIGITS, most=MOST_DIGITS))
        if pin != again:
            raise Refusal(_("The two were not the same. Type them again."))
        if self._locks.with_pin(pin) not in ("", self._desk):
            raise Refusal(_("Another desk has that PIN."))
        self._code = self._locks.set_pin(self._desk, pin)
        self._step, self._desk = "note", self._locks.with_pin(pin)
        if self._locks.code:
            self._enter(self._desk)

    def _asking(self) -> Child:
        def to(step: str, label: str) -> Html:
            return button(action("door", step), label, look="sk-tool")

        new = not self._locks.code and to("choose", _("Start a new desk"))
        back = self._locks.has_pin() and to("pin", _("I know my PIN"))
        if self._step == "pin":
            forgot = to("code", _("I forgot my PIN"))
            return self._form(pin=_("PIN")), tag("div.sk-buttons", forgot, new)
        if self._step == "code":
            where = (
                _("The teacher’s code is in the window where Seasonkit was started.")
                if self._locks.code
                else _("You were given a code with your PIN. Without it, your desk stays stored.")
            )
            form = self._form(pin=_("Teacher’s code"))
            return tag("p", where), form, tag("div.sk-buttons", back, new)
        if self._step == "choose":
            why = _(
                "Choose a PIN of {fewest} digits or more, to keep students out of your marking."
            )
            form = self._form(pin=_("New PIN"), again=_("Once more"))
            return tag("p", why.format(fewest=FEWEST_DIGITS)), form, back
        why = _("Write down your teacher’s code. It is the only way in if you forget your PIN.")
        code = " ".join(self._code[at : at + 4] for at in range(0, len(self._code), 4))
        noted = _("I have written it down")
        enter = button(
            action("enter"), noted, look="sk-button.sk-go", data_focus=True, data_guard=True
        )
        return tag("p", why), tag("p.code", code), enter

    def _form(self, **labels: str) -> Html:
        # Not password boxes, or the browser would offer to fill them in for the next child.
        boxes = (
            text_box(name, label, self._typed.get(name, ""), inputmode="numeric", data_focus=True)
            for name, label in labels.items()
        )
        enter = button(action("enter"), _("Go in"), look="sk-button.sk-go")
        live, do = action("type_pin"), action("enter")
        return tag("form", boxes, enter, data_live=live, data_do=do, data_key=self._step)
