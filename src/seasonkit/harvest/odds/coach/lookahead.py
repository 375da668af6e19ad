"""How the coach thinks: solve as much of the rest of the game as there is time for.

A position with few boards ahead of it is solved outright. Four full gardens have billions, but
good play nearly always finishes the gardens one after another, and with their order fixed there
are at most 28,561. So the likeliest orders are solved one by one; then each with its first two
gardens free to swap as the dice fall; then as many of the best together as time allows.

Time is counted (see limits.py), never read from a clock: a slow computer says the same, later.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, chain, permutations
from math import prod, sqrt
from operator import add
from typing import Literal, NamedTuple

import numpy as np

from seasonkit.harvest.faces import Effect
from seasonkit.harvest.odds.exact import idle_turns, limits
from seasonkit.harvest.odds.exact.plans import Crop, Solution, any_garden, columns_of, in_order
from seasonkit.harvest.position import Position

Order = tuple[int, ...]  # gardens, the first to be finished first
Orders = tuple[Order, ...]  # a plan: any of these may be followed

MOST_LEFT = 2000  # vegetables
PATIENCE = 0.3  # seconds


class Weighing(NamedTuple):
    """The chance from each option, or 0 where no plan took it, and the play that gives it."""

    chances: tuple[float, ...]
    play: Literal["best", "coach"]


@lru_cache(maxsize=512)
def weigh(
    position: Position,
    options: tuple[Position, ...],
    rest: Effect | None,
    seconds: float,
    patience: float = PATIENCE,
) -> Weighing | None:
    """Look ahead from `options`, for about `seconds`.

    Each is one pick on, with the `rest` of the roll to come; or with None, `position` itself.

    None if the game is too big: if even one order would take longer than `patience`.
    """
    rules = position.rules
    if idle_turns.spots(rules) > limits.MOST_SPOTS or position.left > MOST_LEFT:
        return None
    rows = [count for garden in position.gardens for count in garden if count]
    ahead = prod(count + 1 for count in rows)
    if limits.planning_seconds(ahead, len(rows), position.left, rules) <= seconds:
        solution = Solution([Crop([column], any_garden) for column in columns_of(position)], rules)
        return Weighing(tuple(solution.chance(option, rest) for option in options), "best")

    orders = _likeliest_orders(position, options)
    if _cost(position, (orders[0],)) > patience:
        return None
    found = _try_plans(position, options, rest, orders, seconds)
    return Weighing(tuple(map(max, zip(*found, strict=True))), "coach")


def _try_plans(
    position: Position,
    options: tuple[Position, ...],
    rest: Effect | None,
    orders: list[Order],
    seconds: float,
) -> list[list[float]]:
    """The chance from each option, under as many plans as there is time for."""
    found: dict[Orders, list[float]] = {}
    spent = 0.0

    def attempt(plan: Orders, deadline: float) -> None:
        nonlocal spent
        cost = _cost(position, plan)
        if plan not in found and (spent + cost <= deadline or not found):
            spent += cost
            solution = Solution(_crops(position, plan), position.rules, np.float32)
            found[plan] = [solution.chance(x, rest) if solution.covers(x) else 0.0 for x in options]

    def best_first() -> list[Orders]:
        # Rounded, so that equal plans rank alike on every computer.
        return sorted(found, key=lambda plan: -round(max(found[plan]), 5))

    for order in orders:
        attempt((order,), 0.4 * seconds)

    leading_pairs: dict[frozenset[int], Order] = {}
    for (order,) in best_first():
        leading_pairs.setdefault(frozenset(order[:2]), order)
    for order in leading_pairs.values():
        attempt((order, order[1::-1] + order[2:]), 0.7 * seconds)

    mixed: Orders = ()
    for order in dict.fromkeys(chain(*best_first())):
        if spent + _cost(position, (*mixed, order)) <= seconds:
            mixed += (order,)
    if mixed:
        attempt(mixed, seconds)
    return list(found.values())


def length(counts: Iterable[int]) -> float:
    """Roughly how long these vegetables take to pick: an even mix goes quicker than a heap."""
    return sqrt(bulk(counts))


def bulk(counts: Iterable[int]) -> int:
    """The square of `length`. It ranks gardens alike, and is exact however big they are."""
    return sum(count * count for count in counts)


def _likeliest_orders(position: Position, options: tuple[Position, ...]) -> list[Order]:
    """The orders to finish the gardens in, those that finish gardens soonest first."""

    def waits(order: Order, option: Position) -> float:
        gardens = (option.gardens[garden] for garden in order)
        so_far = accumulate(gardens, lambda a, b: tuple(map(add, a, b)))
        owners = [position.rules.owner(garden) for garden in order]
        # A player's second garden makes no new helper, so it matters less.
        weights = (0.2 if owner in owners[:n] else 1 for n, owner in enumerate(owners))
        return sum(weight * length(out) for weight, out in zip(weights, so_far, strict=True))

    unfinished = [number for number, garden in enumerate(position.gardens) if any(garden)]
    return sorted(permutations(unfinished), key=lambda o: min(waits(o, x) for x in options))


def _crops(position: Position, plan: Orders) -> list[Crop]:
    return [Crop([column], in_order(*plan)) for column in columns_of(position)]


def _cost(position: Position, plan: Orders) -> float:
    crops = _crops(position, plan)
    boards = prod(len(crop.columns) for crop in crops)
    picks = sum(len(crop.picks) for crop in crops)
    return limits.planning_seconds(boards, picks, position.left, position.rules)
