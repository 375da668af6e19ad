"""One race against the season, for many games side by side."""

from operator import lshift
from typing import NamedTuple

import numpy as np

from seasonkit.harvest.position import Position
from seasonkit.harvest.rules import Rules
from seasonkit.odds import dice
from seasonkit.odds.dice import Array
from seasonkit.odds.packed import Packing, flag
from seasonkit.odds.progress import Tick

TABLES = 65_536  # games in play at once: few enough to stay in the processor's cache


class Tables(NamedTuple):
    """Games in play. Each is an entry in every one of these rows."""

    gardens: Array
    winter: Array
    player: Array  # as a bit: 1, 2, 4 or 8
    turns: Array
    dice: Array  # the place in the game's stream
    luck: Array  # the same, for the choices of the random strategy


def play(strategy: str, rules: Rules, seed: int, games: range, tick: Tick) -> Array:
    """Three rows: each game's vegetables picked, vegetables planted and turns."""
    packing = Packing(rules)
    phases = ("planting", "harvest") if rules.planting else ("harvest",)
    gardens = np.full((rules.gardens, len(games)), packing.full, packing.dtype)
    results = picked, planted, turns = np.zeros((3, len(games)), np.int64)
    planted += rules.vegetables
    for phase in phases:
        rolls = dice.streams(seed, phase, games)
        luck = dice.streams(seed, f"{phase} choices", games) if strategy == "random" else rolls
        winter = np.zeros(len(games), np.min_scalar_type(min(rules.winter_pieces, 2**63)))
        start = Tables(gardens, winter, np.ones(len(games), np.uint8), turns, rolls, luck)
        race(packing, strategy, start, lambda done: tick(done / len(phases)))
        if phase == "planting":
            gardens = packing.full - gardens
            planted[:] = packing.count(gardens)
    picked += planted - packing.count(gardens).astype(np.int64)
    return results


def win_rate_from(position: Position, games: int) -> float:
    """How often `together` wins from here, on dice that are always the same."""
    packing = Packing(position.rules)
    packed = [[sum(map(lshift, garden, packing.shifts))] for garden in position.gardens]
    gardens = np.repeat(np.array(packed, packing.dtype), games, axis=1)
    rolls = dice.streams(0, "outlook", range(games))
    race(
        packing,
        "together",
        Tables(
            gardens,
            np.full(games, position.winter),
            np.full(games, 1 << position.player, np.uint8),
            np.zeros(games, int),
            rolls,
            rolls,
        ),
        lambda _done: None,
    )
    return float(np.mean(packing.count(gardens) == 0))


def race(packing: Packing, strategy: str, games: Tables, tick: Tick) -> None:
    """Play `games` to the end, leaving in it their gardens and turns."""
    total = len(games.turns)
    started = min(TABLES, total)
    seated = np.arange(started)  # which game each table has
    tables = Tables(*(row[..., :started].copy() for row in games))
    while len(seated):
        playing = _roll_a_word(packing, strategy, tables)
        free = np.flatnonzero(~playing)
        finished = seated[free]
        for garden, at_table in zip(games.gardens, tables.gardens, strict=True):
            garden[finished] = at_table[free]
        games.turns[finished] = tables.turns[free]
        tick(len(free))
        # A free table goes to a waiting game, so the rows stay long; or else it is put away.
        free = free[: total - started]
        waiting = slice(started, started + len(free))
        for row, fresh in zip((*tables.gardens, *tables[1:]), (*games.gardens, *games[1:])):
            row[free] = fresh[waiting]
        seated[free] = np.arange(waiting.start, waiting.stop)
        started = waiting.stop
        if len(free) < len(finished):
            playing[free] = True
            kept = np.flatnonzero(playing)
            seated, tables = seated[kept], Tables(*(row.take(kept, -1) for row in tables))


def _roll_a_word(packing: Packing, strategy: str, tables: Tables) -> Array:
    """Play the next eight rolls at every table, and say which games go on."""
    rules = packing.rules
    gardens, winter, player = tables.gardens, tables.winter, tables.player
    faces = dice.face(dice.draw(tables.dice, "<u1"), len(rules.die))
    if strategy == "random":
        luck = [*dice.draw(tables.luck, "<u2"), *dice.draw(tables.luck, "<u2")]
    turns = np.zeros(len(winter), np.uint8)
    empty = flag(gardens == 0)
    finished = empty.sum(0, np.uint8)
    playing = (finished < rules.gardens) & (winter < rules.winter_pieces)

    for roll, face in enumerate(faces):
        face |= flag(playing) - 1  # a game that is over gets no face at all
        white = face == rules.crops + 1
        fits = gardens & packing.wanted(face)
        turn = flag(white | (np.bitwise_or.reduce(fits) != 0))  # or else, roll again
        helps = np.bitwise_or.reduce(empty * packing.owners) & player != 0

        if strategy == "together":
            gardens -= packing.together(fits)
        elif strategy == "own_first":
            gardens -= packing.own_first(fits, player)
        elif strategy == "alone":
            gardens -= packing.alone(fits, player)
        else:
            gardens -= packing.at_random(fits, luck[roll])

        empty = flag(gardens == 0)
        before, finished = finished, empty.sum(0, np.uint8)
        off = finished - before if rules.finish_bonus else np.zeros_like(finished)
        if rules.white_privilege:
            helps &= white
            white ^= helps
            off |= flag(helps)
        winter += flag(white)
        winter -= np.minimum(off, winter)

        turns += turn
        player += player * turn
        player -= flag(player == 1 << rules.seats) * ((1 << rules.seats) - 1)
        playing = (finished < rules.gardens) & (winter < rules.winter_pieces)

    np.add(tables.turns, turns, out=tables.turns)
    return playing
