"""Exact odds: no dice are rolled."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from seasonkit.core.errors import Refusal
from seasonkit.core.student_output import first_lines_only, name_of, with_short_errors
from seasonkit.harvest.faces import Effect
from seasonkit.harvest.odds.exact import flow, lengths, limits
from seasonkit.harvest.odds.exact.best import TIE, Best
from seasonkit.harvest.odds.exact.chain import TooLong
from seasonkit.harvest.odds.exact.flow import Layer
from seasonkit.harvest.odds.exact.plans import Crop, Solution, columns_of, in_order
from seasonkit.harvest.odds.exact.positions import Positions
from seasonkit.harvest.odds.names import NameOrFunction, OneOrEach, checked_strategy
from seasonkit.harvest.odds.starts import checked_position, moves_for, start_of
from seasonkit.harvest.position import Position
from seasonkit.harvest.rules import STANDARD, Rules, has_standard_turns
from seasonkit.harvest.strategies import SIMPLE

if TYPE_CHECKING:
    import pandas as pd

TAIL = 1e-12  # the chance of the lengths that `length_chances` leaves off


@with_short_errors
def win_chance(
    strategy: OneOrEach = "together", rules: Rules | Position = STANDARD, **rule_changes: Any
) -> float:
    """The exact chance to win, from 0 to 1.

    strategy: as in `simulate`. A function of your own must never choose at random.
    rules: the rules of a new game, or a `Position` to play on from.
    rule_changes: any of `Rules`' fields, such as gardens=2.

    "together" can be solved with four standard gardens (three with planting), the other names
    with two, and a function with one; later in a game, with more. With `after_turn` the limit is
    300,000 positions. A game that is too big gets a ValueError, which says what will work.
    """
    start = start_of(rules, rule_changes)
    strategy = _checked(strategy, start)
    if start.over and not start.planting:
        return float(start.left == 0)
    with _watching(strategy, start):
        if not has_standard_turns(start.rules):
            return Positions(strategy, start).win_chances()[0]
        limits.refuse_if_too_big(strategy, start)
        return _chance(_player(strategy, start), start)


def exact_chance(way: str, rules: Rules, seconds: float = limits.MOST_SECONDS) -> float | None:
    """`win_chance`, or None if the way to play is no strategy or would take longer to solve."""
    if way not in SIMPLE or limits.seconds(way, rules) > min(seconds, limits.MOST_SECONDS):
        return None
    return win_chance(way, rules)


@with_short_errors
def move_chances(
    position: Position, roll: str, strategy: OneOrEach = "best", **rule_changes: Any
) -> "pd.DataFrame":
    """The exact chance to win after each pick that fits a roll: `garden`, `crop` and `chance`.

    roll: "tomato", "pea", "carrot", "corn", "any" for the star, or the name of a `Face` that picks.
        If that gives several picks, this is the first of them.
    strategy: how play goes on after the pick. "together" can be solved from any standard position.

    The best pick comes first. The limits are as in `win_chance`.
    """
    import pandas as pd  # only here, so that `win_chance` needs NumPy alone

    start = start_of(checked_position(position), rule_changes)
    strategy, moves = _checked(strategy, start), moves_for(start, roll)
    with _watching(strategy, start):
        if not moves:
            chances = []
        elif has_standard_turns(start.rules):
            limits.refuse_if_too_big(strategy, start, times=len(moves))
            player, rest = _player(strategy, start), start.rules.effects[roll].less()
            chances = [_chance(player, start.after_pick(move), rest) for move in moves]
        else:
            chances = Positions(strategy, start, roll).win_chances()
    rows = [(*move, chance) for move, chance in zip(moves, chances, strict=True)]
    rows.sort(key=lambda row: -round(row[2] / TIE))
    return pd.DataFrame(rows, columns=["garden", "crop", "chance"])


@with_short_errors
def length_chances(
    strategy: OneOrEach = "together", rules: Rules | Position = STANDARD, **rule_changes: Any
) -> "pd.Series[float]":
    """The exact chance that a game, won or lost, takes each number of `turns`, from 0 up.

    It stops where less than 1e-12 is left. From a position, it counts the turns still to come.
    The arguments are as in `win_chance`, and the limits a little lower.
    """
    start = start_of(rules, rule_changes)
    strategy = _checked(strategy, start)
    if start.over and not start.planting:
        return _series([1.0], "turns")
    with _watching(strategy, start):
        if has_standard_turns(start.rules) and not start.planting:
            limits.refuse_if_too_big(strategy, start, by_turn=True)
            turns = lengths.by_turn(_player(strategy, start), start)
        else:
            found = Positions(strategy, start)
            turns = found.chain.by_turn(found.starts[0])
        chances = []
        for ended, going_on in turns:
            chances.append(ended)
            if going_on < TAIL:
                return _series(chances, "turns")
    raise TooLong


@with_short_errors
def harvest_chances(
    strategy: OneOrEach = "together", rules: Rules | Position = STANDARD, **rule_changes: Any
) -> "pd.Series[float]":
    """The exact chance of each size of harvest, from 0 vegetables picked to all of them.

    The arguments and the limits are as in `win_chance`. What a position lacks counts as picked.
    """
    return _series(chances_by_size(strategy, start_of(rules, rule_changes)), "picked")


def chances_by_size(strategy: OneOrEach, rules: Rules | Position) -> NDArray[np.float64]:
    start = start_of(rules)
    strategy, rules = _checked(strategy, start), start.rules
    if rules.planting and not start.planting:
        raise Refusal("This position does not say how much was planted. Use win_chance for it.")
    if start.over and not start.planting:
        return np.eye(1, rules.vegetables + 1, rules.vegetables - start.left).ravel()
    with _watching(strategy, start):
        if not has_standard_turns(rules):
            return Positions(strategy, start).harvest_chances()
        limits.refuse_if_too_big(strategy, start, by_size=True)
        player, chances = _player(strategy, start), np.zeros(rules.vegetables + 1)
        if start.planting:
            crops = _crops(player, start).items()
            races = {size: flow.race(player, rules, {size: crop}) for size, crop in crops}
        else:
            races = {rules.vegetables: flow.race_from(player, start)}
        for size, race in races.items():
            for left, ended in race:
                chances[size - left] += ended.chances.sum()
    return chances


def _checked(strategy: OneOrEach, start: Position) -> NameOrFunction:
    return checked_strategy(strategy, replace(start.rules, planting=start.planting))


def _player(strategy: NameOrFunction, start: Position) -> NameOrFunction:
    return Best(start) if strategy == "best" else strategy


def _watching(strategy: NameOrFunction, start: Position) -> AbstractContextManager[None]:
    own = [name_of(each) for each in (strategy, start.rules.after_turn) if callable(each)]
    return first_lines_only(" and ".join(own)) if own else nullcontext()


def _chance(strategy: NameOrFunction, start: Position, rest: Effect | None = None) -> float:
    """Before the roll; or just after a pick, with the `rest` of its roll still to come."""
    rules = start.rules
    if isinstance(strategy, Best):
        return strategy.chance(start, rest)
    if limits.has_shortcut(strategy, start):
        columns = [Crop([column], in_order(range(rules.gardens))) for column in columns_of(start)]
        return Solution(columns, rules, simple=True).chance(start, rest)
    if not start.planting:
        race = flow.race_from(strategy, start, rest)
    elif crops := {size: crop for size, crop in _crops(strategy, start, rest).items() if size}:
        race = flow.race(strategy, rules, crops)
    else:  # nothing can be planted
        return 0.0
    return min(float(dict(race)[0].chances.sum()), 1.0)


def _crops(
    strategy: NameOrFunction, start: Position, rest: Effect | None = None
) -> dict[int, Layer]:
    """The boards that a planting can leave for the harvest, by how many vegetables they hold."""
    full = flow.board_of(start_of(start.rules))
    return {
        start.rules.vegetables - holes: Layer(full - ended.boards, ended.chances)
        for holes, ended in flow.race_from(strategy, start, rest)
        if len(ended.boards)
    }


def _series(chances: Any, name: str) -> "pd.Series[float]":
    import pandas as pd

    return pd.Series(chances, pd.RangeIndex(len(chances), name=name), float, "chance")
