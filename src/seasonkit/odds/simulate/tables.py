"""Thousands of tables that take each roll side by side. Read sets.py first.

What a face does comes from `Rules.effects`, and where a strategy looks from `garden_order`.
harvest/game.py plays the same turn readably, and the tests compare the two game by game.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from operator import and_

import numpy as np

from seasonkit.harvest.faces import ANY, CROPS, Effect
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.strategies import garden_order
from seasonkit.odds import dice
from seasonkit.odds.dice import Array
from seasonkit.odds.simulate import sets
from seasonkit.odds.simulate.sets import Games, Number, union, without

Rows = list[list[Games]]  # a set for each crop of each garden


class Tables:
    """One race at each of `size` tables. They start with empty gardens, and nobody playing."""

    def __init__(self, rules: Rules, strategy: str, size: int) -> None:
        self.rules, self.strategy, self.size = rules, strategy, size
        self.everyone = (1 << size) - 1
        self.playing: Games = 0
        self.gardens = [
            [[0] * row.bit_length() for row in rules.rows] for _garden in range(rules.gardens)
        ]
        self.winter: Number = [0]
        self.players: list[Games] = [0] * rules.seats  # where it is each player's turn
        self.turns: Number = []
        self.picked: Number = []
        self._die = rules.die_effects
        self._orders = [garden_order(strategy, rules, player) for player in range(rules.seats)]
        self.most_picks = max(face.picks for face in self._die)
        self._there: Rows = []  # where each row has a vegetable
        self._growing: list[Games] = []  # and where each garden has

    def play_a_word(self, dice_streams: Array, choice_streams: Sequence[Array] = ()) -> None:
        """Play the next eight rolls. Only "random" needs choices: a stream for each pick."""
        self._there = [[union(row) for row in garden] for garden in self.gardens]
        self._growing = [union(rows) for rows in self._there]
        self.playing &= union(self._growing)
        draws = [[*dice.draw(stream), *dice.draw(stream)] for stream in choice_streams]
        for number, faces in enumerate(self._rolls(dice_streams)):
            self._play_a_roll(faces, [rows[number] for rows in draws])

    def keep(self, places: Array) -> Callable[[Games], Games]:
        """Put the other tables away. Gives the function that renumbers a set."""
        size = self.size

        def renumbered(games: Games) -> Games:
            return games and sets.set_of(sets.members(games, size).take(places))

        for number in (*chain(*self.gardens), self.winter, self.players, self.turns, self.picked):
            number[:] = map(renumbered, number)
        self.playing = renumbered(self.playing)
        self.size, self.everyone = len(places), (1 << len(places)) - 1
        return renumbered

    def orders(self) -> Iterable[tuple[Sequence[int], Games]]:
        """Each order in which gardens are tried, and where."""
        if all(order == self._orders[0] for order in self._orders):
            return [(self._orders[0], self.everyone)]
        return zip(self._orders, self.players, strict=True)

    def _rolls(self, streams: Array) -> Iterator[dict[Effect, Games]]:
        """For each roll of a word, where each face comes up."""
        faces = dice.face(dice.word(streams).view(np.uint8), len(self._die))
        digits = range(dice.face(255, len(self._die)).bit_length())
        by_digit = [np.packbits(faces & 1 << digit, bitorder="little") for digit in digits]
        for roll in range(dice.ROLLS_A_WORD):
            showing = [self.playing]
            for digit in reversed(digits):
                ones = sets.set_of(by_digit[digit] & 1 << roll)
                showing = [part for games in showing for part in _split(games, ones)]
                del showing[(len(self._die) - 1 >> digit) + 1 :]  # a cocked die does nothing
            rolled: dict[Effect, Games] = {}
            for face, games in zip(self._die, showing, strict=False):
                rolled[face] = rolled[face] | games if face in rolled else games
            yield rolled

    def _play_a_roll(self, rolled: dict[Effect, Games], draws: list[Array]) -> None:
        turn = union(games for face, games in rolled.items() if not face.picks)
        picking = self.everyone
        for pick in range(self.most_picks):
            wanted: dict[str, Games] = defaultdict(int)
            for face, games in rolled.items():
                if face.picks > pick:
                    wanted[face.crop] = union([wanted[face.crop], games])
            if pick:
                wanted[ANY] &= picking  # a pass gives up the rest
            fitting, picking = self._pick(wanted, draws[pick] if draws else None)
            if not pick:
                turn |= fitting  # where nothing fits, the same player rolls again

        self.playing &= union(self._growing)
        changes: dict[int, Games] = defaultdict(int)
        for face, games in rolled.items():
            if face.winter:
                helped = games & self._helpers() if face.snowflake else 0
                changes[face.winter] |= games ^ helped
                changes[-face.winter] |= helped
        self._change_winter(changes)

        sets.add_one(self.turns, turn)
        if len(self.players) > 1:
            done = [games & turn for games in self.players]
            self.players = [games ^ done[p] | done[p - 1] for p, games in enumerate(self.players)]

    def _pick(self, wanted: dict[str, Games], draw: Array | None) -> tuple[Games, Games]:
        """Take one vegetable where the strategy says. Gives where any fit, and where one went."""
        star, colours = wanted[ANY], [wanted[crop] for crop in CROPS[: self.rules.crops]]
        if draw is None:
            fitting, picked, picks = self._in_order(star, colours)
        else:
            fitting, picks = self._at_random(star, colours, draw)
            picked = fitting

        sets.add_one(self.picked, picked)
        finished = []
        for number, garden in enumerate(self.gardens):
            for crop, row in enumerate(garden):
                if picks[number][crop]:
                    sets.take_one(row, picks[number][crop])
                    self._there[number][crop] = union(row)
            growing = union(self._there[number])
            finished.append(self._growing[number] ^ growing)
            self._growing[number] = growing
        self._change_winter({self.rules.finishing: union(finished)})
        return fitting, picked

    def _in_order(self, star: Games, colours: list[Games]) -> tuple[Games, Games, Rows]:
        """In the first garden that fits: the colour, or on a star the most plentiful crop."""
        fits = [
            union([growing & star, *map(and_, rows, colours)])
            for growing, rows in zip(self._growing, self._there, strict=True)
        ]
        fitting = union(fits)
        chosen = [0] * len(fits)
        for order, games in self.orders():
            looking = games & fitting
            for garden in order:
                here = looking & fits[garden]
                chosen[garden] = union([chosen[garden], here])
                looking ^= here

        def in_the_chosen_garden(rows: Sequence[Number]) -> Number:
            if len(rows) == 1:
                return rows[0]
            return [union(map(and_, digit, chosen)) for digit in zip(*rows, strict=True)]

        counts = [in_the_chosen_garden(rows) for rows in zip(*self.gardens, strict=True)]
        most = sets.greatest(counts, star)
        crops = [union(pair) for pair in zip(colours, most, strict=True)]
        return fitting, union(chosen), [[here & crop for crop in crops] for here in chosen]

    def _at_random(self, star: Games, colours: list[Games], draw: Array) -> tuple[Games, Rows]:
        """Every move is as likely. `draw`, from 0 to 65,535, says how far down their list to go."""
        wanted = [union([star, colour]) for colour in colours]
        # The moves are counted in pairs, then in fours, and so on up to all of them.
        levels = [[[row & w] for rows in self._there for row, w in zip(rows, wanted, strict=True)]]
        while len(counts := levels[-1]) > 1:
            pairs = [*map(sets.plus, counts[::2], counts[1::2])]
            levels.append(pairs + counts[2 * len(pairs) :])
        (total,) = levels.pop()
        reach = sets.values(total, self.size).astype(np.uint32)
        reach *= draw
        reach >>= 16
        few = reach.astype(np.uint8)
        skip = [sets.set_of(few & 1 << digit) for digit in range(len(levels))]

        # Then each game goes down into the half that holds its move.
        places = [fitting := union(total)]
        for counts in reversed(levels):
            firsts = [count + [0] * (len(skip) - len(count)) for count in counts[::2]]
            halves = [*zip(*firsts, strict=False)]
            ahead = [union(map(and_, digit, places)) for digit in halves]
            less, within = sets.minus(skip, ahead)
            skip = [b ^ (within & (a ^ b)) for a, b in zip(skip[:-1], less, strict=False)]
            places = [part for games in places for part in _split(games, within)[::-1]]
        crops = len(colours)
        return fitting, [places[g * crops : (g + 1) * crops] for g in range(len(self.gardens))]

    def _helpers(self) -> Games:
        """Where a snowflake would take a piece off."""
        if not self.rules.snowflake_helps:
            return 0
        return union(
            without(self.players[self.rules.owner(garden)], growing)
            for garden, growing in enumerate(self._growing)
        )

    def _change_winter(self, changes: dict[int, Games]) -> None:
        """Put on or take off so many pieces in each set of games, one piece at a time."""
        for piece in range(max(map(abs, changes), default=0)):
            if off := union(games for change, games in changes.items() if -change > piece):
                sets.take_one(self.winter, off & union(self.winter))
            if on := union(games for change, games in changes.items() if change > piece):
                on &= self.playing
                sets.add_one(self.winter, on)
                self.playing ^= sets.equal(self.winter, self.rules.winter_pieces, on)


def _split(games: Games, some: Games) -> tuple[Games, Games]:
    """Those that are not among `some`, and those that are."""
    both = games & some
    return games ^ both, both
