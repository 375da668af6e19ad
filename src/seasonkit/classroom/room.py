"""One class. Every change goes through here, and is noted in its parts."""

import time
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from seasonkit.classroom.assignments import ClassLessons
from seasonkit.classroom.finished_games import OWN_SCREEN, Results
from seasonkit.classroom.inventions import Inventions
from seasonkit.classroom.parts import Parts
from seasonkit.classroom.plans import OWN_BOARDS, TEAMS, Plan
from seasonkit.classroom.roster import CARD_CODE, Roster, Student, names, new_code
from seasonkit.classroom.rounds import Group, Round
from seasonkit.classroom.tables import ClassTable
from seasonkit.classroom.work import OwnWork
from seasonkit.core.errors import IllegalMove, Refusal
from seasonkit.core.i18n import _
from seasonkit.core.match.base import AnyMatch
from seasonkit.lessons.units import step_since_version_1
from seasonkit.tally.entries import FREE

VERSION = 2
# For the projector; or a table's number.
JOINING, TASK, TALLY, ANSWERS = "joining", "task", "tally", "answers"


@dataclass(frozen=True)
class Notices:
    """What is so for the whole class."""

    name: str
    code: str
    locked: bool = False
    paused: bool = False
    projected: str | int = JOINING
    round: int = 1
    round_before: int | None = None
    step: int | None = None  # of a lesson that the teacher is pacing
    version: int = VERSION


class Room:
    def __init__(self, room_id: str, parts: Parts) -> None:
        self.id, self.parts = room_id, parts
        saved = parts.get("class")
        if saved["version"] > VERSION:
            raise Refusal(_("A newer Seasonkit kept this class. Update Seasonkit to open it."))
        if saved["version"] == 1:
            _upgrade(parts)
        self.notices = Notices(**parts.get("class"))
        self.roster, self.results, self.work = Roster(parts), Results(parts), OwnWork(parts)
        self.lessons, self.inventions = ClassLessons(parts, self.roster), Inventions(parts)
        self.rounds = {n: Round.load(parts, n) for n in sorted(map(int, parts.under("round")))}
        self.round = self.rounds[self.notices.round]
        self.round.tables  # noqa: B018  (read now, so that damage is found as the class opens)
        self.online: set[str] = set()  # devices; the host keeps this up to date
        self.resumed_at = time.time()

    @classmethod
    def create(cls, room_id: str, name: str, code: str) -> Self:
        parts = Parts()
        parts.put("class", asdict(Notices(name, code)))
        Round.begin(parts, 1, Plan())
        return cls(room_id, parts)

    def announce(self, **changes: Any) -> None:
        self.notices = replace(self.notices, **changes)
        self.parts.put("class", asdict(self.notices))

    def is_online(self, student: Student) -> bool:
        return student.device in self.online

    def present(self, table: ClassTable) -> list[str]:
        students = (self.roster[student] for student in table.students)
        return [student.id for student in students if self.is_online(student) and not student.away]

    def up(self, table: ClassTable) -> Student | None:
        student = table.up(self.present(table))
        return self.roster[student] if student else None

    # Students coming and going

    def put_at(self, student: Student, device: str) -> None:
        """She leaves any other device."""
        self.roster.note_new_hands(device)
        self.roster.put_at(student, device)
        self.arrive(device)

    def arrive(self, device: str) -> None:
        """Whoever is at this device has a seat. A pair has one between them, until they part."""
        group, this = self.roster.at(device), self.round
        if not this.plan.has_tables or all(student.away for student in group):
            return
        lead = group[0].id
        table = this.table_of(lead) or this.seat([lead])
        mates = (self.roster[mate] for mate in table.seat_mates(lead))
        if this.plan.activity != TEAMS:  # the seat stays with the first who had it
            devices = {mate.id: mate.device for mate in mates if mate.device}
            first = next(iter(devices.values()))
            parted = {mate: at for mate, at in devices.items() if at != first}
            for mate in parted:
                self._unseat(self.roster[mate])
            for other in dict.fromkeys(parted.values()):
                self.arrive(other)
            if first != device:
                return
        for partner in group:
            if partner.id not in table.seat_mates(lead):
                self._unseat(partner)
                table.seat_mates(lead).append(partner.id)
                table.ready += [partner.id] * (lead in table.ready)
        self._keep(table)

    def take_back(self, device: str, number: int) -> None:
        """Go back to a game that waits for her. The one that she leaves then waits in its turn."""
        group, table = self.roster.at(device), self.round.tables.get(number)
        if group and table and table.waits_for(group[0].id):
            for student in reversed(group):
                self._unseat(student)
            self._keep(self.round.seat([student.id for student in group], table))

    def leave(self, student: Student) -> None:
        """She steps away from her device. An animal that was taken by mistake is free again."""
        if student.known:
            self.roster.change(student, device="")
            table = self.round.table_of(student.id)
            if table and table.plan.activity != TEAMS:  # a partner who plays on keeps the seat
                table.seat_mates(student.id).sort(key=lambda mate: mate == student.id)
                self._keep(table)
        else:
            self._forget(student)

    def stand_in(self, student: Student, away: bool) -> None:
        self.roster.change(student, away=away)
        if table := self.round.table_of(student.id):
            self._keep(table)
        elif self.is_online(student):
            self.arrive(student.device)

    def remove(self, student: Student) -> None:
        """Her work stays, but neither her device nor her card lets her in."""
        for one in self.rounds.values():
            one.unseat(student.id)
        self._keep_tables()
        device, card = student.device or student.removed_from, new_code(CARD_CODE)
        self.roster.change(student, removed=True, removed_from=device, device="", card=card)

    def merge(self, mistaken: Student, student: Student) -> None:
        """A child who had an animal was given a second. All of its work becomes the first one's."""
        if student is mistaken or student.removed:
            return
        self.lessons.hand_over(mistaken.id, student.id)
        self.work.hand_over(mistaken.id, student.id)
        self.inventions.hand_over(mistaken.id, student.id)
        for one in self.rounds.values():
            one.hand_over(mistaken.id, student.id)
        self.results.hand_over(mistaken.id, student.id, self.roster)
        self.roster.hand_over(mistaken, student)
        self.arrive(student.device)
        self._keep_tables()

    def delete(self, student: Student) -> None:
        """For good: from the backups too."""
        self._forget(student)
        self.parts.erased += [student.id, *student.also]

    def _forget(self, student: Student) -> None:
        for one in self.rounds.values():
            one.forget(student.id)
        self._keep_tables()
        self._end_rounds_invented_by(student)
        self.results.forget(student.id, self.roster, self.inventions.faces_played(student.id))
        self.roster.delete(student)

    # Rounds

    def start(self, plan: Plan) -> None:
        before, number = self.round, max([*self.rounds, *self.results.by_round]) + 1
        started = Round.begin(self.parts, number, plan)
        try:
            if plan.has_tables:
                started.fill(self._groups_online(), before)
        except ValueError:
            self.parts.drop(started.path)
            raise
        self.rounds[number] = started
        if plan.inventor:
            self.inventions.note_played(plan)
        self._take_up(started)

    def go_back(self, number: int) -> None:
        if number in self.rounds and number != self.round.number:
            self._take_up(self.rounds[number])

    def delete_round(self, number: int) -> None:
        """One that was put aside. Its finished games stay in the results."""
        if number in self.rounds and number != self.round.number:
            self.parts.drop(self.rounds.pop(number).path)
            if number == self.notices.round_before:
                self.announce(round_before=None)

    def pause(self, paused: bool) -> None:
        self.announce(paused=paused)
        self.resumed_at = time.time()

    def move_seat(self, student: Student, number: int | None, at: int) -> None:
        """To a seat, or with None to a new table. At tables, whoever sat there takes hers."""
        if self.round.plan.activity == OWN_BOARDS or not (old := self.round.table_of(student.id)):
            return
        table = self.round.new_table() if number is None else self.round.tables[number]
        here, there = old.seat_mates(student.id), table.seats[at]
        if self.round.plan.activity == TEAMS:
            moving = [other.id for other in self.roster.at(student.device)] or [student.id]
            here[:] = [other for other in here if other not in moving]
            there += moving
        else:
            here[:], there[:] = list(there), list(here)
        for changed in (old, table):
            changed.ready = [other for other in changed.ready if other in changed.students]
            self._keep(changed)

    # Playing. A device moves only for those who are at it.

    def table_at(self, device: str) -> ClassTable | None:
        group = self.roster.at(device)
        return self.round.table_of(group[0].id) if group else None

    def players(self, table: ClassTable) -> list[list[str]]:
        """By seat. A finished game belongs to those who finished it, whoever has sat down since."""
        return self.results.finishers(table.match, self._place(table)) or table.seats

    def may_move(self, device: str, table: ClassTable) -> bool:
        student = self.up(table)
        return bool(student and student.device == device and not self.notices.paused)

    def play(self, device: str, move: Any, version: int) -> None:
        table = self.table_at(device)
        if not table or not self.may_move(device, table):
            raise IllegalMove(_("It is not your turn to do that."))
        table.play(table.match.mover, move, version)
        self._moved(table)

    def may_undo(self, device: str, table: ClassTable) -> bool:
        """Until the game has been counted, the last to move may take that back."""
        seat, match = table.match.undoer, table.match
        if seat is None or match.over or self.notices.paused:
            return False
        return any(self.roster[student].device == device for student in table.holders(seat))

    def undo(self, device: str, version: int) -> None:
        table = self.table_at(device)
        if not table or not self.may_undo(device, table):
            raise IllegalMove(_("It is not your turn to do that."))
        table.match.undo(table.match.undoer, version)
        self._keep(table)

    def computer_is_due(self, table: ClassTable) -> bool:
        """Computers wait while nobody can see them play."""
        return table.match.automatic and not self.notices.paused and bool(self.present(table))

    def play_computer(self, table: ClassTable) -> None:
        if self.computer_is_due(table):
            table.play_automatic()
            self._moved(table)

    def ask_for_next_game(self, device: str) -> None:
        """It begins when all who are here have asked, so that nobody's result is swept away."""
        table = self.table_at(device)
        if table and table.match.over and self.round.plan.activity != TEAMS:
            table.ready += [s.id for s in self.roster.at(device) if s.id not in table.ready]
            self._keep(table)
            self.begin_if_ready(table)

    def begin_if_ready(self, table: ClassTable) -> None:
        if table.ready and set(self.present(table)) <= set(table.ready):
            self.next_game(table)

    def next_game(self, table: ClassTable) -> None:
        if table.match.over:
            table.next_game()
            self._keep(table)

    def count_own_game(self, device: str, match: AnyMatch) -> None:
        """A game that was finished in free play, or inside a lesson."""
        if group := self.roster.at(device):
            facts = {
                "activity": self.round.plan.activity,
                "table": None,
                "seats": [[s.id for s in group]],
            }
            self._count(match, OWN_SCREEN, FREE, names(group), facts)

    def _moved(self, table: ClassTable) -> None:
        self._keep(table)
        if table.match.over:
            plan, own = table.plan, table.plan.activity == OWN_BOARDS
            group = [self.roster[student] for student in table.seats[0]]
            team = names(group) if own else _("Table {number}").format(number=table.number)
            facts = {
                "activity": plan.activity,
                "table": None if own else table.number,
                "seats": [list(seat) for seat in table.seats],
                **plan.setup.facts(),
            }
            self._count(table.match, self._place(table), plan.harvest.way, team, facts)

    def _place(self, table: ClassTable) -> str:
        return f"{self.round.path_of(table)} game {table.game_number}"

    def _count(self, match: AnyMatch, place: str, way: str, team: str, facts: Any) -> None:
        computers = sum(map(bool, match.settings.computers))
        shared = {"round": self.round.number, "computers": computers, "same_dice": False}
        self.results.finish(match, place, way, team, shared | facts)

    def _groups_online(self) -> list[Group]:
        members = sorted(self.roster.members, key=lambda student: student.arrived)
        devices = dict.fromkeys(s.device for s in members if self.is_online(s) and not s.away)
        return [[student.id for student in self.roster.at(device)] for device in devices]

    def _take_up(self, wanted: Round) -> None:
        """The round in play is put aside, in case that was a slip. The one before it stays too, if
        any game in it is unfinished."""
        older = self.rounds.get(self.notices.round_before or 0)
        before, self.round = self.round, wanted
        if older and not older.is_under_way:
            self.delete_round(older.number)
        before.put_aside_at(self.notices.step)
        projected = 1 if wanted.plan.activity == TEAMS else TASK
        self.announce(
            round=wanted.number,
            round_before=before.number,
            projected=projected,
            step=wanted.left_at,
        )
        self.results.chart(None)
        self.pause(False)
        for device in sorted(self.online):
            self.arrive(device)
        self._keep_tables()

    def _end_rounds_invented_by(self, student: Student) -> None:
        """Their games hold her words."""
        if self.round.plan.inventor == student.id:
            self.start(Plan())
        for one in list(self.rounds.values()):
            if one.plan.inventor == student.id:
                self.delete_round(one.number)

    def _unseat(self, student: Student) -> None:
        if table := self.round.table_of(student.id):
            self.round.unseat(student.id)
            self._keep(table)

    def _keep_tables(self) -> None:
        for table in self.round.tables.values():
            self._keep(table)

    def _keep(self, table: ClassTable) -> None:
        table.stand_in_for([student for student in table.students if self.roster[student].away])
        self.round.keep(table)


def _upgrade(parts: Parts) -> None:
    """Version 1 put aside one piece of work for each screen, and forgot who had left a seat."""
    for name in list(parts.stored):
        if name.startswith("put aside/") and isinstance(parts.get(name), dict):
            parts.put(name, [parts.get(name)])
        elif name.startswith("round/") and "/table/" in name:
            parts.put(name, {"left": {}} | parts.get(name))
        elif name.startswith("step/"):
            parts.put(name, step_since_version_1(name.partition("/lesson ")[2], parts.get(name)))
    saved = parts.get("class")
    if saved.get("step"):
        lesson = Round.load(parts, saved["round"]).plan.lesson
        saved["step"] = step_since_version_1(lesson, saved["step"])
    parts.put("class", saved | {"version": VERSION})
