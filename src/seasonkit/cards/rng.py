"""Shuffles and draws that a seed repeats on every Python.

Of the `random` module, only `Random.random` is promised never to change, so all is built on it.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

Thing = TypeVar("Thing")


def one_of(things: Sequence[Thing], rng: Random) -> Thing:
    return things[int(rng.random() * len(things))]


def shuffled(things: Iterable[Thing], rng: Random) -> list[Thing]:
    return sorted(things, key=lambda _: rng.random())
