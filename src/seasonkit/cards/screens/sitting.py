"""People round one device: which seat it holds, and when play pauses."""

from typing import Literal, NamedTuple

from seasonkit.cards.match.match import Match
from seasonkit.cards.match.view import SeatView
from seasonkit.cards.moves import Ask, CallOut, Keep, Lay, Move
from seasonkit.core.match.series import Table

Scene = Literal["verdict", "watch", "curtain", "choose", "ending"]


class Sitting(NamedTuple):
    """All that a drawing is made from."""

    view: SeatView
    paused: bool = False  # the last move is on show to everyone
    apart: bool = False  # each seat has its own device, so there is no curtain
    my_move: bool = False  # and this is the one that may move now
    scored: bool = True  # a projector ranks nobody

    @property
    def scene(self) -> Scene:
        view = self.view
        if self.apart:
            return "ending" if view.over else "choose" if self.my_move else "watch"
        if self.paused:
            return "verdict" if view.log[-1].verdict else "watch"
        if view.over:
            return "ending"
        if view.mover not in view.settings.people:
            return "watch"
        return "choose" if view.mover == view.seat else "curtain"

    @property
    def waits_for_tap(self) -> bool:
        """Computers play on by themselves, except where people need time to look or to undo."""
        if self.apart or not self.paused:
            return False
        last, settings = self.view.log[-1], self.view.settings
        talk_it_over = settings.whole_class and isinstance(last.move, Lay)
        return bool(
            self.view.over or last.verdict or talk_it_over or last.player in settings.people
        )

    def name(self, seat: int) -> str:
        return self.view.settings.name(seat)

    def face(self, seat: int) -> str:
        if self.view.settings.computers[seat]:
            return "robot"
        return "hands" if self.view.settings.whole_class else self.view.settings.animal(seat)

    def label(self, card: str) -> str:
        return self.view.cards[card].label()


class Device:
    """It holds one seat at a time, and none while the curtain is down."""

    def __init__(self, table: Table[Match]) -> None:
        self._table = table
        self._looking: int | None = None  # who lifted the curtain
        self.paused = False

    @property
    def sitting(self) -> Sitting:
        match = self._table.match
        people = match.settings.people
        return Sitting(match.view(people[0] if len(people) == 1 else self._looking), self.paused)

    def arrive(self, *, paused: bool = False) -> None:
        """At another match, or after Undo: the device may have changed hands."""
        self._show(None, paused)

    def lower_curtain(self) -> None:
        self._looking = None

    def play(self, move: Move, seen: SeatView) -> None:
        match = self._table.match
        match.play(seen.seat, move, seen.version)
        computer_next = not match.is_person(match.mover)
        told = isinstance(move, CallOut) or (isinstance(move, Lay) and computer_next)
        self._show(self._looking if isinstance(move, Ask) else None, match.over or told)

    def lift_curtain(self) -> None:
        if self.sitting.scene == "curtain":
            self._table.match.make_final()
            self._show(self._table.match.mover, False)

    def go_on(self) -> None:
        """End a pause, or let the computer make its next move."""
        match = self._table.match
        if self.paused:
            match.make_final()
            self._show(None, False)
            if self.sitting.scene != "watch" or self.sitting.view.stall_card:
                return
        if self.sitting.scene == "watch":
            self._open_market()
            match.play_automatic(match.version)
            self._show(None, isinstance(self.sitting.view.log[-1].move, CallOut | Lay | Keep))

    def _show(self, looking: int | None, paused: bool) -> None:
        self._looking, self.paused = looking, paused
        # The month is drawn no sooner than it is needed, so the last move can still be undone.
        if self.sitting.scene == "choose":
            self._open_market()

    def _open_market(self) -> None:
        match = self._table.match
        if match.view(None).phase == "market":
            match.play_automatic(match.version)
