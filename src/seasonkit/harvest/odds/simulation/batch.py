"""Many whole games of a simple strategy. A finished game's table goes to the next game."""

import numpy as np

from seasonkit.core import seeds
from seasonkit.core.progress import Tick
from seasonkit.harvest.odds import dice
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.names import NameOrFunction
from seasonkit.harvest.odds.simulation import sets
from seasonkit.harvest.odds.simulation.boards import Tables
from seasonkit.harvest.odds.simulation.sets import Games
from seasonkit.harvest.rules import Rules, has_standard_turns
from seasonkit.harvest.strategies import SIMPLE

TABLES = 98_304  # games in play at once: few enough to stay in the processor's cache


def supports(strategy: NameOrFunction, rules: Rules) -> bool:
    """Any die and any rows. What is left goes to one_by_one.py."""
    return isinstance(strategy, str) and strategy in SIMPLE and has_standard_turns(rules)


def play(strategy: str, rules: Rules, seed: int, tick: Tick, results: Array) -> None:
    """Fill three rows of zeros with each game's vegetables picked, vegetables planted and turns."""
    picked, planted, turns = results
    hall = _Hall(rules, strategy, min(TABLES, len(turns)), seed)
    planted[:] = 0 if rules.planting else rules.vegetables
    waiting = range(len(turns))

    def record(tables: Games) -> Array:
        places = sets.places(tables, hall.size)
        games = hall.games.take(places)
        picked[games] = sets.values(hall.picked, hall.size).take(places)
        turns[games] = sets.values(hall.turns, hall.size).take(places)
        return places

    hall.seat(waiting[: hall.size], hall.everyone, np.arange(hall.size))
    waiting = waiting[hall.size :]
    while began := hall.playing:
        hall.play_a_word(hall.streams[0], hall.streams[1:])
        if sown := (began ^ hall.playing) & hall.planting:
            places = sets.places(sown, hall.size)
            planted[hall.games.take(places)] = sets.values(hall.picked, hall.size).take(places)
            hall.begin_the_harvest(sown, places)
        tick((began ^ hall.playing).bit_count())

        free = hall.everyone ^ hall.playing
        if waiting and free:
            places = record(free)[: len(waiting)]
            hall.seat(waiting[: len(places)], free & (2 << int(places[-1])) - 1, places)
            waiting = waiting[len(places) :]
        elif not hall.playing:
            record(free)
        elif hall.mostly_idle:
            record(free)
            hall.shrink()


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
            race: [seeds.key(seed, race + use) for use in uses] for race in ("planting", "harvest")
        }

    def shrink(self) -> None:
        planting = [self.planting]
        places = self.keep_the_playing(planting)
        self.planting, self.games = planting[0], self.games.take(places)
        self.streams = [streams.take(places) for streams in self.streams]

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
        for garden in self.gardens:
            for holes, full in zip(garden, self.rules.rows, strict=True):
                sets.take_from(full, holes, tables)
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
