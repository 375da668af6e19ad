"""Games played out from positions in the middle of a harvest, all side by side."""

from collections.abc import Sequence
from dataclasses import replace
from operator import lshift

import numpy as np

from seasonkit.harvest.position import Position
from seasonkit.odds import dice
from seasonkit.odds.dice import Array
from seasonkit.odds.simulate.batch import ENDLESS, Race
from seasonkit.odds.simulate.packed import Packing


class Playouts(Race):
    """`games` games from each of some positions of one game. Every position gets the same dice.

    `orders` lists, for each position, the gardens as "together" is to finish them.
    """

    def __init__(
        self,
        positions: Sequence[Position],
        orders: Sequence[Sequence[int]],
        strategy: str,
        games: int,
    ) -> None:
        # Only what is left has to be packed, however big the game was.
        rules = positions[0].rules
        spare = max(0, positions[0].winter - ENDLESS // 2)
        longest_row = max(max(map(max, position.gardens)) for position in positions) or 1
        rules = replace(rules, per_crop=longest_row, winter_pieces=rules.winter_pieces - spare)
        super().__init__(Packing(rules), strategy, 0, "harvest")

        def row(values: Sequence[object], dtype: np.dtype | type) -> Array:
            return np.repeat(np.array(values, dtype).T, games, axis=-1)

        shifts = self.packing.shifts
        boards = [[sum(map(lshift, garden, shifts)) for garden in p.gardens] for p in positions]
        self.games = games
        self.gardens = row(boards, self.packing.dtype)
        self.winter = row([p.winter - spare for p in positions], np.min_scalar_type(self.pieces))
        self.player = row([1 << p.player for p in positions], np.uint8)
        self.order = row([_first_of_each_set(order) for order in orders], np.uint64)
        self.turns = np.zeros(len(self.player), np.uint8)  # not wanted, but a race counts them
        self.streams = np.tile(dice.streams(self.keys[0], range(games)), (1, len(positions)))

    def wins(self) -> Array:
        """Play to the end. A row for each position says which of its games were won."""
        won = np.zeros(len(self.player), bool)
        games: Array = np.arange(len(won))
        while len(games):
            kept = np.flatnonzero(self._play_a_word())
            won[games] = ~self.gardens.any(0)
            games, self.order = games.take(kept), self.order.take(kept)
            self._keep(kept)
        return won.reshape(-1, self.games)

    def _first(self, fitting: Array) -> Array:
        first: Array = (self.order >> (fitting << 2)).astype(np.uint8)
        first &= 15
        return first


def _first_of_each_set(order: Sequence[int]) -> int:
    """A look-up table in one number: four bits for each set of gardens, naming its first."""
    bits = [1 << garden for garden in order]
    return sum(next((bit for bit in bits if bit & some), 0) << 4 * some for some in range(16))
