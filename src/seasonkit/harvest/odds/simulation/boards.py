"""Thousands of tables that take each roll side by side. Read sets.py first.

What a face does comes from `Rules.effects`, and where a strategy looks from `garden_order`.
harvest/game.py plays the same turn readably, and the tests compare the two game by game.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, zip_longest
from operator import and_, or_

import numpy as np

from seasonkit.harvest.faces import ANY, CROPS
from seasonkit.harvest.odds import dice
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.simulation import sets
from seasonkit.harvest.odds.simulation.sets import Games, Number
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.strategies import garden_order

FEW = 2000  # tables; fewer are no quicker, since Python's own work then takes the time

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
        self._owners = [rules.owner(garden) for garden in range(rules.gardens)]
        self.most_picks = max(face.picks for face in self._die)
        self._there: Rows = []  # where each row has a vegetable
        self._growing: list[Games] = []  # and where each garden has
        self._turns_taken: list[Games] = []  # during this word; adding them at once is quicker
        self._picks_made: list[Games] = []

    def play_a_word(self, dice_streams: Array, choice_streams: Sequence[Array] = ()) -> None:
        """Play the next eight rolls. Only "random" needs choices: a stream for each pick."""
        self._there = [[reduce(or_, row) for row in garden] for garden in self.gardens]
        self._growing = [reduce(or_, rows) for rows in self._there]
        self.playing &= reduce(or_, self._growing)
        draws = [[*dice.draw(stream), *dice.draw(stream)] for stream in choice_streams]
        for number, faces in enumerate(self._rolls(dice_streams)):
            self._play_a_roll(faces, [rows[number] for rows in draws])
        sets.add_all(self.turns, self._turns_taken)
        sets.add_all(self.picked, self._picks_made)
        self._turns_taken, self._picks_made = [], []

    @property
    def mostly_idle(self) -> bool:
        """Would putting the spare tables away save more than it costs?"""
        return self.size > FEW and self.playing.bit_count() < self.size // 4

    def keep_the_playing(self, *others: list[Games]) -> Array:
        """Put the other tables away, and renumber all sets. Gives the old places of those kept."""
        size, places = self.size, sets.places(self.playing, self.size)
        own = *chain(*self.gardens), self.winter, self.players, self.turns, self.picked
        for some in (*own, *others):
            some[:] = [
                games and sets.set_of(sets.members(games, size).take(places)) for games in some
            ]
        self.size = len(places)
        self.everyone = self.playing = (1 << len(places)) - 1
        return places

    def orders(self) -> Iterable[tuple[Sequence[int], Games]]:
        """Each order in which gardens are tried, and where."""
        if all(order == self._orders[0] for order in self._orders):
            return [(self._orders[0], self.everyone)]
        return zip(self._orders, self.players, strict=True)

    def _rolls(self, streams: Array) -> Iterator[list[Games]]:
        """For each roll of a word, where each side of the die comes up."""
        digits, sides = dice.face_digits(streams, len(self._die)), len(self._die)
        for roll in range(dice.ROLLS_A_WORD):
            showing = [self.playing]
            for digit in reversed(range(len(digits))):
                ones = int.from_bytes(digits[digit, roll].tobytes(), "little")
                showing = _split(showing[: (sides - 1 >> digit + 1) + 1], ones)
            yield showing[:sides]  # any others are a cocked die, which does nothing

    def _play_a_roll(self, showing: list[Games], draws: list[Array]) -> None:
        turn = 0
        stars, colours = [0] * self.most_picks, [0] * self.rules.crops
        weather = []
        for (picks, pieces, crop, snowflake), games in zip(self._die, showing, strict=True):
            if not picks:
                turn = turn | games if turn else games
            elif crop != ANY:
                row = CROPS.index(crop)
                colours[row] = colours[row] | games if colours[row] else games
            else:
                stars[:picks] = [star | games if star else games for star in stars[:picks]]
            if pieces:
                weather.append((pieces, snowflake, games))

        if stars:
            fitting, picked = self._pick(stars[0], colours, draws[0] if draws else None)
            turn |= fitting  # where nothing fits, the same player rolls again
            for pick in range(1, len(stars)):  # a pass gives up the rest
                _fit, picked = self._pick(stars[pick] & picked, [], draws[pick] if draws else None)
            self.playing &= reduce(or_, self._growing)

        changes = []
        for pieces, snowflake, games in weather:
            if snowflake and (helped := games & self._helpers()):
                changes += [(-pieces, helped), (pieces, games ^ helped)]
            else:
                changes.append((pieces, games))
        self._change_winter(changes)

        self._turns_taken.append(turn)
        if len(self.players) > 1:
            done = [games & turn for games in self.players]
            self.players = [games ^ done[p] | done[p - 1] for p, games in enumerate(self.players)]

    def _pick(self, star: Games, colours: list[Games], draw: Array | None) -> tuple[Games, Games]:
        """Take one vegetable where the strategy says. Gives where any fit, and where one went."""
        if draw is None:
            fitting, picked, picks = self._in_order(star, colours)
        else:
            fitting, picks = self._at_random(star, colours, draw)
            picked = fitting

        self._picks_made.append(picked)
        finished = 0
        for number, (garden, there) in enumerate(zip(self.gardens, self._there, strict=True)):
            there[:] = map(sets.take_one, garden, picks[number])
            growing = reduce(or_, there)
            finished = finished | self._growing[number] ^ growing
            self._growing[number] = growing
        self._change_winter([(self.rules.finishing, finished)])
        return fitting, picked

    def _in_order(self, star: Games, colours: list[Games]) -> tuple[Games, Games, Rows]:
        """In the first garden that fits: the colour, or on a star the most plentiful crop."""
        fits = self._growing
        if colours:
            wanted = [colour | star for colour in colours]
            fits = [reduce(or_, map(and_, rows, wanted)) for rows in self._there]
            fitting = reduce(or_, fits)
        else:
            fitting = star & reduce(or_, fits)
        chosen = [0] * len(fits)
        for order, games in self.orders():
            looking = fitting if games is self.everyone else fitting & games
            for garden in order:
                if garden == order[-1] and len(order) == len(fits):
                    here = looking  # one fits, and this is the last
                else:
                    here = looking & fits[garden]
                    looking = looking ^ here if garden != order[-1] else 0
                chosen[garden] = chosen[garden] | here if chosen[garden] else here

        counts = self.gardens[0]
        if len(chosen) > 1:  # each crop's count in the chosen garden
            counts = [
                [reduce(or_, map(and_, digit, chosen)) for digit in zip(*rows, strict=True)]
                for rows in zip(*self.gardens, strict=True)
            ]
        crops = sets.greatest(counts, star)
        if colours:
            crops = [*map(or_, crops, colours)]
        return fitting, reduce(or_, chosen), [[here & crop for crop in crops] for here in chosen]

    def _at_random(self, star: Games, colours: list[Games], draw: Array) -> tuple[Games, Rows]:
        """Every move is as likely. `draw`, from 0 to 65,535, says how far down their list to go."""
        wanted = [colour | star for colour in colours] or [star] * self.rules.crops
        # The moves are counted in pairs, then in fours, and so on up to all of them.
        counts = [[fit] for rows in self._there for fit in map(and_, rows, wanted)]
        levels = [counts]
        while len(counts) > 1:
            counts = [*map(sets.plus, counts[::2], counts[1::2]), *counts[len(counts) // 2 * 2 :]]
            levels.append(counts)
        (total,) = levels.pop()
        reach = np.multiply(draw, sets.values(total, self.size), dtype=np.uint32)
        reach >>= 16
        few = reach.astype(np.uint8)
        skip = [sets.set_of(few & 1 << digit) for digit in range(len(levels))]

        # Then each game goes down into the half that holds its move.
        places = [fitting := reduce(or_, total)]
        for counts in reversed(levels):
            digits = zip_longest(*counts[::2], fillvalue=0)
            first_half = [reduce(or_, map(and_, digit, places)) for digit in digits]
            less, within = sets.minus(skip, first_half)
            skip = [b ^ (within & (a ^ b)) for a, b in zip(skip[:-1], less, strict=False)]
            places = _split(places, fitting ^ within & fitting)
        crops = len(wanted)
        return fitting, [places[g * crops : (g + 1) * crops] for g in range(len(self.gardens))]

    def _helpers(self) -> Games:
        """Where a snowflake would take a piece off."""
        helpers = 0
        if self.rules.snowflake_helps:
            for owner, growing in zip(self._owners, self._growing, strict=True):
                helpers |= self.players[owner] ^ self.players[owner] & growing
        return helpers

    def _change_winter(self, changes: list[tuple[int, Games]]) -> None:
        """Put on or take off so many pieces in each set of games, one piece at a time."""
        while changes:
            on = off = 0
            for pieces, games in changes:
                if pieces > 0:
                    on = on | games if on else games
                elif pieces:
                    off = off | games if off else games
            if off:
                sets.take_one(self.winter, off & reduce(or_, self.winter))
            if on := on & self.playing:
                sets.add_one(self.winter, on)
                self.playing ^= sets.equal(self.winter, self.rules.winter_pieces, on)
            changes = [(n - 1 if n > 0 else n + 1, games) for n, games in changes if abs(n) > 1]


def _split(parts: list[Games], some: Games) -> list[Games]:
    """Each set in two: those of it that are not among `some`, and then those that are."""
    halves: list[Games] = []
    for games in parts:
        both = games & some
        halves += games ^ both, both
    return halves
