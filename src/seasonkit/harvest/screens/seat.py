"""One device's place at a class's harvest table, or the projector's view of it."""

from seasonkit.core.i18n import _
from seasonkit.core.screens.class_table import Place, Seat
from seasonkit.core.screens.html import Child, tag
from seasonkit.core.screens.screen import Host
from seasonkit.harvest.game import Step
from seasonkit.harvest.match.match import ROLL, Match, SeatView
from seasonkit.harvest.position import PASS, Move
from seasonkit.harvest.screens import dialogs, layout, news
from seasonkit.harvest.screens.screen import HarvestScreen


class BoardSeat(Seat):
    look = HarvestScreen.look

    def __init__(self, host: Host, place: Place) -> None:
        super().__init__(host, place)
        self._version = place.match().version  # as last drawn, and so what taps are made on

    def spoken_name(self) -> str:
        return _("The harvest game")

    def draw(self) -> Child:
        view = self._view()
        if view.version != self._version:
            self.host.say(news.announcement(view))
        self._version = view.version
        body: Child
        if self._help:
            body = dialogs.how_to_play(view.settings, view.game.position.planting)
        elif view.game.over:
            body = layout.outcome(view), tag("div.sk-buttons", self.place.play_again())
        else:
            body = layout.in_play(view, offer_hint=False, hint=None, note=None, odds=None)
        return self.place.tools(self.place.may_undo()), body

    def do_roll(self) -> None:
        self._play(ROLL)

    def do_pick(self, garden: int, crop: str) -> None:
        self._play(Move(garden, crop))

    def do_pass(self) -> None:
        self._play(PASS)

    def do_undo(self) -> None:
        self.place.undo(self._version)

    def _play(self, move: Step) -> None:
        self.place.play(move, self._version)

    def _view(self) -> SeatView:
        match: Match = self.place.match()
        view = match.view(match.mover if self.place.may_move() else None)
        return view._replace(settings=self.place.settings(), code="")  # it is counted already
