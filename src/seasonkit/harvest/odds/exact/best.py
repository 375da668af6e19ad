"""Best play: every choice on every board, solved. Only small games allow it."""

from functools import partial
from itertools import product

import numpy as np

from seasonkit.harvest.faces import NOTHING, Effect
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.exact import idle_turns
from seasonkit.harvest.odds.exact.plans import Crop, Solution, any_garden, columns_of
from seasonkit.harvest.odds.starts import start_of
from seasonkit.harvest.position import Move, Position
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.strategies import Strategy

TIE = 1e-12  # chances this close are equal, so rounding cannot change the pick between computers


class Best(Solution):
    """A strategy: whichever pick gives the highest chance to win; of equals, the first."""

    def __init__(self, rules: Rules | Position) -> None:
        start = start_of(rules)
        self._fullest = columns_of(start)
        crops = {
            column: Crop(list(product(*(range(count + 1) for count in column))), any_garden)
            for column in set(self._fullest)
        }
        super().__init__([crops[column] for column in self._fullest], start.rules)

    def __call__(self, position: Position, moves: list[Move], rest: Effect = NOTHING) -> Move:
        chances = [self.chance(position.after_pick(move), rest) for move in moves]
        return next(m for m, c in zip(moves, chances, strict=True) if c >= max(chances) - TIE)

    def knowing(self, rest: Effect) -> Strategy:
        """For a pick that is not all of its turn. No other strategy looks so far."""
        return partial(self, rest=rest)

    def shares(self, counts: Array) -> tuple[Array, dict[Effect, Array]]:
        """The same choices on many boards at once, as shares.py describes."""
        rules = self.rules
        gardens, crops, boards = counts.shape
        sizes = np.ravel(self._fullest) + 1
        units = (sizes[::-1].cumprod()[::-1] // sizes).reshape(crops, gardens).T
        board = (counts * units[..., None]).sum((0, 1))
        finishing = counts.sum(1, keepdims=True) == 1
        rows = 2 * self.rank.take(board - units[..., None], mode="clip") + finishing
        shape = *counts.shape, rules.seats, rules.winter_pieces

        on_star = {}
        for rest, values in self.values.items():
            chances = values[rows]
            chances[counts == 0] = -1
            every_pick = chances.reshape(-1, boards, idle_turns.spots(rules))
            on_star[rest] = _first_best(every_pick).reshape(shape)
            if rest == NOTHING:
                on_colour = _first_best(chances).reshape(shape)
        return on_colour, on_star


def _first_best(chances: Array) -> Array:
    """1 for the chosen pick along the first axis, and 0 for the rest."""
    good = chances >= np.maximum(chances.max(0) - TIE, -TIE)
    first: Array = good & (good.cumsum(0, np.uint8) == 1)
    return first.view(np.uint8)
