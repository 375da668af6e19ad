"""Facts about thousands of games at once.

A *set* of games is a Python int, with a bit for each game. So `a & b` is the games in both sets,
`a | b` those in either, and `a ^ b` those in just one: if `b` is part of `a`, the rest of `a`.
A number that differs from game to game is a list of sets: the games in which its last binary digit
is 1, those in which the next digit is, and so on. Sums are then done as on paper.
"""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

import numpy as np

from seasonkit.odds.dice import Array

Games = int
Number = list[Games]


def union(sets: Iterable[Games]) -> Games:
    whole = 0
    for games in sets:
        if games:
            whole = whole | games if whole else games  # even `0 | games` makes a copy
    return whole


def without(games: Games, others: Games) -> Games:
    return games ^ (games & others) if others else games  # much quicker than `games & ~others`


def firsts(sets: Iterable[Games]) -> list[Games]:
    """Each game kept only in the first of the sets that has it."""
    kept, seen = [], 0
    for games in sets:
        more = seen | games if seen else games
        kept.append(more ^ seen if seen else games)
        seen = more
    return kept


def constant(value: int, games: Games) -> Number:
    return [games if value >> digit & 1 else 0 for digit in range(value.bit_length())]


def put(number: Number, value: int, games: Games, others: Games) -> None:
    """Make it `value` in some games, and leave it be in the others."""
    for digit, ones in enumerate(number):
        number[digit] = ones | games if value >> digit & 1 else ones & others


def equal(number: Number, value: int, games: Games) -> Games:
    if value >> len(number):
        return 0
    for digit, ones in enumerate(number):
        games = games & ones if value >> digit & 1 else without(games, ones)
    return games


def add_one(number: Number, games: Games) -> None:
    for digit, ones in enumerate(number):
        if not games:
            return
        number[digit], games = ones ^ games, ones & games
    if games:
        number.append(games)


def take_one(number: Number, games: Games) -> None:
    """It must not be 0 in any of these games."""
    for digit in range(len(number) - 1):
        number[digit] ^= games
        games &= number[digit]  # those that had to borrow
    number[-1] ^= games


def plus(first: Number, second: Number) -> Number:
    total, carry = [], 0
    for a, b in zip_longest(first, second, fillvalue=0):
        odd = a ^ b
        total.append(odd ^ carry if carry else odd)
        carry = a & b | odd & carry if carry else a & b
    return [*total, carry]


def minus(first: Number, second: Number) -> tuple[Number, Games]:
    """The difference, and the games in which it would be below 0."""
    left, borrow = [], 0
    for a, b in zip_longest(first, second, fillvalue=0):
        odd = a ^ b
        left.append(odd ^ borrow if borrow else odd)
        borrow = borrow ^ (odd & (b ^ borrow)) if borrow else odd & b
    return left, borrow


def greatest(numbers: Sequence[Number], games: Games) -> list[Games]:
    """For each number, the games in which it is the greatest; of equals, the first."""
    if len(numbers) == 1:
        return [games]
    leading = [games] * len(numbers)
    for digits in reversed([*zip_longest(*numbers, fillvalue=0)]):
        ahead = [lead & ones for lead, ones in zip(leading, digits, strict=True)]
        level = games ^ union(ahead)  # nobody that is still leading has this digit
        leading = [on | lead & level for on, lead in zip(ahead, leading, strict=True)]
    return firsts(leading)


def set_of(truths: Array) -> Games:
    """The places at which an array is not 0."""
    return int.from_bytes(np.packbits(truths, bitorder="little").tobytes(), "little")


def members(games: Games, size: int) -> Array:
    """1 or 0 for each of `size` games."""
    packed = np.frombuffer(games.to_bytes(-(-size // 8), "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little")


def places(games: Games, size: int) -> Array:
    return np.flatnonzero(members(games, size).view(bool))


def values(number: Number, size: int) -> Array:
    """A number as an array."""
    total = np.zeros(size, np.min_scalar_type(2 ** len(number) - 1))
    for ones in reversed(number):
        total += total
        total += members(ones, size)
    return total
