"""What one player may see. A computer or a function is given this and never the game."""

from typing import NamedTuple

from seasonkit.cards.game import Game, Phase
from seasonkit.cards.moves import Pair


class View(NamedTuple):
    """No other hand, no order of the pile, and no months but those that a call-out has shown.

    seat: the player's own, from 0.
    hand: its cards, by name. `kinds` says whether each is a "season", "fruit" or "vegetable".
    hand_sizes: how many cards each seat holds.
    pairs: those on the table, each with `.owner`, `.cards`, `.month` and `.proven`.
    phase: "start" (call out, or ask), "ask", "give" or "lay".
    month: this turn's market month, or None.
    asked_for: the kind that must be given, in the "give" phase.
    shown: the months of each card that a call-out has revealed.
    """

    seat: int
    hand: tuple[str, ...]
    hand_sizes: tuple[int, ...]
    pairs: tuple[Pair, ...]
    phase: Phase
    month: int | None
    asked_for: str | None
    shown: dict[str, frozenset[int]]
    kinds: dict[str, str]

    def __repr__(self) -> str:
        pairs = f"{len(self.pairs)} pair{'s' * (len(self.pairs) != 1)} on the table"
        return f"<View of seat {self.seat}: phase={self.phase!r}, hand={self.hand}, {pairs}>"

    def _repr_html_(self) -> str:
        from seasonkit.cards.display import view_picture

        return view_picture(self)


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
        {name: game.cards[name].kind for name in game.hands[seat]},
    )
