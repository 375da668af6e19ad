"""Repair a stored class that has bad or missing parts. A bad part costs only itself."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from seasonkit.classroom import sheets
from seasonkit.classroom.assignments import ClassLessons, part_for
from seasonkit.classroom.parts import Parts
from seasonkit.classroom.plans import Plan
from seasonkit.classroom.room import VERSION, Room
from seasonkit.classroom.roster import CLASS_CODE, Roster, new_code
from seasonkit.classroom.rounds import Round
from seasonkit.core.i18n import _
from seasonkit.core.types import Json
from seasonkit.lessons.lesson import Lesson, all_lessons
from seasonkit.lessons.marking.markbook import Remark

Stored = Mapping[str, str]

_NEEDED_FIRST = re.compile(r"student/[^/]+|round/\d+|class|assigned/.+")
_A_STUDENTS = re.compile(r"(?:student|answers|remarks)/([0-9a-f]{16})\b")


def is_newer(stored: Stored) -> bool:
    with suppress(ValueError, LookupError, TypeError):
        return bool(json.loads(stored["class"])["version"] > VERSION)
    return False


def sound_room(room_id: str, parts: Parts) -> Room | None:
    """None unless all of it can be read, even what a class reads only when it is asked for."""
    with suppress(Exception):  # a part of the wrong shape can raise anything
        room = Room(room_id, parts)
        for name in parts.stored:
            parts.get(name)
        for one in room.rounds.values():
            list(one.tables)
        if not all("summary" in piece for piece in _own_work(room)):
            return None
        for student in room.roster.students:
            for lesson in parts.under("assigned").values():
                room.lessons.answers(student, lesson["id"])
            for remarks in parts.under(f"remarks/{student}").values():
                for remark in remarks.values():
                    Remark(**remark)
        sheets.students(room), sheets.games(room), sheets.card_scores(room)
        room.results.charted_rules(room.round.plan)
        list(room.inventions.on_offer())
        lost = _students_named(parts.stored) - room.roster.students.keys()
        return None if lost or _lost_lessons(parts.stored) else room
    return None


def mended(stored: Stored, backups: Sequence[Stored]) -> dict[str, str]:
    """Each part as it is, or else from the newest backup in which it is sound, or else left out."""
    students = {found[1] for name in stored if (found := _A_STUDENTS.match(name))}
    good: dict[str, str] = {}

    def accept(some: Stored) -> bool:
        with suppress(Exception):
            if sound_room("", Parts(_completed({**good, **some}, students))):
                good.update(some)
                return True
        return False

    def sift(names: list[str]) -> None:
        if accept({name: stored[name] for name in names if name in stored}):
            return
        if len(names) > 1:
            sift(names[: len(names) // 2])
            sift(names[len(names) // 2 :])
        else:
            any(accept({n: backup[n]}) for backup in backups for n in names if n in backup)

    sift(sorted(filter(_NEEDED_FIRST.fullmatch, stored), reverse=True))
    sift(sorted(name for name in stored if not _NEEDED_FIRST.fullmatch(name)))
    return _completed(good, students)


def _own_work(room: Room) -> Iterator[Json]:
    for name in room.parts.stored:
        if name.startswith("work/"):
            yield room.parts.get(name)
        elif name.startswith("put aside/"):
            yield from room.parts.get(name)


def _completed(stored: Stored, students: set[str]) -> dict[str, str]:
    """With stand-ins for what the rest depends on: the class, rounds, students and lessons."""
    parts = Parts(stored)
    rounds = set(map(int, parts.under("round")))
    if "class" not in stored:
        new = Room.create("", _("Rescued class"), new_code(CLASS_CODE)).parts.get("class")
        # As the first version, since an upgrade leaves alone what does not need it.
        parts.put("class", new | {"round": max(rounds, default=1), "version": 1})
    notices = parts.get("class")
    for number in {notices["round"], notices["round_before"]} - rounds - {None}:
        parts.drop(f"round/{number}")  # its tables mean nothing without its plan
        Round.begin(parts, number, Plan())
    roster = Roster(parts)
    for lost in sorted((students | _students_named(parts.stored)) - roster.students.keys()):
        student = roster.add()  # under any free animal, so that her work can be reached
        roster.students[lost] = roster.students.pop(student.id)
        roster.change(student, id=lost, known=True)
    for lesson in _lost_lessons(stored):
        ClassLessons(parts, roster).assign(lesson)
    return parts.stored


def _lost_lessons(stored: Stored) -> list[Lesson]:
    """Those that have answers, but are not noted as assigned."""
    answered = {name.rpartition("/")[2] for name in stored if name.startswith("answers/")}
    lost = {part for part in answered if f"assigned/{part}" not in stored}
    return [one for one in all_lessons().values() if part_for(one.id) in lost] if lost else []


def _students_named(stored: Stored) -> set[str]:
    """Everyone who has answers, a seat or a finished game."""
    named = {found[1] for name in stored if (found := _A_STUDENTS.match(name))}
    for name, text in stored.items():
        if re.fullmatch(r"game/.*|round/\d+/table/\d+", name):
            named.update(student for seat in json.loads(text)["seats"] for student in seat)
    return named
