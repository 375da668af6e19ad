"""One device's place at a harvest table, or the projector's view of it."""

from seasonkit.classroom.room import Room
from seasonkit.classroom.screens import table_tools
from seasonkit.classroom.screens.seats import with_animals
from seasonkit.classroom.tables import ClassTable
from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.harvest.game import Step
from seasonkit.harvest.match.match import ROLL, SeatView
from seasonkit.harvest.position import PASS, Move
from seasonkit.harvest.screens import dialogs, layout, news
from seasonkit.harvest.screens.screen import HarvestScreen


class BoardSeat(Screen):
    look = HarvestScreen.look

    def __init__(self, host: Host, room: Room, table: ClassTable, device: str) -> None:
        super().__init__(host)
        self._room, self.table, self._device = room, table, device
        self._help = False
        self._version = table.match.version  # as last drawn, and so what taps are made on

    def spoken_name(self) -> str:
        return _("The harvest game")

    def draw(self) -> Child:
        room, table, device, view = self._room, self.table, self._device, self._view()
        if view.version != self._version:
            self.host.say(news.announcement(view))
        self._version = view.version
        body: Child
        if self._help:
            body = dialogs.how_to_play(view.settings, view.game.position.planting)
        elif view.game.over:
            again = table_tools.play_again(room, table, device)
            body = layout.outcome(view), tag("div.sk-buttons", again)
        else:
            body = layout.in_play(view, offer_hint=False, hint=None, note=None, odds=None)
        return table_tools.tools(device, bool(device) and room.may_undo(device, table)), body

    def do_roll(self) -> None:
        self._play(ROLL)

    def do_pick(self, garden: int, crop: str) -> None:
        self._play(Move(garden, crop))

    def do_pass(self) -> None:
        self._play(PASS)

    def do_undo(self) -> None:
        self._room.undo(self._device, self._version)

    def do_again(self) -> None:
        self._room.ask_for_next_game(self._device)

    def do_dialog(self, dialog: str) -> None:
        self._help = bool(dialog) and not self._help

    def _play(self, move: Step) -> None:
        self._room.play(self._device, move, self._version)

    def _view(self) -> SeatView:
        room, table = self._room, self.table
        view = table.board(table.match.mover if room.may_move(self._device, table) else None)
        return view._replace(settings=with_animals(room, table), code="")  # it is counted already
