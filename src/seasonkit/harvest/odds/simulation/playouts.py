"""Games played out from positions in the middle of a harvest, all side by side."""

from collections.abc import Iterable, Sequence

import numpy as np

from seasonkit.core import seeds
from seasonkit.harvest.odds import dice
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.simulation import sets
from seasonkit.harvest.odds.simulation.boards import Tables
from seasonkit.harvest.odds.simulation.sets import Games, Number
from seasonkit.harvest.position import Position


class Playouts(Tables):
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
        super().__init__(positions[0].rules, strategy, games * len(positions))
        self.games = games
        blocks = [(1 << games) - 1 << games * number for number in range(len(positions))]

        def where(truths: Iterable[object]) -> Games:
            return sets.union(block for block, true in zip(blocks, truths, strict=True) if true)

        def number(values: list[int]) -> Number:
            digits = range(max(*values, 1).bit_length())
            return [where(value >> digit & 1 for value in values) for digit in digits]

        self.gardens = [
            [number([p.gardens[garden][crop] for p in positions]) for crop in range(len(rows))]
            for garden, rows in enumerate(self.gardens)
        ]
        for rows in zip(*self.gardens, strict=True):  # a crop's rows need the same digits
            for row in rows:
                row += [0] * (max(map(len, rows)) - len(row))
        self.winter = number([p.winter for p in positions])
        self.players = [where(p.player == n for p in positions) for n in range(self.rules.seats)]
        self.playing = where(not p.over for p in positions)
        self._ways = list(dict.fromkeys(map(tuple, orders)))
        self._following = [where(tuple(order) == way for order in orders) for way in self._ways]

    def orders(self) -> Iterable[tuple[Sequence[int], Games]]:
        if self.strategy != "together":
            return super().orders()
        return zip(self._ways, self._following, strict=True)

    def wins(self) -> Array:
        """Play to the end. A row for each position says which of its games were won."""
        streams = dice.streams(seeds.key(0, "harvest"), np.arange(self.games))
        streams = np.tile(streams, self.size // self.games)
        won, games = np.zeros(self.size, bool), np.arange(self.size)
        while True:
            self.play_a_word(streams)
            if self.mostly_idle or not self.playing:
                left = sets.union(ones for garden in self.gardens for row in garden for ones in row)
                won[games] = sets.members(left, self.size) == 0
                if not self.playing:
                    return won.reshape(-1, self.games)
                places = self.keep_the_playing(self._following)
                games, streams = games.take(places), streams.take(places)
