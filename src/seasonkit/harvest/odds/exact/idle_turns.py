"""The turns in which nobody picks: what happens on one board until somebody does.

Passes, and faces with no picks, leave the gardens alone, and move only the turn and the Winter
pieces. They can go round in circles for ever, so they are summed as a geometric series of matrices.
Here and in the solvers, a *spot* is a player and a number of pieces: `player * winter_pieces +
winter`. One more spot, after all those, is the end of the game.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seasonkit.harvest.faces import ANY, CROPS, NOTHING, Effect
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.position import pieces_after
from seasonkit.harvest.rules import Rules


class Picking(NamedTuple):
    """The faces of a die that pick."""

    colours: list[int]  # how many there are for each crop
    stars: Counter[Effect]  # how many take any crop, by what is left of them after one pick
    rests: list[Effect]  # all that can be left of a roll after a pick, fewest picks first


@lru_cache(maxsize=64)
def picking(rules: Rules) -> Picking:
    stars = [face for face in rules.die_effects if face.picks and face.crop == ANY]
    rests = {face.less(done) for face in stars for done in range(1, face.picks + 1)}
    return Picking(
        [rules.die.count(crop) for crop in CROPS[: rules.crops]],
        Counter(face.less() for face in stars),
        sorted({NOTHING, *rests}),
    )


def spots(rules: Rules) -> int:
    return rules.seats * rules.winter_pieces


@lru_cache(maxsize=256)
def next_spot(rules: Rules, change: int, turns: int = 1) -> Array:
    """Where each spot leads when `change` pieces go on, and the turn passes or does not."""
    pieces = rules.winter_pieces
    winter = np.array([pieces_after(on, change, rules) for on in range(pieces)])
    player = (np.arange(rules.seats)[:, None] + turns) % rules.seats
    return np.where(winter < pieces, player * pieces + winter, spots(rules)).ravel()


def helpers(finished: Array, rules: Rules) -> Array:
    """From a row for each garden, a bit for each player whom a snowflake helps."""
    bits = np.zeros(finished.shape[1:], np.uint8)
    if rules.snowflake_helps:
        for garden, done in enumerate(finished):
            bits |= done * np.uint8(1 << rules.owner(garden))
    return bits


@lru_cache(maxsize=64)
def rolls_made(rules: Rules, colours: int, helping: int, passes: bytes = b"\0") -> Array:
    """Entry [a, b]: from spot a, how often each face is expected to be rolled at spot b.

    The last column is the chance that Winter comes before anyone picks.
    colours: how many crop faces still fit. The others are rolled again, so they do not count.
    helping: as from `helpers`.
    passes: twice the crop faces that are passed, and 1 more if a star is. There is one such number,
        or one a player, or one a spot.
    """
    count, stars = spots(rules), picking(rules).stars
    if not colours and not stars:  # nothing here can ever be picked
        return np.eye(count + 1)[[count] * count]
    spot = np.arange(count)
    colours_passed, star_passed = np.divmod(np.repeat(list(passes), count // len(passes)), 2)
    helped = (helping >> spot // rules.winter_pieces) & 1 == 1
    others = [face for face in rules.die_effects if not face.picks]
    stays = np.zeros((count, count + 1))
    stays[spot, next_spot(rules, 0)] = colours_passed
    for rest, faces in stars.items():
        stays[spot, next_spot(rules, rest.winter)] += faces * star_passed
    for face in others:
        usual, turned = next_spot(rules, face.winter), next_spot(rules, -face.winter)
        stays[spot, np.where(helped & face.snowflake, turned, usual)] += 1
    faces = colours + stars.total() + len(others)
    rolls = np.linalg.inv(faces * np.eye(count) - stays[:, :-1])
    return np.column_stack([rolls, rolls @ stays[:, -1]])


def runs(kinds: Array, rules: Rules) -> Iterator[slice]:
    """Slices of neighbouring columns of `kinds` that are alike.

    They are kept short: NumPy spreads a big product over threads, which crawls on a busy computer.
    """
    changes = np.flatnonzero((kinds[:, 1:] != kinds[:, :-1]).any(0)) + 1
    longest = 2**17 // spots(rules) ** 2
    if longest < 8:  # big either way, so have few
        longest = 4096
    for start, stop in zip([0, *changes], [*changes, kinds.shape[1]], strict=True):
        for first in range(start, stop, longest):
            yield slice(first, min(first + longest, stop))
