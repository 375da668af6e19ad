"""Stores what has changed in the classes, then tells each device that it concerns.

It also supplies the clock: who has gone quiet, and when a computer makes its move.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from functools import partial

from seasonkit.classroom.room import Room
from seasonkit.classroom.screens.class_screen import ClassScreen
from seasonkit.classroom.screens.student import StudentScreen
from seasonkit.classroom.tables import ClassTable
from seasonkit.core.i18n import _, speaking
from seasonkit.core.screens.screen import Host
from seasonkit.hosts.class_folder import ClassFolder
from seasonkit.hosts.server.classroom.network import Listeners
from seasonkit.hosts.server.classroom.visits import ClassVisit, Duties
from seasonkit.hosts.server.workers import Workers

TEACHER, PROJECTOR = "teacher", "projector"
TICK = 1.0  # seconds, like all of these
SILENCE, GRACE = 20, 5  # until a device is offline: with its socket open, and once it has closed
PROJECTING = 0.3  # between drawings on the projector
LONGEST_REST = 0.05  # after a commit, taps and drawings have as long as it took, up to this


class Hub:
    def __init__(
        self, folder: ClassFolder, listeners: Listeners, workers: Workers, language: str
    ) -> None:
        self.folder, self.school, self._listeners = folder, folder.school, listeners
        self._workers, self._language = workers, language
        self.students: dict[tuple[str, str], ClassVisit] = {}  # by class and device
        self.staff: dict[tuple[str, str], ClassVisit] = {}  # by role and device
        self._online_until: dict[tuple[str, str], float] = {}
        self._device_of: dict[str, str] = {}  # each student's, as last stored
        self._stale: dict[ClassVisit, None] = {}
        self._thinking: set[ClassTable] = set()
        self._projectors_due = False
        self._held: list[Callable[[], None]] = []  # messages that wait for the next commit
        self._commit: asyncio.TimerHandle | None = None
        self._disk_rests_until = 0.0
        self._started = time.monotonic()
        self._loop = asyncio.get_running_loop()
        for room in self.school.rooms.values():
            self._device_of |= {s.id: s.device for s in room.roster.students.values()}

    # Visits

    def student_visit(self, room: Room, device: str) -> ClassVisit:
        def keep_language(code: str) -> None:
            for student in room.roster.at(device):
                room.roster.change(student, language=code)

        failing = partial(self.folder.is_failing, room)

        def problem() -> str:
            return _("Work is not being kept. Tell your teacher.") if failing() else ""

        self.heard_from(room, device)
        if (room.id, device) not in self.students:
            door = self.school.doors[room.id]
            make = partial(StudentScreen, room=room, door=door, device=device)
            chosen = [student.language for student in room.roster.at(device) if student.language]
            duties = Duties(self.settle_soon, keep_language, problem, failing)
            visit = ClassVisit(make, self._workers, [*chosen, self._language][0], duties)
            self.students[room.id, device] = visit
        self.settle_soon()
        return self.students[room.id, device]

    def staff_visit(
        self, role: str, device: str, make: Callable[[Host], ClassScreen]
    ) -> ClassVisit:
        """It stays while the server runs, so a reload keeps the teacher's tab and her drafts."""
        if (role, device) not in self.staff:
            parts, part = self.school.parts, f"language/{role}"
            duties = Duties(self.settle_soon, partial(parts.put, part), str, self._is_failing)
            if role == TEACHER:
                duties = duties._replace(problem=self._problems, heard=self.folder.heard)
            language = parts.get(part, self._language)
            self.staff[role, device] = ClassVisit(make, self._workers, language, duties)
        return self.staff[role, device]

    def heard_from(self, room: Room, device: str) -> None:
        self._online_until[room.id, device] = time.monotonic() + SILENCE
        if device not in room.online:
            room.online.add(device)
            room.arrive(device)
            self._presence_changed(room, device)

    def let_go(self, room: Room, device: str) -> None:
        """Her work is stored, so a device that has left costs no memory."""
        visit = self.students.get((room.id, device))
        if visit and not visit.connections:
            del self.students[room.id, device]
            self._online_until[room.id, device] = time.monotonic() + GRACE

    def _problems(self) -> str:
        return " ".join(self.folder.problems())

    def _is_failing(self) -> bool:
        return self.folder.is_failing(self.school.current)

    # Changes

    def when_stored(self, send: Callable[[], None]) -> None:
        if self._commit:
            self._held.append(send)
        else:
            send()

    def settle_soon(self) -> None:
        """One commit serves every tap that is waiting, so a slow disk is met once for them all."""
        self._commit = self._commit or self._loop.call_at(self._disk_rests_until, self.settle)

    def settle(self) -> None:
        """Store first. Only then is anyone shown anything."""
        if self._commit:
            self._commit.cancel()
        began, held, self._held, self._commit = self._loop.time(), self._held, [], None
        changed = self.folder.store_changes()
        now = self._loop.time()
        self._disk_rests_until = now + min(now - began, LONGEST_REST)
        for send in held:
            send()
        for room_id, room in self.school.rooms.items():
            door = self.school.doors[room_id]
            if room_id in changed or door.touched:
                for device in {*door.touched, *self._concerned(room, changed.get(room_id, []))}:
                    self._outdate(self.students.get((room_id, device)))
                door.touched.clear()
                self._wake_computers(room)
                self._outdate_projectors(room)

    def tick(self) -> None:
        now = time.monotonic()
        with speaking(self._language):
            self._listeners.check()
        for (room_id, device), until in list(self._online_until.items()):
            if now > until:
                del self._online_until[room_id, device]
                if room := self.school.rooms.get(room_id):
                    room.online.discard(device)
                    self._presence_changed(room, device)
        # Just after a restart, those who still look at a result have not yet reconnected.
        for room in self.school.rooms.values() if now - self._started > GRACE else ():
            for table in room.round.tables.values():
                room.begin_if_ready(table)
        self.settle()
        for visit in self.staff.values():  # the teacher's page is the slowest, so it waits for this
            self._outdate(visit)

    def _concerned(self, room: Room, parts: list[str]) -> Iterator[str]:
        """The devices whose page may show one of these parts."""
        for part in parts:
            kind, _slash, rest = part.partition("/")
            if kind == "class":
                yield from (device for room_id, device in self.students if room_id == room.id)
            elif kind == "student":
                yield self._device_of.pop(rest, "")
                if student := room.roster.students.get(rest):
                    self._device_of[rest] = student.device
                    yield student.device
            elif part.startswith(f"{room.round.path}/table/"):
                yield from _devices_at(room, room.round.tables[int(part.rpartition("/")[2])])

    def _presence_changed(self, room: Room, device: str) -> None:
        if table := room.table_at(device):
            for other in _devices_at(room, table):
                self._outdate(self.students.get((room.id, other)))
        self._wake_computers(room)

    def _outdate(self, visit: ClassVisit | None) -> None:
        if visit and visit.connections:
            if not self._stale:
                self._loop.call_soon(self._refresh_one)
            self._stale[visit], visit.is_outdated = None, True

    def _refresh_one(self) -> None:
        """One at a time, so that a tap waits for one drawing and not for thirty."""
        visit = next(iter(self._stale))
        del self._stale[visit]
        if self._stale:
            self._loop.call_later(0, self._refresh_one)
        if visit.is_outdated and visit.connections:
            visit.refresh()

    def _outdate_projectors(self, room: Room) -> None:
        def outdate() -> None:
            self._projectors_due = False
            for (role, _device), visit in self.staff.items():
                self._outdate(visit if role == PROJECTOR else None)

        if room is self.school.current and not self._projectors_due:
            self._projectors_due = True
            self._loop.call_later(PROJECTING, outdate)

    # Computers

    def _wake_computers(self, room: Room) -> None:
        for table in room.round.tables.values():
            if table not in self._thinking and room.computer_is_due(table):
                self._thinking.add(table)
                self._loop.call_later(pause(table), self._play, room, table, table.match.version)

    def _play(self, room: Room, table: ClassTable, version: int) -> None:
        self._thinking.discard(table)
        if room.id in self.school.rooms and room.round.tables.get(table.number) is table:
            if table.match.version == version:
                with speaking(self._language):
                    room.play_computer(table)
            self._wake_computers(room)
            self.settle_soon()


def pause(table: ClassTable) -> float:
    return table.plan.setup.pause(table.match)


def _devices_at(room: Room, table: ClassTable) -> list[str]:
    return [room.roster[student].device for student in table.students]
