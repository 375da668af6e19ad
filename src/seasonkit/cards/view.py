"""What one player may see. A computer player is given this and never the game."""

from typing import NamedTuple

from seasonkit.cards.game import Game, Phase
from seasonkit.cards.moves import Pair


class View(NamedTuple):
    """No other hand, no order of the pile, and no months but those that a call-out has shown."""

    seat: int
    hand: tuple[str, ...]
    hand_sizes: tuple[int, ...]
    pairs: tuple[Pair, ...]
    phase: Phase
    month: int | None
    asked_for: str | None
    shown: dict[str, frozenset[int]]


def view_of(game: Game, seat: int) -> View:
    return View(
        seat,
        game.hands[seat],
        tuple(map(len, game.hands)),
        game.pairs,
        game.phase,
        game.month,
        game.asked.kind if game.asked else None,
        {name: game.cards[name].months for name in game.shown},
    )
