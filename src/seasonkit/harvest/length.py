"""Roughly how many rolls a race takes, from the die alone. It is how endless rules are refused."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from math import inf

from seasonkit.harvest.faces import ANY, MOST_PIECES, Effect

MOST_ROLLS = 2000  # expected, in one race of an invented game: about eight hours at a table


def rolls_to_pick(die: Sequence[Effect], crops: Mapping[str, int]) -> float:
    """To bring in so many of each crop, if Winter waits and everyone helps. inf if one never can.

    Any group of crops must be picked by its own faces and the stars. The slowest sets the pace.
    """
    slowest = 0.0
    for size in range(1, len(crops) + 1):
        for group in combinations(crops, size):
            picks = sum(face.picks for face in die if face.crop in (*group, ANY))
            wanted = min(sum(crops[crop] for crop in group), 10**100)  # more overflows a float
            slowest = max(slowest, wanted * len(die) / picks if picks else inf)
    return slowest


def rolls_to_winter(die: Sequence[Effect], pieces: int) -> float:
    """To cover the scene, if no garden is ever finished. inf if it takes next to for ever."""
    if pieces > MOST_ROLLS * MOST_PIECES:
        return inf
    # From each number of pieces: the rolls that a step takes, and the chance of where it leads.
    rolls = [1.0] * pieces
    leads: list[dict[int, float]] = [defaultdict(float) for _on in range(pieces)]
    for on, after in enumerate(leads):
        for face in die:
            after[min(max(on + face.winter, 0), pieces)] += 1 / len(die)
    # Fold each number into those below it, highest first, until only the empty scene is left.
    for on in reversed(range(pieces)):
        leads[on].pop(on, None)
        if not (leaving := sum(leads[on].values())):
            return inf
        rolls[on] /= leaving
        for below in range(max(on - MOST_PIECES, 0), on):
            if share := leads[below].pop(on, 0):
                rolls[below] += share * rolls[on]
                for after_that, chance in leads[on].items():
                    leads[below][after_that] += share * chance / leaving
    return rolls[0]
