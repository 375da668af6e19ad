"""Many whole games of a simple strategy. A finished game's table goes to the next game."""

from collections.abc import Callable
from itertools import chain

import numpy as np

from seasonkit.harvest.rules import Rules, is_data
from seasonkit.harvest.strategies import SIMPLE
from seasonkit.odds import dice
from seasonkit.odds.dice import Array
from seasonkit.odds.names import NameOrFunction
from seasonkit.odds.progress import Tick
from seasonkit.odds.simulate import sets
from seasonkit.odds.simulate.sets import Games
from seasonkit.odds.simulate.tables import Tables

TABLES = 65_536  # games in play at once: few enough to stay in the processor's cache
FEW = 1000  # with fewer than this, putting spare tables away saves nothing


def supports(strategy: NameOrFunction, rules: Rules) -> bool:
    """Any die and any rows. What is left goes to one_by_one.py."""
    return isinstance(strategy, str) and strategy in SIMPLE and is_data(rules)


def play(strategy: str, rules: Rules, seed: int, tick: Tick, results: Array) -> None:
    """Fill three rows of zeros with each game's vegetables picked, vegetables planted and turns."""
    picked, planted, turns = results
    hall = _Hall(rules, strategy, min(TABLES, len(turns)), seed)
    planted[:] = 0 if rules.planting else rules.vegetables
    waiting = range(len(turns))
    free, places = hall.everyone, np.arange(hall.size)
    while hall.playing or waiting:
        if waiting and free:
            places = places[: len(waiting)]
            hall.seat(waiting[: len(places)], free & (2 << int(places[-1])) - 1, places)
            waiting = waiting[len(places) :]
        elif not waiting and hall.playing.bit_count() < hall.size // 3 > FEW:
            hall.keep(sets.places(hall.playing, hall.size))

        began = hall.playing
        hall.play_a_word(hall.streams[0], hall.streams[1:])
        free = began ^ hall.playing
        if sown := free & hall.planting:
            places = sets.places(sown, hall.size)
            planted[hall.games[places]] = sets.values(hall.picked, hall.size)[places]
            hall.begin_the_harvest(sown, places)
            free ^= sown
        places = sets.places(free, hall.size)
        games = hall.games[places]
        picked[games] = sets.values(hall.picked, hall.size)[places]
        turns[games] = sets.values(hall.turns, hall.size)[places]
        tick(len(games))


class _Hall(Tables):
    """Tables, with the game that is at each and its streams of dice."""

    def __init__(self, rules: Rules, strategy: str, size: int, seed: int) -> None:
        super().__init__(rules, strategy, size)
        self.planting: Games = 0
        self.games = np.zeros(size, np.intp)
        uses = [""]
        if strategy == "random":
            uses += [" choices", *(f" choices {pick}" for pick in range(2, self.most_picks + 1))]
        self.streams = [np.zeros(size, np.uint64) for _use in uses]
        self._keys = {
            race: [dice.key(seed, race + use) for use in uses] for race in ("planting", "harvest")
        }

    def keep(self, places: Array) -> Callable[[Games], Games]:
        renumbered = super().keep(places)
        self.planting, self.games = renumbered(self.planting), self.games[places]
        self.streams = [streams[places] for streams in self.streams]
        return renumbered

    def seat(self, games: range, tables: Games, places: Array) -> None:
        others = self.everyone ^ tables
        for garden in self.gardens:
            for row, full in zip(garden, self.rules.rows, strict=True):
                sets.put(row, full, tables, others)
        sets.put(self.turns, 0, tables, others)
        self.games[places] = numbers = np.arange(games.start, games.stop)
        self.planting |= tables if self.rules.planting else 0
        self._begin("planting" if self.rules.planting else "harvest", tables, places, numbers)

    def begin_the_harvest(self, tables: Games, places: Array) -> None:
        """What was planted is a full garden, less the holes."""
        others = self.everyone ^ tables
        for row, full in chain(*(zip(g, self.rules.rows, strict=True) for g in self.gardens)):
            sown, _never = sets.minus(sets.constant(full, tables), row)
            row[:] = [old & others | new & tables for old, new in zip(row, sown, strict=True)]
        self.planting ^= tables
        self._begin("harvest", tables, places, self.games[places])

    def _begin(self, race: str, tables: Games, places: Array, games: Array) -> None:
        others = self.everyone ^ tables
        sets.put(self.winter, 0, tables, others)
        sets.put(self.picked, 0, tables, others)
        self.players = [self.players[0] | tables, *(turn & others for turn in self.players[1:])]
        self.playing |= tables
        for streams, key in zip(self.streams, self._keys[race], strict=True):
            streams[places] = dice.streams(key, games)
