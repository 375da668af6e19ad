"""The teacher's own work on a device that children use. It is kept apart, behind her PIN."""

import hashlib
import re
from collections.abc import Callable, Iterable
from functools import partial

from seasonkit.core.i18n import _, ngettext
from seasonkit.core.screens.html import Html, action, button
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.toolbar import icon
from seasonkit.hosts.keeper import Keeper
from seasonkit.hosts.session import Session
from seasonkit.hosts.store import Store
from seasonkit.hosts.stored_work import stored_screen
from seasonkit.playroom.desk.door import DoorScreen
from seasonkit.playroom.desk.screen import DeskScreen

TEACHER = "marking"  # the owner of her work, where a store has only one teacher
_MARKING_IN_A_SUMMARY = re.compile(r"(Marking|Correction)\W+\d+ \w+\.$")


class Desk:
    """`students` names each owner whose work she may clear, and gives None for any other."""

    def __init__(
        self,
        store: Store,
        students: Callable[[str], str | None],
        owner: str = TEACHER,
        code: str = "",
        *,
        shows_keys: bool = True,
    ) -> None:
        self._store, self._students, self._owner = store, students, owner
        self.code, self._shows_keys = code, shows_keys

    def knock(self, session: Session) -> None:
        session.lend(partial(self.door, session, _back_button), None)

    def door(self, session: Session, way_back: Callable[[], Html], host: Host) -> Screen:
        stored = partial(stored_screen, store=self._store, name=self._name, teacher=self._owner)
        desk = partial(DeskScreen, stored=stored, shows_keys=self._shows_keys)
        return DoorScreen(host, self, lambda: session.lend(desk, self._keeper()), way_back)

    def has_pin(self) -> bool:
        return bool(self._keeper().get("pin"))

    def has_marking(self) -> bool:
        keeper = self._keeper()
        return any(_papers(held, "paper/") for held in (keeper, *keeper.earlier()))

    def fits(self, pin: str) -> bool:
        return bool(self._keeper().get("pin") == _digest(pin))

    def set_pin(self, pin: str) -> None:
        self._keeper().set(pin=_digest(pin))

    def gather(self, owners: Iterable[str]) -> None:
        """Version 1 kept marking inside each browser's work.

        The biggest pile goes on her desk, if that is clear. The others are her earlier work, and
        not merged, since two may have different remarks on one paper.
        """
        keepers = (Keeper(self._store, owner) for owner in owners)
        works = (held for keeper in keepers for held in reversed([keeper, *keeper.earlier()]))
        count = partial(_papers, start="marking/paper/")
        piles, teacher = sorted(filter(count, works), key=count), self._keeper()
        for held in piles:
            files = ngettext("Marking: {count} file.", "Marking: {count} files.", count(held))
            hers = {"summary": files.format(count=count(held)), "picture": "owl"}
            rest = _MARKING_IN_A_SUMMARY.sub("", held.about.get("summary", "")).strip()
            held.hand_over("marking", teacher, held.about | hers, held.about | {"summary": rest})
        if piles:
            teacher.set(offering=True)
            if not teacher.has_work:
                teacher.bring_back(next(teacher.earlier()))

    def _keeper(self) -> Keeper:
        return Keeper(self._store, self._owner)

    def _name(self, owner: str) -> str | None:
        return _("Yours") if owner == self._owner else self._students(owner)


def _papers(keeper: Keeper, start: str) -> int:
    return sum(part.startswith(start) for part in keeper.parts())


def _digest(pin: str) -> str:
    """It stops only a glance at the file. Whoever can read that can read the marking too."""
    return hashlib.sha256(pin.encode(errors="replace")).hexdigest()


def _back_button() -> Html:
    return button(action("give_back"), icon("undo"), _("Back"), look="sk-tool", data_always=True)
