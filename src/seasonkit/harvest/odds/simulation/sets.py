"""Facts about thousands of games at once.

A *set* of games is a Python int, with a bit for each game. So `a & b` is the games in both sets,
`a | b` those in either, and `a ^ b` those in just one: if `b` is part of `a`, the rest of `a`.
A number that differs from game to game is a list of sets: the games in which its last binary digit
is 1, those in which the next digit is, and so on. Sums are then done as on paper.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import zip_longest
from operator import and_, or_

import numpy as np

from seasonkit.harvest.odds.dice import Array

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


def add_all(number: Number, sets: list[Games]) -> None:
    """Add 1 for each of these sets that a game is in."""
    digit = 0
    while sets := [games for games in sets if games]:
        if digit == len(number):
            number.append(0)
        ones, carries = number[digit], []
        for a, b in zip_longest(sets[::2], sets[1::2], fillvalue=0):
            odd = a ^ b if b else a
            carries.append(a & b | odd & ones if b else odd & ones)
            ones ^= odd
        number[digit], sets, digit = ones, carries, digit + 1


def take_one(number: Number, games: Games) -> Games:
    """It must not be 0 in any of these games. Gives all those in which it is still not 0."""
    some = number[0] = number[0] ^ games
    for digit in range(1, len(number)):
        games &= number[digit - 1]  # those that had to borrow
        number[digit] ^= games
        some |= number[digit]
    return some


def take_from(value: int, number: Number, games: Games) -> None:
    """In some games, make it `value` less what it was. That must not be below 0."""
    borrow = 0
    for digit, ones in enumerate(number):
        if value >> digit & 1:
            number[digit], borrow = ones ^ games ^ borrow, ones & borrow
        else:
            number[digit], borrow = ones ^ borrow, ones & games | borrow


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
    leading = [games] * len(numbers)
    for place, digits in enumerate(reversed([*zip_longest(*numbers, fillvalue=0)])):
        ahead = [*map(and_, leading, digits)]
        level = games ^ reduce(or_, ahead)  # nobody that is still leading has this digit
        if place == 0:  # all are still leading
            leading = [on | level for on in ahead]
        else:
            leading = [on | lead & level for on, lead in zip(ahead, leading, strict=True)]
    first: list[Games] = []
    for lead in leading[:-1]:
        first.append(games & lead if first else lead)
        games ^= first[-1]
    return [*first, games]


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
        total += members(ones, size) if ones else 0
    return total
