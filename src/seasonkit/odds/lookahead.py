"""How the coach thinks: solve as much of the rest of the game as there is time for.

A position with few boards ahead of it is solved outright. Four full gardens have billions, but
good play nearly always finishes the gardens one after another, and with their order fixed there
are at most 28,561. So the likeliest orders are solved one by one. Then the best of them are solved
again together, free to switch between them as the dice fall.

Time is counted (see limits.py), never read from a clock: a slow computer says the same, later.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, permutations
from math import prod, sqrt
from operator import add
from typing import Literal, NamedTuple

import numpy as np

from seasonkit.harvest.position import Position
from seasonkit.odds import limits, waiting
from seasonkit.odds.plans import Crop, Solution, any_garden, columns_of, in_order

Order = tuple[int, ...]

MOST_LEFT = 2000  # vegetables
ONE_BY_ONE = 0.5  # of the time
LONGEST_ORDER = 0.3  # seconds; beyond this not even one order is solved


class Findings(NamedTuple):
    """The chance from each option, or 0 where no plan took it, and the play that gives it."""

    chances: tuple[float, ...]
    play: Literal["best", "coach"]


@lru_cache(maxsize=512)
def weigh(position: Position, options: tuple[Position, ...], seconds: float) -> Findings | None:
    """Look ahead from `options`, each `position` or one pick on. None if the game is too big."""
    rules = position.rules
    if waiting.spots(rules) > limits.MOST_SPOTS or position.left > MOST_LEFT:
        return None
    rows = [count for garden in position.gardens for count in garden if count]
    ahead = prod(count + 1 for count in rows)
    if limits.planning_seconds(ahead, len(rows), position.left, rules) <= seconds:
        solution = Solution([Crop([column], any_garden) for column in columns_of(position)], rules)
        return Findings(tuple(map(solution.chance, options)), "best")

    orders = _likeliest_orders(position, options)
    each = _cost(position, _crops(position, orders[:1]))
    if each > LONGEST_ORDER:
        return None
    orders = orders[: max(int(seconds * ONE_BY_ONE / each), 1)]
    found = {order: _solve(_crops(position, [order]), options) for order in orders}
    seconds -= each * len(orders)

    mixed: list[Order] = []
    # Rounded, so that equal orders rank alike on every computer.
    for order in sorted(orders, key=lambda order: -round(max(found[order]), 5)):
        if _cost(position, _crops(position, [*mixed, order])) <= seconds:
            mixed.append(order)
    results = list(found.values())
    if len(mixed) > 1:
        results.append(_solve(_crops(position, mixed), options))
    return Findings(tuple(map(max, zip(*results, strict=True))), "coach")


def length(counts: Iterable[int]) -> float:
    """Roughly how long these vegetables take to pick: an even mix goes quicker than a heap."""
    return sqrt(sum(count * count for count in counts))


def _likeliest_orders(position: Position, options: tuple[Position, ...]) -> list[Order]:
    """The orders to finish the gardens in, those that finish gardens soonest first."""

    def waits(order: Order, option: Position) -> float:
        gardens = (option.gardens[garden] for garden in order)
        return sum(map(length, accumulate(gardens, lambda a, b: tuple(map(add, a, b)))))

    unfinished = [number for number, garden in enumerate(position.gardens) if any(garden)]
    return sorted(permutations(unfinished), key=lambda o: min(waits(o, x) for x in options))


def _crops(position: Position, orders: list[Order]) -> list[Crop]:
    return [Crop([column], in_order(*orders)) for column in columns_of(position)]


def _cost(position: Position, crops: list[Crop]) -> float:
    boards = prod(len(crop.columns) for crop in crops)
    picks = sum(len(crop.picks) for crop in crops)
    return limits.planning_seconds(boards, picks, position.left, position.rules)


def _solve(crops: list[Crop], options: tuple[Position, ...]) -> list[float]:
    solution = Solution(crops, options[0].rules, np.float32)
    return [solution.chance(option) if solution.covers(option) else 0.0 for option in options]
