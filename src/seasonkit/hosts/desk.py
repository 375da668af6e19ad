"""The teacher's own work on a device that children use. It is kept apart, behind her PIN."""

import hashlib
import re
import secrets
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count, takewhile

from seasonkit.core.errors import Refusal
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
_MADE = re.compile("'made': '(.*?)'")
_MARKING_IN_A_SUMMARY = re.compile(r"(Marking|Correction)\W+\d+ \w+\.$")


class Desk:
    """`students` names each owner whose work she may clear, and gives None for any other.

    A `code` proves who the teacher is, so there is one desk, which is `owner`. Without one, a child
    may have come first. So anyone may start another desk, and none deletes others' work for good.
    `owner` then holds only the marking from before PINs, which a desk copies.
    """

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
        return DoorScreen(host, self, partial(self._enter, session), way_back)

    def has_pin(self) -> bool:
        return any(desk.get("pin") for desk in self._desks())

    def with_pin(self, pin: str) -> str:
        return next((desk.owner for desk in self._desks() if desk.get("pin") == _digest(pin)), "")

    def with_code(self, code: str) -> str:
        return next((d.owner for d in self._desks() if code == (self.code or d.get("code"))), "")

    def set_pin(self, desk: str, pin: str) -> str:
        number = len(self._desks()) + 1
        keeper = Keeper(self._store, desk or f"{self._owner}, desk {number}")
        code: str = self.code or keeper.get("code", f"{secrets.randbelow(10**12):012}")
        if not desk and number == 1:
            self._copy_unclaimed(keeper)
        keeper.set(pin=_digest(pin), code=code)
        return code

    def gather(self, owners: Iterable[str]) -> None:
        """Version 1 kept marking inside each browser's work.

        The biggest pile goes on her desk, if that is clear. The others are her earlier work, and
        not merged, since two may have different remarks on one paper.
        """
        keepers = (Keeper(self._store, owner) for owner in owners)
        works = (held for keeper in keepers for held in reversed([keeper, *keeper.earlier()]))
        piles, teacher = sorted(filter(_papers, works), key=_papers), self._keeper()
        for held in piles:
            files = ngettext("Marking: {count} file.", "Marking: {count} files.", _papers(held))
            hers = {"summary": files.format(count=_papers(held)), "picture": "owl"}
            rest = _MARKING_IN_A_SUMMARY.sub("", held.about.get("summary", "")).strip()
            held.hand_over("marking", teacher, held.about | hers, held.about | {"summary": rest})
        if piles:
            _offer_earlier(teacher)

    def _keeper(self) -> Keeper:
        return Keeper(self._store, self._owner)

    def _desks(self) -> list[Keeper]:
        if self.code:
            return [self._keeper()]
        each = (Keeper(self._store, f"{self._owner}, desk {number}") for number in count(1))
        return list(takewhile(lambda desk: desk.get("pin"), each))

    def _enter(self, session: Session, desk: str) -> None:
        def name(owner: str) -> str | None:
            return _("Yours") if owner == desk else self._students(owner)

        keeper, proved = Keeper(self._store, desk), bool(self.code)
        stored = partial(stored_screen, store=self._store, name=name, teacher=desk, for_good=proved)
        may_claim = not (proved or keeper.get("claimed")) and _files(self._keeper())
        claim = partial(self._claim, session, desk) if may_claim else None
        make = partial(DeskScreen, stored=stored, shows_keys=self._shows_keys, claim=claim)
        session.lend(make, keeper)

    def _claim(self, session: Session, desk: str) -> None:
        """A child has only her own files, but the teacher has everyone's."""
        keeper = Keeper(self._store, desk)
        wanted, shown = _files(self._keeper()), _files(keeper)
        if len({student for student, _made in wanted & shown}) < min(2, len(dict(wanted))):
            raise Refusal(_("To show that it is yours, first open two of its students’ files."))
        keeper.put_aside()
        self._copy_unclaimed(keeper)
        self._enter(session, desk)

    def _copy_unclaimed(self, desk: Keeper) -> None:
        if _files(unclaimed := self._keeper()):
            desk.inherit(unclaimed)
            _offer_earlier(desk)
            desk.set(claimed=True)


def _offer_earlier(desk: Keeper) -> None:
    desk.set(offering=True)
    if not desk.has_work:
        desk.bring_back(next(desk.earlier()))


def _files(desk: Keeper) -> set[tuple[str, str]]:
    """Each handed-in file on a desk or set aside from it: whose it is, and when it was made."""
    parts = ((held, part) for held in (desk, *desk.earlier()) for part in held.parts())
    papers = ((part, str(held.get(f"now/{part}"))) for held, part in parts if "paper/" in part)
    return {(part, made) for part, paper in papers for made in _MADE.findall(paper)}


def _papers(keeper: Keeper) -> int:
    return sum(part.startswith("marking/paper/") for part in keeper.parts())


def _digest(pin: str) -> str:
    """It stops only a glance at the file. Whoever can read that can read the marking too."""
    return hashlib.sha256(pin.encode(errors="replace")).hexdigest()


def _back_button() -> Html:
    return button(action("give_back"), icon("undo"), _("Back"), look="sk-tool", data_always=True)
