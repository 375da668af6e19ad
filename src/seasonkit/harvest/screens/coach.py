"""The coach on the board: hints, the meter, and the look back at a game. All of it is slow work."""

from functools import partial
from importlib.util import find_spec
from typing import Any

from seasonkit.core.i18n import N_, _, percent
from seasonkit.core.screens.html import Html, tag
from seasonkit.core.screens.screen import Host
from seasonkit.core.screens.slow import Slow
from seasonkit.harvest import strategies
from seasonkit.harvest.game import Game
from seasonkit.harvest.match.match import SeatView
from seasonkit.harvest.position import Move, Position
from seasonkit.harvest.screens.dialogs import back_button

HAS_COACH = bool(find_spec("numpy"))
CAN_REVIEW = all(map(find_spec, ("pandas", "matplotlib")))
TURNS_A_PIECE = 8  # of a review, between two drawings of its progress

_ASSUMES = {
    "best": N_("if we play perfectly"),
    "coach": N_("if we follow the hints"),
    "together": N_("if we finish one garden at a time"),
}
Rows = list[tuple[Any, ...]]


def advice(position: Position, roll: str, picks: int) -> Move:
    from seasonkit.harvest.odds.coach.advice import advise_with

    if position.planting:
        return strategies.together(position, position.moves(roll))
    return advise_with(position, roll, picks)


def chance_now(position: Position, roll: str | None, picks: int | None) -> tuple[float, str, bool]:
    from seasonkit.harvest.odds.coach.advice import outlook

    chance, play, exact = outlook(position, roll, picks)
    return float(chance), play, exact


def meter(slow: Slow[tuple[float, str, bool]], game: Game) -> Html:
    """While the new figure is on its way, the bar stays where it was and no number is shown."""
    found = slow.get(game.position, game.roll, game.to_do.picks if game.to_do else None)
    chance, play, exact = slow.last or (0.0, "coach", False)
    # Rounding must not promise a win, or rule one out, while the game is still on.
    figure = percent(min(max(chance, 0.01), 0.99))
    if not 0.01 <= chance <= 0.99:
        figure = f"{'<' if chance < 0.01 else '>'} {figure}"
    elif not exact:
        figure = _("about {percent}").format(percent=figure)
    return tag(
        "p.meter",
        tag("span", _("Chance to beat Winter")),
        tag("span.gauge", tag("span", style=f"width:{chance:.1%}")),
        tag("b", figure if found else "…"),
        tag("span.sk-small", _(_ASSUMES[play])),
    )


class Review:
    """“Luck or choices?”, worked out a piece at a time so that its progress can be shown."""

    def __init__(self, host: Host, view: SeatView) -> None:
        self._host, self._game, self._helping = host, view.game, view.settings.helping
        self._rows: Rows = []
        self._turns: int | None = None
        self._working = False
        self.chart = Slow(host, _chart)

    @property
    def wants_more(self) -> bool:
        return not self._working and len(self._rows) != self._turns

    def more(self) -> None:
        if self.wants_more:
            self._working = True
            job = partial(_piece, self._game, self._helping, len(self._rows))
            self._host.work(job, self._add)

    def draw(self) -> Html:
        if len(self._rows) == self._turns:
            body = self.chart.get(tuple(self._rows)) or self.chart.note()
        else:
            bar = tag("progress", value=len(self._rows), max=self._turns or 1)
            body = tag("label.sk-moment", _("Looking back at each turn…"), bar)
        return tag("div.sk-dialog.review", body, tag("div.sk-buttons", back_button()))

    def _add(self, piece: tuple[Rows, int]) -> None:
        self._rows, self._turns, self._working = self._rows + piece[0], piece[1], False


def _piece(game: Game, helping: bool, first: int) -> tuple[Rows, int]:
    from seasonkit.harvest.odds.coach import hindsight

    return hindsight.review_rows(game, helping, first, TURNS_A_PIECE), hindsight.turn_count(game)


def _chart(rows: Rows) -> Html:
    from seasonkit.harvest.charts.chances import chance_by_turn
    from seasonkit.harvest.odds.coach.hindsight import review_table

    return Html(chance_by_turn(review_table(list(rows))).img())
