"""Turns taps on a hand into moves, whether the table is on one device or on several."""

from typing import Any

from seasonkit.cards.moves import Ask, CallOut, Give, Keep, Lay, Move
from seasonkit.cards.screens import ending, public
from seasonkit.cards.screens.choices import Selection
from seasonkit.cards.screens.faces import SPRITES
from seasonkit.cards.screens.public import Panel
from seasonkit.cards.screens.sitting import Sitting
from seasonkit.core.i18n import _
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.styles import styles

SHEETS = [f"cards/screens/{part}.css" for part in ("faces", "table", "ending", "dialogs", "phone")]


class HandScreen(Screen):
    css = styles(*SHEETS, sprites=SPRITES)
    look = "sk-game sk-cards"
    picture = "card-back"
    sitting: Sitting  # as last drawn, and so what taps are made on

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._selections: list[Selection] = []
        self._page = 0

    def spoken_name(self) -> str:
        return _("Season card game")

    def _play(self, move: Move) -> None:
        raise NotImplementedError

    def _panel(self) -> Panel:
        raise NotImplementedError

    def do_opponent(self, seat: int) -> None:
        self._select(opponent=seat)

    def do_ask(self, seat: int, kind: str) -> None:
        self._play(Ask(seat, kind))

    def do_give(self, place: int) -> None:
        self._play(Give(self._card(place)))

    def do_pick(self, place: int) -> None:
        """A second tap puts a card back, and a third card takes the second one's place."""
        self._card(place)
        picked = self._selection.picked
        others = tuple(other for other in picked if other != place)
        self._selections.append(
            Selection(picked=others if place in picked else (*picked[:1], place))
        )

    def do_lay(self) -> None:
        self._play(Lay(*map(self._card, self._selection.picked)))

    def do_keep(self) -> None:
        self._play(Keep())

    def do_call_out(self) -> None:
        self._select(calling=True)

    def do_pair(self, number: int) -> None:
        self._select(pair=number)

    def do_stay(self, side: int) -> None:
        assert self._selection.pair is not None
        self._select(keep=self.sitting.view.pairs[self._selection.pair].cards[side])

    def do_correct(self, place: int) -> None:
        assert self._selection.pair is not None and self._selection.keep
        self._play(CallOut(self._selection.pair, self._selection.keep, self._card(place)))

    def do_page(self, number: int) -> None:
        self._page = min(max(number, 0), len(ending.pages(self.sitting)) - 1)
        self._announce()

    @property
    def _selection(self) -> Selection:
        return self._selections[-1] if self._selections else Selection()

    def _select(self, **more: Any) -> None:
        self._selections.append(self._selection._replace(**more))
        self._announce()

    def _card(self, place: int) -> str:
        return self.sitting.view.hand[place]

    def _announce(self) -> None:
        """Always say something, or the last player's cards would linger in the live region."""
        if self.sitting.scene == "ending":
            self.host.say(ending.headline(self.sitting, self._page))
        else:
            self.host.say(public.announcement(self.sitting, self._panel()))
