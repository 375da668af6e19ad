"""One device's place at a class's card table, with its own hand alone. The projector has none."""

from seasonkit.cards.match.match import Match
from seasonkit.cards.moves import Keep, Lay, Move, Verdict
from seasonkit.cards.screens import choices, ending, help, public
from seasonkit.cards.screens.hand_screen import HandScreen
from seasonkit.cards.screens.public import Panel
from seasonkit.cards.screens.sitting import Sitting
from seasonkit.core.screens.class_table import Place, Seat
from seasonkit.core.screens.html import Child, tag
from seasonkit.core.screens.screen import Host


class CardSeat(Seat, HandScreen):
    def __init__(self, host: Host, place: Place) -> None:
        super().__init__(host, place)
        self.sitting = self._sitting()
        self._read = len(self.sitting.view.log) - 1  # call-outs before this move have been seen

    def draw(self) -> Child:
        old, self.sitting = self.sitting.view, self._sitting()
        view = self.sitting.view
        if (view.version, view.seat) != (old.version, old.seat):
            self._selections, self._page = [], 0
            self._read = min(self._read, len(view.log))  # a new game has a shorter log
            self._announce()
        return self.place.tools(bool(self._selections)), tag("div.room", self._body())

    def do_go_on(self) -> None:
        self._read = len(self.sitting.view.log)
        self._announce()

    def do_undo(self) -> None:
        """Only a move that has been begun: one that is made has been seen on other devices."""
        del self._selections[-1:]
        self._announce()

    def _play(self, move: Move) -> None:
        self.place.play(move, self.sitting.view.version)

    def _sitting(self) -> Sitting:
        match: Match = self.place.match()
        view, my_move = match.view(self.place.seat()), self.place.may_move()
        laid = bool(view.log) and isinstance(view.log[-1].move, Lay | Keep)
        view = view._replace(settings=self.place.settings())
        scored = not self.place.is_projector
        return Sitting(view, laid and not my_move, apart=True, my_move=my_move, scored=scored)

    def _verdict(self) -> Verdict | None:
        """A call-out stays until Next is tapped. On the projector, until the next move."""
        log = self.sitting.view.log
        unread = log[-1:] if self.place.is_projector else log[max(self._read, 0) :]
        return next((played.verdict for played in reversed(unread) if played.verdict), None)

    def _body(self) -> Child:
        if self._help:
            return help.help_dialog()
        if self.sitting.scene == "ending":
            return ending.ending(self.sitting, self._page, self.place.play_again())
        return public.laid_out(self.sitting, self._panel())

    def _panel(self) -> Panel:
        sitting = self.sitting
        if verdict := self._verdict():
            panel = public.verdict(sitting, verdict)
            return panel._replace(buttons=None) if self.place.is_projector else panel
        if sitting.scene == "choose":
            return choices.choose(sitting, self._selection)
        return public.watch(sitting)._replace(hand=choices.hand(sitting))
