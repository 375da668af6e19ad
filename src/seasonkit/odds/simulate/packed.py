"""The four simple strategies, choosing in thousands of games at once.

NumPy is quickest on long rows of single bytes, with no look-ups. So a garden is packed into one
number, a few bits a crop; a set of gardens is a byte with a bit for each; and "if" is multiplying
by 0 or 1. `gardens[g]` is a row: garden `g` in every game. harvest/strategies.py says the same
things readably.
"""

import numpy as np

from seasonkit.harvest.rules import Rules
from seasonkit.odds.dice import Array

MOST_PER_CROP = 2**16 - 1  # four such rows fill the widest number that NumPy has


def flag(truth: Array) -> Array:
    """True and False as 1 and 0, without a copy."""
    return truth.view(np.uint8)


def merge(rows: Array) -> Array:
    merged: Array = np.bitwise_or.reduce(rows)
    return merged


def either(first: Array, second: Array | np.generic) -> Array:
    """`first or second`, game by game."""
    result: Array = flag(first == 0) * second
    result |= first
    return result


def lowest_bit(bits: Array) -> Array:
    lowest: Array = -bits
    lowest &= bits
    return lowest


class Packing:
    """How gardens are packed under some rules, and the strategies' choices among them."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.bits = max(rules.per_crop.bit_length(), 2)
        self.dtype = np.min_scalar_type(2 ** (self.bits * rules.crops) - 1)
        self.shifts = [crop * self.bits for crop in range(rules.crops)]
        self.row = self.dtype.type(2**self.bits - 1)
        self.one_of_each = self.dtype.type(sum(1 << shift for shift in self.shifts))
        self.full = self.dtype.type(int(self.one_of_each) * rules.per_crop)
        self.garden_bits = np.array([[1 << garden] for garden in range(rules.gardens)], np.uint8)
        # A player is the bit of their first garden. Times this, it is the set of all of theirs.
        self.first_players = sum(1 << garden for garden in range(0, rules.gardens, rules.seats))

    def count(self, gardens: Array) -> Array:
        """How many vegetables each game has."""
        total = np.zeros(gardens.shape[1], np.min_scalar_type(self.rules.vegetables))
        for shift in self.shifts:
            total += (gardens >> shift & self.row).sum(0, total.dtype)
        return total

    def where(self, truth: Array) -> Array:
        """The set of gardens for which something is true."""
        bits = flag(truth)
        bits *= self.garden_bits
        return merge(bits)

    def wanted(self, face: Array) -> Array:
        """The bits of a garden that fit a face: one crop's, all for the star, or else none."""
        wanted: Array = self.row << (face * self.bits).astype(self.dtype, copy=False)
        wanted |= -flag(face == self.rules.crops).astype(self.dtype, copy=False)
        return wanted

    def own_first(self, fitting: Array, player: Array) -> Array:
        """Of the gardens that fit, the set that is the player's, or else the next player's."""
        seats = self.rules.seats
        owners = fitting
        for garden in range(seats, self.rules.gardens, seats):
            owners = (owners | fitting >> garden) & (2**seats - 1)
        owner = lowest_bit(either(owners & -player, owners))
        if seats == self.rules.gardens:
            return owner
        return lowest_bit(fitting & owner * self.first_players)

    def most_plentiful(self, garden: Array) -> Array:
        """One vegetable of the crop that a garden has most of; of equals, the first."""
        crops: Array = self.one_of_each
        for digit in reversed(range(self.bits)):  # compare as on paper, highest digit first
            crops = either(crops & (garden >> digit if digit else garden), crops)
        return lowest_bit(crops)

    def at_random(self, fits: Array, draw: Array) -> tuple[Array, Array]:
        """Which garden, and how many of its crops to skip, if every move is as likely.

        `draw`, from 0 to 65,535, says how far down the list of moves to go.
        """
        counts = self._kinds(self._one_of_any(fits))
        reach = draw.astype(np.uint32)
        reach *= counts.sum(0, np.uint8)
        reach >>= 16
        skip = reach.astype(np.uint8)
        garden = past = np.ones_like(skip)
        for count in counts[:-1]:
            past = past & flag(skip >= count)
            skip -= count * past
            garden = garden + garden * past
        return garden, skip

    def after_skipping(self, garden: Array, skip: Array) -> Array:
        """One vegetable of the first crop that a garden has, after skipping some."""
        crops = self._one_of_any(garden)
        for skipped in range(self.rules.crops - 1):
            crops &= crops - flag(skip > skipped)  # drops the lowest bit
        return lowest_bit(crops)

    def _one_of_any(self, gardens: Array) -> Array:
        """Each count cut down to 1 or 0."""
        some: Array = gardens >> 1
        some |= gardens
        for digit in range(2, self.bits):
            some |= gardens >> digit
        some &= self.one_of_each
        return some

    def _kinds(self, ones: Array) -> Array:
        """How many crops there are, given 1 or 0 of each."""
        # Multiplying gives running totals, a row each. A row may hold only 3, so 4 takes a step.
        kinds: Array = ones * self.one_of_each
        kinds >>= self.shifts[:3][-1]
        kinds &= 3
        if self.rules.crops == 4:
            kinds += flag(ones >= 1 << self.shifts[3])
        return kinds.astype(np.uint8, copy=False)
