"""A table's game with its students' animals in the seats, in the viewer's language."""

from dataclasses import dataclass
from typing import Any

from seasonkit.cards.match import settings as cards
from seasonkit.classroom.plans import TEAMS
from seasonkit.classroom.room import Room
from seasonkit.classroom.roster import MOST_AT_A_DEVICE, Student, names
from seasonkit.classroom.tables import ClassTable
from seasonkit.core.i18n import _
from seasonkit.core.match.base import Seating
from seasonkit.harvest.match import settings as harvest


@dataclass(frozen=True, kw_only=True)
class _Faces(Seating):
    animals: tuple[str, ...] = ()

    def animal(self, seat: int) -> str:
        return self.animals[seat]


@dataclass(frozen=True)
class _HarvestFaces(_Faces, harvest.Settings):
    pass


@dataclass(frozen=True)
class _CardFaces(_Faces, cards.Settings):
    pass


def with_animals(room: Room, table: ClassTable) -> Any:
    """The match's settings. On her own board, the gardens keep their usual gardeners."""
    settings = table.match.settings
    if table.one_holds_all:
        return settings
    seats = [holders(room, table, seat) for seat in range(table.plan.players)]
    seated: dict[str, Any] = {
        "names": tuple(seat_name(table, seat) for seat in seats),
        "animals": tuple(seat[0].animal if seat else "robot" for seat in seats),
    }
    kind = _HarvestFaces if isinstance(settings, harvest.Settings) else _CardFaces
    return kind(**vars(settings) | seated)


def holders(room: Room, table: ClassTable, seat: int) -> list[Student]:
    return [room.roster[student] for student in table.holders(seat)]


def seat_name(table: ClassTable, students: list[Student]) -> str:
    if not students:
        return _("Robot")
    if table.plan.activity == TEAMS or len(students) > MOST_AT_A_DEVICE:
        return _("Team {name}").format(name=students[0].name)
    return names(students)
