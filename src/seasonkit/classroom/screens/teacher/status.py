"""How each student and each table is getting on. For the teacher's eyes alone."""

import time
from typing import NamedTuple

from seasonkit.classroom.room import Room
from seasonkit.classroom.roster import Student
from seasonkit.classroom.tables import ClassTable
from seasonkit.core.i18n import _
from seasonkit.core.i18n.players import LONGEST_NAME
from seasonkit.core.screens.html import Child, Html, button, sprite, tag

STUCK_AT_A_TABLE = 45  # seconds on one move
STUCK_ALONE = 180  # seconds with no tap; a tap's time is only kept to the minute


class Status(NamedTuple):
    look: str
    words: str
    needs_her: bool = False


def status(room: Room, student: Student) -> Status:
    if student.removed:
        return Status("gone", _("Removed"))
    table = room.round.table_of(student.id)
    if student.away:
        return Status("gone", _("Computer plays"))
    if not room.is_online(student):
        return Status("offline", _("Offline"), bool(table and room.up(table) is student))
    plan = room.round.plan
    if plan.lesson and room.lessons.step(student.id, plan.lesson) == plan.steps - 1:
        return Status("here", _("At the end"))
    if room.notices.paused or room.notices.step is not None:
        return Status("here", _("Here"))
    if not table:
        quiet = time.time() - max(student.tapped, room.resumed_at) > STUCK_ALONE
        return Status("stuck", _("Stuck?"), True) if quiet else Status("here", _("Here"))
    awaited = student.id not in table.ready if table.ready else room.up(table) is student
    if awaited and time.time() - max(table.moved_at, room.resumed_at) > STUCK_AT_A_TABLE:
        return Status("stuck", _("Stuck?"), True)
    return Status("here", _("To move") if awaited and not table.ready else _("Here"))


def chip(room: Room, student: Student, do: str, *, chosen: bool = False) -> Html:
    state = status(room, student)
    return button(
        do,
        sprite(student.animal),
        tag("span", tag("b", titled(student)), " ", tag("small", state.words)),
        look=f"sk-button.student.{state.look}",
        aria_pressed=str(chosen).lower(),
        data_always=True,
    )


def titled(student: Student) -> str:
    return " · ".join(filter(None, [student.name, student.real_name.strip()]))


def as_typed(value: object) -> str:
    """A name in a text box. Its spaces stay, or none could be typed."""
    return "".join(c if c.isprintable() else " " for c in str(value)[:LONGEST_NAME])


def progress(table: ClassTable) -> Child:
    done, whole, words, more = table.plan.setup.progress(table.match)
    return (
        tag("p.progress", tag("span", words), more),
        tag("progress", value=done, max=max(whole, 1), aria_hidden="true"),
    )
