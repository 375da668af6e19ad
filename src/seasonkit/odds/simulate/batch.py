"""Games of the simple strategies, tens of thousands side by side."""

import numpy as np

from seasonkit.harvest.rules import Rules
from seasonkit.odds import dice
from seasonkit.odds.dice import Array
from seasonkit.odds.progress import Tick
from seasonkit.odds.simulate.packed import Packing, flag, lowest_bit, merge

TABLES = 65_536  # games in play at once: few enough to stay in the processor's cache
NO_FACE = 7  # beyond the last face of any die, so nothing happens
ENDLESS = 2**62  # Winter pieces; no game is long enough to tell more from so many


def play(strategy: str, rules: Rules, seed: int, tick: Tick, results: Array) -> None:
    """Fill three rows of zeros with each game's vegetables picked, vegetables planted and turns."""
    picked, planted, turns = results
    packing = Packing(rules)
    gardens = np.full((rules.gardens, len(turns)), packing.full)
    phases = ("planting", "harvest") if rules.planting else ("harvest",)
    planted[:] = rules.vegetables
    for phase in phases:
        race = Race(packing, strategy, seed, phase)
        race.run(gardens, turns, lambda games: tick(games / len(phases)))
        if phase == "planting":
            np.subtract(packing.full, gardens, out=gardens)
            planted[:] = packing.count(gardens)
    np.subtract(planted, packing.count(gardens), out=picked)


class Race:
    """One planting or harvest, in many games.

    Each game in play has a table, which is an entry in each of the rows `gardens`, `winter`,
    `player`, `turns` and `streams`. A finished game's table goes to the next game, so that the rows
    stay long, and NumPy does much for each line of Python.
    """

    def __init__(self, packing: Packing, strategy: str, seed: int, phase: str) -> None:
        self.packing, self.rules, self.strategy = packing, packing.rules, strategy
        purposes = [phase, f"{phase} choices"] if strategy == "random" else [phase]
        self.keys = [dice.key(seed, purpose) for purpose in purposes]
        self.pieces = min(self.rules.winter_pieces, ENDLESS)

    def run(self, gardens: Array, turns: Array, tick: Tick) -> None:
        """Play every game to its end, picking from `gardens` and adding to `turns`."""
        started = min(TABLES, len(turns))
        games: Array = np.arange(started)  # the game at each table
        self.gardens = gardens[:, :started].copy()
        self.winter: Array = np.zeros(started, np.min_scalar_type(self.pieces))
        self.player: Array = np.ones(started, np.uint8)
        self.turns = turns[:started].copy()
        self.streams = np.array([dice.streams(key, range(started)) for key in self.keys])

        while len(games):
            playing = self._play_a_word()
            free = np.flatnonzero(~playing)
            finished = games.take(free)
            for result, row in zip((*gardens, turns), (*self.gardens, self.turns), strict=True):
                result[finished] = row.take(free)
            tick(len(finished))

            free = free[: len(turns) - started]
            fresh = range(started, started + len(free))
            games[free] = np.arange(fresh.start, fresh.stop)
            for row, start in zip((*self.gardens, self.turns), (*gardens, turns), strict=True):
                row[free] = start[fresh.start : fresh.stop]
            for row, key in zip(self.streams, self.keys, strict=True):
                row[free] = dice.streams(key, fresh)
            self.winter[free], self.player[free] = 0, 1
            started = fresh.stop

            if len(fresh) < len(finished):  # nobody is waiting, so put the spare tables away
                playing[free] = True
                kept = np.flatnonzero(playing)
                games = games.take(kept)
                self._keep(kept)

    def _keep(self, tables: Array) -> None:
        rows = self.gardens, self.winter, self.player, self.turns, self.streams
        self.gardens, self.winter, self.player, self.turns, self.streams = (
            row.take(tables, axis=-1) for row in rows
        )

    def _first(self, fitting: Array) -> Array:
        """Of the gardens that fit, the one that "together" works on."""
        return lowest_bit(fitting)

    def _play_a_word(self) -> Array:
        """Play the next eight rolls at every table, and say which games go on."""
        packing, rules, winter, player = self.packing, self.rules, self.winter, self.player
        faces = dice.face(dice.draw(self.streams[0], "<u1"), len(rules.die))
        draws = [*faces]  # only the random strategy looks at these
        if self.strategy == "random":
            draws = [*dice.draw(self.streams[1], "<u2"), *dice.draw(self.streams[1], "<u2")]
        turns = np.zeros_like(player)
        done = packing.where(self.gardens == 0)
        all_done = 2**rules.gardens - 1

        for face, draw in zip(faces, draws, strict=True):
            face |= flag((done == all_done) | (winter == self.pieces)) * NO_FACE
            snowflake = face == rules.crops + 1
            mine = player * packing.first_players if rules.seats < rules.gardens else player
            helps = snowflake & (done & mine != 0) if rules.snowflake_helps else False
            fits, finished = self._pick(packing.wanted(face), mine, draw)
            done |= finished

            winter += flag(snowflake ^ helps)
            off = helps | (finished != 0) if rules.finish_bonus else helps
            winter -= flag((winter != 0) & off)

            turn = flag(snowflake | fits)  # or else the same player rolls again
            turns += turn
            player += player * turn
            player -= flag(player == 2**rules.seats) * (2**rules.seats - 1)

        self.turns += turns
        playing: Array = (done != all_done) & (winter != self.pieces)
        return playing

    def _pick(self, wanted: Array, mine: Array, draw: Array) -> tuple[Array, Array]:
        """Take one vegetable where the strategy says. Did any fit, and which garden is finished?"""
        packing = self.packing
        fits = self.gardens & wanted
        if self.strategy == "random":
            fitting = merge(fits)
            chosen, skip = packing.at_random(fits, draw)
        else:
            fitting = packing.where(fits != 0)
            if self.strategy == "own_first":
                chosen = packing.own_first(fitting, self.player)
            elif self.strategy == "alone":
                chosen = lowest_bit(fitting & mine)
            else:
                chosen = self._first(fitting)

        here = flag(packing.garden_bits == chosen).astype(packing.dtype, copy=False)
        garden = merge(np.multiply(self.gardens, here, out=fits))
        if self.strategy == "random":
            vegetable = packing.after_skipping(garden & wanted, skip)
            chosen *= flag(vegetable != 0)
        else:
            vegetable = packing.most_plentiful(garden & wanted)
        here *= vegetable
        self.gardens -= here
        chosen *= flag(garden == vegetable)
        return fitting != 0, chosen
