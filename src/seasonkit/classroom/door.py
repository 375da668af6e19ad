"""Joining a class: a device takes a student by joining, by her card, or by the teacher's word."""

import secrets
from typing import NamedTuple

from seasonkit.classroom.room import Room
from seasonkit.classroom.roster import MOST_AT_A_DEVICE, Student
from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _


class Claim(NamedTuple):
    """A device says that it is a student, or asks to join where she was removed.

    There is one for each student: the newest.
    """

    student: str
    device: str
    number: int  # shown on that device and to the teacher, so that she knows which one asks
    proved: bool = False  # by the student's card


class Door:
    """Claims are not stored: after a restart, the device asks or scans again."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._claims: dict[str, Claim] = {}
        self.touched: set[str] = set()  # devices whose claim has changed; the host empties it

    @property
    def asking(self) -> list[Claim]:
        """Those that wait for the teacher."""
        return [claim for claim in self._open_claims() if not claim.proved]

    def claim_at(self, device: str) -> Claim | None:
        return next((claim for claim in self._open_claims() if claim.device == device), None)

    def join(self, device: str, *, as_partner: bool = False) -> None:
        """A new animal. A second tap on Join makes no second one."""
        room = self._room
        if len(room.roster.at(device)) != as_partner:
            return
        if room.notices.locked:
            raise Refusal(_("The door is locked. Ask your teacher to open it."))
        if removed := self._removed_from(device):
            self.claim(device, removed[0])
        else:
            room.put_at(room.roster.add(), device)

    def claim(self, device: str, student: Student, *, proved: bool = False) -> None:
        self.withdraw(device)
        if student.device != device:
            if older := self._claims.get(student.id):
                self.withdraw(older.device)
            self._claims[student.id] = Claim(student.id, device, 10 + secrets.randbelow(90), proved)

    def withdraw(self, device: str) -> None:
        self._claims = {key: claim for key, claim in self._claims.items() if claim.device != device}
        self.touched.add(device)

    def use_card(self, device: str, *, sharing: bool) -> None:
        claim = self.claim_at(device)
        if claim and claim.proved:
            self._admit(claim, sharing=sharing)

    def answer(self, student: str, number: int, *, yes: bool) -> None:
        """The teacher's word, on the very claim that she was shown."""
        for claim in self.asking:
            if (claim.student, claim.number) == (student, number):
                if yes and self._room.roster[student].removed:
                    self._admit_another(claim)
                elif yes:
                    self._admit(claim, sharing=True)
                self.withdraw(claim.device)

    def _admit(self, claim: Claim, *, sharing: bool) -> None:
        room, staying = self._room, MOST_AT_A_DEVICE - 1 if sharing else 0
        self.withdraw(claim.device)
        for other in room.roster.at(claim.device)[staying:]:
            room.leave(other)
        room.put_at(room.roster[claim.student], claim.device)

    def _admit_another(self, claim: Claim) -> None:
        """As a new animal, since a removed student's device may be in other hands."""
        roster = self._room.roster
        self._admit(claim._replace(student=roster.add().id), sharing=True)
        for student in self._removed_from(claim.device):
            roster.change(student, removed_from="")

    def _removed_from(self, device: str) -> list[Student]:
        students = self._room.roster.students.values()
        return [s for s in students if s.removed and s.removed_from == device]

    def _open_claims(self) -> list[Claim]:
        students = self._room.roster.students
        claimed = ((claim, students.get(claim.student)) for claim in self._claims.values())
        return [
            claim
            for claim, student in claimed
            if student
            and (not student.removed or (student.removed_from == claim.device and not claim.proved))
        ]
