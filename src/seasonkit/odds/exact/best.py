"""Best play: every choice on every board, solved. Only small games allow it."""

from itertools import product

import numpy as np

from seasonkit.harvest.position import Move, Position
from seasonkit.harvest.rules import Rules
from seasonkit.odds.dice import Array
from seasonkit.odds.exact import waiting
from seasonkit.odds.exact.plans import Crop, Solution, any_garden

TIE = 1e-12  # chances this close are equal, so rounding cannot change the pick between computers


class Best(Solution):
    """A strategy: whichever pick gives the highest chance to win; of equals, the first."""

    def __init__(self, rules: Rules) -> None:
        columns = list(product(range(rules.per_crop + 1), repeat=rules.gardens))
        super().__init__([Crop(columns, any_garden)] * rules.crops, rules)

    def __call__(self, position: Position, moves: list[Move]) -> Move:
        chances = [self.chance(position.after(move)) for move in moves]
        return next(m for m, c in zip(moves, chances, strict=True) if c >= max(chances) - TIE)

    def shares(self, counts: Array) -> Array:
        """The same choices on many boards at once, as shares.py describes."""
        rules = self.rules
        gardens, crops, boards = counts.shape
        units = (rules.per_crop + 1) ** np.arange(crops * gardens)[::-1].reshape(crops, gardens).T
        board = (counts * units[..., None]).sum((0, 1))
        finishing = (counts.sum(1, keepdims=True) == 1) & rules.finish_bonus
        rows = 2 * self.rank.take(board - units[..., None], mode="clip") + finishing
        chances = self.values[rows]
        chances[counts == 0] = -1

        on_its_colour = _first_best(chances)
        on_star = _first_best(chances.reshape(-1, boards, waiting.spots(rules)))
        share: Array = on_its_colour + on_star.reshape(chances.shape)
        return share.reshape(*counts.shape, rules.seats, rules.winter_pieces)


def _first_best(chances: Array) -> Array:
    """1 for the chosen pick along the first axis, and 0 for the rest."""
    good = chances >= np.maximum(chances.max(0) - TIE, -TIE)
    first: Array = good & (good.cumsum(0, np.uint8) == 1)
    return first.view(np.uint8)
