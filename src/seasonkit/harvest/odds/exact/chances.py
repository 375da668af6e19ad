"""Exact odds: no dice are rolled."""

from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from seasonkit.core.student_output import first_lines_only, name_of, with_short_errors
from seasonkit.harvest.game import Game
from seasonkit.harvest.odds.exact import flow, limits, positions
from seasonkit.harvest.odds.exact.best import Best
from seasonkit.harvest.odds.exact.flow import Layer
from seasonkit.harvest.odds.exact.plans import Crop, Solution, in_order
from seasonkit.harvest.odds.names import NameOrFunction, checked_strategy
from seasonkit.harvest.rules import STANDARD, Rules, checked_rules, has_standard_turns, rules_with
from seasonkit.harvest.strategies import SIMPLE, garden_order

if TYPE_CHECKING:
    import pandas as pd


@with_short_errors
def win_chance(
    strategy: NameOrFunction = "together", rules: Rules = STANDARD, **rule_changes: Any
) -> float:
    """The exact chance to win, from 0 to 1.

    strategy: a name as in `simulate`, or your own function if it never chooses at random.

    "together" can be solved with four standard gardens (three with planting), the other names
    with two, and a function with one. A game that is too big gets a ValueError at once, which says
    what will work.
    """
    rules = rules_with(rules, rule_changes)
    strategy = checked_strategy(strategy, rules)
    limits.refuse_if_too_big(strategy, rules)
    if strategy == "best":
        return Best(rules).chance(Game.start(rules).position)
    if limits.has_shortcut(strategy, rules):
        plan = in_order(garden_order("together", rules, 0))
        columns = [Crop([(row,) * rules.gardens], plan) for row in rules.rows]
        return Solution(columns, rules, simple=True).chance(Game.start(rules).position)
    with _watching(strategy):
        if not has_standard_turns(rules):
            return positions.solve(strategy, rules)[0]
        crops = {size: crop for size, crop in _crops(strategy, rules).items() if size > 0}
        if not crops:  # nothing can be planted
            return 0.0
        return min(float(dict(flow.race(strategy, rules, crops))[0].chances.sum()), 1.0)


def exact_chance(way: str, rules: Rules, seconds: float = limits.MOST_SECONDS) -> float | None:
    """`win_chance`, or None if the way to play is no strategy or would take longer to solve."""
    if way not in SIMPLE or limits.seconds(way, rules) > min(seconds, limits.MOST_SECONDS):
        return None
    return win_chance(way, rules)


@with_short_errors
def harvest_chances(
    strategy: NameOrFunction = "together", rules: Rules = STANDARD, **rule_changes: Any
) -> "pd.Series[float]":
    """The exact chance of each size of harvest, from 0 vegetables picked to all of them.

    The arguments and the limits are as in `win_chance`.
    """
    import pandas as pd  # only here, so that `win_chance` needs NumPy alone

    chances = chances_by_size(strategy, rules_with(rules, rule_changes))
    return pd.Series(chances, pd.RangeIndex(len(chances), name="picked"), name="chance")


def chances_by_size(strategy: NameOrFunction, rules: Rules) -> NDArray[np.float64]:
    strategy = checked_strategy(strategy, checked_rules(rules))
    limits.refuse_if_too_big(strategy, rules, by_size=True)
    if strategy == "best":
        strategy = Best(rules)
    chances = np.zeros(rules.vegetables + 1)
    with _watching(strategy):
        if has_standard_turns(rules):
            for size, crop in _crops(strategy, rules).items():
                for left, ended in flow.race(strategy, rules, {size: crop}):
                    chances[size - left] += ended.chances.sum()
        else:
            chances += positions.solve(strategy, rules)[1]
    return chances


def _watching(strategy: NameOrFunction) -> AbstractContextManager[None]:
    return first_lines_only(name_of(strategy)) if callable(strategy) else nullcontext()


def _crops(strategy: NameOrFunction, rules: Rules) -> dict[int, Layer]:
    """The boards that the harvest can start from, by how many vegetables they hold."""
    full = flow.full_board(rules)
    everything = {rules.vegetables: Layer(full, np.ones(1))}
    if not rules.planting:
        return everything
    return {
        rules.vegetables - holes: Layer(full - ended.boards, ended.chances)
        for holes, ended in flow.race(strategy, rules, everything, planting=True)
        if len(ended.boards)
    }
