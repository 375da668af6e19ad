"""Every class that one teacher keeps, and her key to them."""

import secrets

from seasonkit.classroom.door import Door
from seasonkit.classroom.parts import Parts
from seasonkit.classroom.room import Room
from seasonkit.classroom.roster import CLASS_CODE, Student, new_code
from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _

MOST_CLASSES = 30


class School:
    def __init__(self, parts: Parts, rooms: list[Room]) -> None:
        self.parts = parts
        self.rooms = {room.id: room for room in rooms}
        self.doors = {room.id: Door(room) for room in rooms}
        if not parts.get("key"):
            self.new_key()
        if not rooms:
            self.add()

    @property
    def key(self) -> str:
        return str(self.parts.get("key"))

    @property
    def current(self) -> Room:
        """The one on the teacher's page and on the projector. The others play on."""
        return self.rooms.get(self.parts.get("current")) or next(iter(self.rooms.values()))

    def new_key(self) -> None:
        self.parts.put("key", secrets.token_urlsafe(24))

    def open(self, room_id: str) -> None:
        if room_id in self.rooms:
            self.parts.put("current", room_id)

    def add(self) -> Room:
        if len(self.rooms) >= MOST_CLASSES:
            full = _("One folder holds at most {most} classes. Delete one that has ended.")
            raise Refusal(full.format(most=MOST_CLASSES))
        taken = {room.notices.name for room in self.rooms.values()}
        numbered = (_("Class {number}").format(number=n + 1) for n in range(MOST_CLASSES))
        name = next(name for name in numbered if name not in taken)
        room = Room.create(secrets.token_hex(6), name, self._unused_code())
        self.rooms[room.id], self.doors[room.id] = room, Door(room)
        self.open(room.id)
        return room

    def add_copy(self, room: Room) -> None:
        """A second version of a class. The printed cards go on opening the first."""
        name = _("{name} (copy)").format(name=room.notices.name)
        room.announce(name=name, code=self._unused_code())
        self.rooms[room.id], self.doors[room.id] = room, Door(room)

    def delete(self, room: Room) -> None:
        del self.rooms[room.id], self.doors[room.id]
        self.open(next(iter(self.rooms), "") or self.add().id)

    def find(self, code: str) -> tuple[Room, Student | None] | None:
        """The class that has this code, or the student who has it on her card."""
        for room in self.rooms.values():
            if code == room.notices.code:
                return room, None
            for student in room.roster.students.values():
                if code == student.card and not student.removed:
                    return room, student
        return None

    def _unused_code(self) -> str:
        codes = iter(lambda: new_code(CLASS_CODE), None)
        return next(code for code in codes if not self.find(code))
