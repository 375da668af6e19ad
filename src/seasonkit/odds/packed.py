"""The four simple strategies, choosing in thousands of games at once.

NumPy is quickest on long rows of single bytes with no look-ups, so a garden is packed into one
number, a few bits a crop, and "if" becomes multiplying by 0 or 1. `gardens[g]` is a row: garden
`g` in every game. Each strategy turns `fits`, the gardens less the crops that do not fit the roll,
into what comes out of each garden. harvest/strategies.py says the same things readably.
"""

import numpy as np

from seasonkit.harvest.rules import Rules
from seasonkit.odds.dice import Array


def flag(truth: Array) -> Array:
    """True and False as 1 and 0, without a copy."""
    return truth.view(np.uint8)


def either(first: Array, second: Array) -> Array:
    """`first or second`, game by game."""
    result: Array = second * flag(first == 0)
    result |= first
    return result


def lowest_bit(bits: Array) -> Array:
    lowest: Array = -bits
    lowest &= bits
    return lowest


def can_pack(rules: Rules) -> bool:
    return rules.per_crop.bit_length() * rules.crops <= 64 and rules.vegetables < 2**63


class Packing:
    """How gardens are packed under some rules, and the strategies on them."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.bits = rules.per_crop.bit_length()
        self.shifts = [crop * self.bits for crop in range(rules.crops)]
        self.row = (1 << self.bits) - 1
        self.one_of_each = sum(1 << shift for shift in self.shifts)
        self.full = self.one_of_each * rules.per_crop
        self.dtype = np.min_scalar_type(self.one_of_each * self.row)
        # A player, too, is a bit: 1, 2, 4 or 8. This is each garden's owner.
        self.owners = np.array([[1 << rules.owner(g)] for g in range(rules.gardens)], np.uint8)

    def count(self, gardens: Array) -> Array:
        """How many vegetables each game has."""
        dtype = np.promote_types(self.dtype, np.min_scalar_type(self.rules.vegetables))
        rows = [((gardens >> shift) & self.row).sum(0, dtype) for shift in self.shifts]
        total: Array = np.sum(rows, 0, dtype)
        return total

    def wanted(self, faces: Array) -> Array:
        """The bits of a garden that fit each face: one row, all of them for black, or none."""
        crops = self.rules.crops
        wanted: Array = flag(faces == crops) * self.dtype.type(self.one_of_each * self.row)
        for crop, shift in enumerate(self.shifts):
            wanted |= flag(faces == crop) * self.dtype.type(self.row << shift)
        return wanted

    def together(self, fits: Array) -> Array:
        """The first garden that fits gives one of its most plentiful crop."""
        chosen = fits[0].copy()
        for garden in fits[1:]:
            garden *= flag(chosen == 0)
            chosen |= garden
        # Compare the counts as on paper, from the highest digit down.
        crops = np.full_like(chosen, self.one_of_each)
        for digit in reversed(range(self.bits)):
            crops = either(crops & (chosen >> digit if digit else chosen), crops)
        return np.minimum(fits, lowest_bit(crops), out=fits)

    def alone(self, fits: Array, player: Array) -> Array:
        fits *= flag(self.owners == player)
        return self.together(fits)

    def own_first(self, fits: Array, player: Array) -> Array:
        owners = np.bitwise_or.reduce(flag(fits != 0) * self.owners)
        from_me_on = owners & -player
        return self.alone(fits, lowest_bit(either(from_me_on, owners)))

    def at_random(self, fits: Array, luck: Array) -> Array:
        """Any (garden, crop) that fits. `luck`, from 0 to 65,535, says how far down the list."""
        moves = fits.copy()
        for digit in range(1, self.bits):
            moves |= fits >> digit
        moves &= self.one_of_each
        counts = flag(moves & 1 != 0)
        for shift in self.shifts[1:]:
            counts += flag(moves & (1 << shift) != 0)
        skip = (luck.astype(np.uint32) * counts.sum(0, np.uint8) >> 16).astype(np.uint8)
        within = np.zeros_like(skip)
        for garden, count in zip(moves, counts, strict=True):
            here = flag(skip < count)  # once past the chosen garden, `skip` has wrapped round
            garden *= here
            within |= skip * here
            skip -= count
        chosen = np.bitwise_or.reduce(moves)
        for passed in range(self.rules.crops - 1):
            chosen &= chosen - flag(within > passed)
        moves &= lowest_bit(chosen)
        return moves
