"""A deal is one run of rolls. Games on one deal share their luck, so a rate counts it once.

Fresh dice are named after the first game to roll them. Seeded dice are named after what they are
about to roll, so that boards which know nothing of each other agree.
"""

from random import Random

from seasonkit.harvest.match.result import ID_LENGTH, LETTERS


class SeededDice(Random):
    """Dice that another board may be rolling too."""


def deal_named_for(value: object) -> str:
    return "".join(Random(repr(value)).choices(LETTERS, k=ID_LENGTH))
