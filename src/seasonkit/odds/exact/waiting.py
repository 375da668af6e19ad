"""What happens on one board until somebody picks.

Snowflakes and passes leave the gardens alone, and move only the turn and the Winter pieces. They
can go round in circles for ever, so they are summed as a geometric series of matrices. Here and in
the solvers, a *spot* is a player and a number of pieces: `player * winter_pieces + winter`.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from seasonkit.harvest.rules import Rules
from seasonkit.odds.dice import Array


def spots(rules: Rules) -> int:
    return rules.seats * rules.winter_pieces


def next_spot(rules: Rules, change: int = 0) -> Array:
    """Each spot after a turn that adds `change` pieces (0 or -1)."""
    player, winter = np.divmod(np.arange(spots(rules)), rules.winter_pieces)
    after: Array = (player + 1) % rules.seats * rules.winter_pieces + np.maximum(winter + change, 0)
    return after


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

    colours: how many are left; the others are rolled again, so they do not count as faces.
    helping: as from `helpers`.
    passes: on how many faces the turn is passed: one number, one a player, or one a spot.
    """
    pieces = rules.winter_pieces
    spot = np.arange(spots(rules))
    helps = (helping >> spot // pieces) & 1 == 1
    goes_on = helps | (spot % pieces + 1 < pieces)
    snowflake = np.where(helps, next_spot(rules, -1), next_spot(rules) + 1)
    stays = np.zeros((len(spot), len(spot)))
    stays[spot, next_spot(rules)] = np.repeat(list(passes), len(spot) // len(passes))
    stays[spot[goes_on], snowflake[goes_on]] += 1
    return np.linalg.inv((colours + 2) * np.eye(len(spot)) - stays)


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
