"""One device's place at a card table, with its own hand alone. The projector has none."""

from seasonkit.cards.match.match import Match
from seasonkit.cards.moves import Keep, Lay, Move, Verdict
from seasonkit.cards.screens import choices, ending, help, public
from seasonkit.cards.screens.hand_screen import HandScreen
from seasonkit.cards.screens.public import Panel
from seasonkit.cards.screens.sitting import Sitting
from seasonkit.classroom.room import Room
from seasonkit.classroom.screens import table_tools
from seasonkit.classroom.screens.seats import with_animals
from seasonkit.classroom.screens.table_tools import PROJECTOR
from seasonkit.classroom.tables import ClassTable
from seasonkit.core.screens.html import Child, tag
from seasonkit.core.screens.screen import Host


class CardSeat(HandScreen):
    def __init__(self, host: Host, room: Room, table: ClassTable, device: str) -> None:
        super().__init__(host)
        self._room, self.table, self._device = room, table, device
        self._help = False
        self.sitting = self._sitting()
        self._read = len(self.sitting.view.log) - 1  # call-outs before this move have been seen

    def draw(self) -> Child:
        old, self.sitting = self.sitting.view, self._sitting()
        view = self.sitting.view
        if (view.version, view.seat) != (old.version, old.seat):
            self._selections, self._page = [], 0
            self._read = min(self._read, len(view.log))  # a new game has a shorter log
            self._announce()
        return table_tools.tools(self._device, bool(self._selections)), tag(
            "div.room", self._body()
        )

    def do_go_on(self) -> None:
        self._read = len(self.sitting.view.log)
        self._announce()

    def do_undo(self) -> None:
        """Only a move that has been begun: one that is made has been seen on other devices."""
        del self._selections[-1:]
        self._announce()

    def do_again(self) -> None:
        self._room.ask_for_next_game(self._device)

    def do_dialog(self, dialog: str | None) -> None:
        self._help = bool(dialog) and not self._help

    def _play(self, move: Move) -> None:
        self._room.play(self._device, move, self.sitting.view.version)

    def _sitting(self) -> Sitting:
        room, table, match = self._room, self.table, self.table.match
        assert isinstance(match, Match)
        group = room.roster.at(self._device)
        view = match.view(table.seat_of(group[0].id) if group else None)
        my_move = room.may_move(self._device, table)
        laid = bool(view.log) and isinstance(view.log[-1].move, Lay | Keep)
        view = view._replace(settings=with_animals(room, table))
        scored = self._device != PROJECTOR
        return Sitting(view, laid and not my_move, apart=True, my_move=my_move, scored=scored)

    def _verdict(self) -> Verdict | None:
        """A call-out stays until Next is tapped. On the projector, until the next move."""
        log = self.sitting.view.log
        unread = log[-1:] if self._device == PROJECTOR else log[max(self._read, 0) :]
        return next((played.verdict for played in reversed(unread) if played.verdict), None)

    def _body(self) -> Child:
        if self._help:
            return help.help_dialog()
        if self.sitting.scene == "ending":
            again = table_tools.play_again(self._room, self.table, self._device)
            return ending.ending(self.sitting, self._page, again)
        return public.laid_out(self.sitting, self._panel())

    def _panel(self) -> Panel:
        sitting = self.sitting
        if verdict := self._verdict():
            panel = public.verdict(sitting, verdict)
            return panel._replace(buttons=None) if self._device == PROJECTOR else panel
        if sitting.scene == "choose":
            return choices.choose(sitting, self._selection)
        return public.watch(sitting)._replace(hand=choices.hand(sitting))
