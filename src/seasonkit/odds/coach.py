"""The coach: which pick is best, and what the chance is now. It needs NumPy, but not pandas.

A position with few boards ahead of it is solved outright. Four full gardens have billions, but
good play nearly always finishes the gardens one after another, and with the order fixed there are
at most 28,561. So the coach solves the likeliest orders exactly, and follows the one that wins most.
"""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import permutations
from math import prod, sqrt
from typing import Literal, NamedTuple

import numpy as np

from seasonkit.harvest.position import Move, Position
from seasonkit.harvest.rules import WINTER
from seasonkit.harvest.strategies import together
from seasonkit.odds import batch, limits, waiting
from seasonkit.odds.plans import Crop, Solution, any_garden, columns_of

# Counted seconds (see limits.py), so a slow computer thinks longer but says the same.
THINKING = 0.14
GLANCE = 0.04
TIE = 2e-6
SAMPLE = 4000  # games, when nothing can be solved


class Outlook(NamedTuple):
    """The chance to beat Winter, and the play that it assumes from here on.

    "best" is exact. "coach" is the chance of the coach's present plan, a little under the best.
    "together" is sampled, for games far bigger than the standard one.
    """

    chance: float
    play: Literal["best", "coach", "together"]
    exact: bool


def advise(position: Position, roll: str) -> Move:
    """The pick that gives the table its best chance to win, with `.garden` (from 0) and `.crop`.

    roll: "tomato", "pea", "carrot", "corn", or "any" for black. For the harvest, not the planting.
    """
    moves = _moves(_checked(position), roll)
    if not moves:
        raise ValueError(f"No garden has any {roll} left, so roll again.")
    if len(moves) == 1:
        return moves[0]
    # Of picks that are equally good, the one a child would expect: in the emptiest garden.
    moves.sort(key=lambda move: _length(position.after(move).gardens[move.garden]))
    chances, _ = _weigh(tuple(position.after(move) for move in moves), THINKING)
    return next(m for m, c in zip(moves, chances, strict=True) if c >= max(chances) - TIE)


def outlook(position: Position, roll: str | None = None) -> Outlook:
    """The chance to win from a harvest position: before the roll, or with `roll` showing."""
    if _checked(position).over:
        return Outlook(float(position.left == 0), "best", True)
    if roll == WINTER:
        return outlook(position.after_white())
    moves = [] if roll is None else _moves(position, roll)
    chances, play = _weigh(tuple(map(position.after, moves)) or (position,), GLANCE)
    if play is None:
        picked = position.after(together(position, moves)) if moves else position
        return Outlook(_sampled(picked), "together", False)
    return Outlook(max(chances), play, play == "best")


def _checked(position: object) -> Position:
    if not isinstance(position, Position):
        raise TypeError(
            f"position must be like harvest.Position([(3, 3, 3, 3)]), not {position!r}."
        )
    if position.planting:
        raise ValueError("The coach covers the harvest only, not the planting.")
    return position


def _moves(position: Position, roll: str) -> list[Move]:
    faces = position.rules.die[:-1]
    if roll not in faces:
        raise ValueError(f'roll must be one of {faces}, not {roll!r}. Black is "any".')
    if position.over:
        raise ValueError("This game is over, so there is nothing to pick.")
    return position.moves(roll)


def _length(counts: Iterable[int]) -> float:
    """Roughly how long these vegetables take to pick: an even mix goes quicker than a heap."""
    return sqrt(sum(count * count for count in counts))


@lru_cache(maxsize=512)
def _weigh(
    options: tuple[Position, ...], seconds: float
) -> tuple[list[float], Literal["best", "coach"] | None]:
    """The chance from each of these positions, as well as it can be found in so many seconds."""
    rules, left = options[0].rules, options[0].left
    chances = [0.0] * len(options)
    if waiting.spots(rules) > limits.MOST_SPOTS or left > 2000:
        return chances, None
    by_crop = list(zip(*map(columns_of, options), strict=True))
    ahead = prod(max(counts) + 1 for columns in by_crop for counts in zip(*columns, strict=True))
    if limits.planning_seconds(ahead, rules.gardens * rules.crops, left, rules) <= seconds:
        solution = Solution([Crop(columns, any_garden) for columns in by_crop], rules)
        return [solution.chance(option) for option in options], "best"

    play = None
    for order, option in _likeliest_orders(options):
        crops = [Crop([column], partial(_first_in, order)) for column in columns_of(option)]
        cost = limits.planning_seconds(prod(len(c.columns) for c in crops), len(crops), left, rules)
        seconds -= cost
        if seconds < 0 and (play or cost > THINKING):
            break
        solution, play = Solution(crops, rules, np.float32), "coach"
        number = options.index(option)
        chances[number] = max(chances[number], solution.chance(option))
    return chances, play


def _likeliest_orders(options):
    def waits(pair):
        order, option = pair
        gardens = [option.gardens[g] for g in order]
        return sum(_length(map(sum, zip(*gardens[:n]))) for n in range(1, len(order) + 1))

    return sorted(
        (
            (order, option)
            for option in options
            for order in permutations([g for g, x in enumerate(option.gardens) if any(x)])
        ),
        key=waits,
    )


def _first_in(order, column):
    return [garden for garden in order if column[garden]][:1]


def _sampled(position: Position) -> float:
    if position.left > 2000:
        raise ValueError("The chance can be found with at most 2,000 vegetables left.")
    return batch.win_rate_from(position, SAMPLE)
