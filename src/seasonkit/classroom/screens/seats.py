"""A device's place at a table, with the students' animals in the seats."""

from dataclasses import dataclass, make_dataclass
from functools import cache
from typing import Any

from seasonkit.classroom.plans import TEAMS
from seasonkit.classroom.room import Room
from seasonkit.classroom.roster import MOST_AT_A_DEVICE, Student, names
from seasonkit.classroom.tables import ClassTable
from seasonkit.core.games import games
from seasonkit.core.i18n import _
from seasonkit.core.match.base import AnyMatch, Seating
from seasonkit.core.screens.class_table import Seat
from seasonkit.core.screens.html import Html, action, button, tag
from seasonkit.core.screens.screen import Host
from seasonkit.core.screens.toolbar import aloud_tool, icon, tool, toolbar, undo_tool

PROJECTOR = ""  # in place of a device: it holds no seat


class DevicePlace:
    """The `Place` that a game's seat is given."""

    def __init__(self, room: Room, table: ClassTable, device: str) -> None:
        self._room, self._table, self._device = room, table, device
        self.is_projector = device == PROJECTOR

    def screen(self, host: Host) -> Seat:
        seat: Seat = games()[self._table.plan.game].seat(host, self)
        return seat

    def match(self) -> AnyMatch:
        return self._table.match

    def settings(self) -> Any:
        """On her own board, the gardens keep their usual gardeners."""
        table, settings = self._table, self._table.match.settings
        if table.one_holds_all:
            return settings
        seats = [[self._room.roster[s] for s in seat] for seat in self._room.players(table)]
        seats += [[]] * (table.plan.players - len(seats))
        seated = {
            "names": tuple(seat_name(table, seat) for seat in seats),
            "animals": tuple(seat[0].animal if seat else "robot" for seat in seats),
        }
        kind: type = type(settings)
        return _with_faces(kind)(**vars(settings) | seated)

    def came_late(self) -> bool:
        """Its game had ended before anyone at this device sat down."""
        players = [student for seat in self._room.players(self._table) for student in seat]
        return not any(student.id in players for student in self._room.roster.at(self._device))

    def seat(self) -> int | None:
        group = self._room.roster.at(self._device)
        return self._table.seat_of(group[0].id) if group else None

    def may_move(self) -> bool:
        return self._room.may_move(self._device, self._table)

    def may_undo(self) -> bool:
        return not self.is_projector and self._room.may_undo(self._device, self._table)

    def play(self, move: Any, version: int) -> None:
        self._room.play(self._device, move, version)

    def undo(self, version: int) -> None:
        self._room.undo(self._device, version)

    def ask_for_next_game(self) -> None:
        self._room.ask_for_next_game(self._device)

    def tools(self, can_undo: bool) -> Html:
        if self.is_projector:
            return toolbar(aloud_tool())
        how = tool(action("dialog", "help"), "help", _("How to play"), data_always=True)
        return toolbar(undo_tool(can_undo), how, aloud_tool())

    def play_again(self, label: str = "") -> Html:
        """The button, or who is still looking at the result."""
        room, table = self._room, self._table
        if self.is_projector:
            return Html()
        if table.plan.activity == TEAMS:
            return tag("p.sk-wait", _("Your teacher starts the next game."))
        if room.roster.at(self._device)[0].id not in table.ready:
            face = icon("again"), label or _("Play again")
            return button(action("again"), face, look="sk-button.sk-go", data_guard=True)
        others = [room.roster[other] for other in room.present(table) if other not in table.ready]
        waiting = _("Waiting for {names} to tap Play again.").format(names=names(others))
        return tag("p.sk-wait", bool(others) and waiting, role="status")


@dataclass(frozen=True, kw_only=True)
class _Faces(Seating):
    animals: tuple[str, ...] = ()

    def animal(self, seat: int) -> str:
        return self.animals[seat]


@cache
def _with_faces(settings: type) -> type:
    return make_dataclass(settings.__name__, [], bases=(_Faces, settings), frozen=True)


def holders(room: Room, table: ClassTable, seat: int) -> list[Student]:
    return [room.roster[student] for student in table.holders(seat)]


def seat_name(table: ClassTable, students: list[Student]) -> str:
    if not students:
        return _("Robot")
    if table.plan.activity == TEAMS or len(students) > MOST_AT_A_DEVICE:
        return _("Team {name}").format(name=students[0].name)
    return names(students)
