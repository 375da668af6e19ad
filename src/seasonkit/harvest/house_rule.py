"""A house rule: a student's `after_turn` function, asked what becomes of a finished turn.

Its answer is None, a position or a dictionary of chances. Here all three become `Chances`.
"""

import random
from math import isclose
from numbers import Real
from typing import Any

from seasonkit.core.errors import Refusal, StrategyError
from seasonkit.core.student_code import (
    name_of,
    still_running,
    what_it_raised,
    where_it_begins,
    where_it_returns,
)
from seasonkit.harvest.position import Position, Turn
from seasonkit.harvest.rules import Rules

Chances = dict[Position, float]  # each is above 0, and they add up to 1

MOST_TURNS = 20_000  # a standard game takes about 60
_ANSWERS = (
    "It should return None for no change, a position such as turn.after.replace(winter=0), "
    "or a dictionary of positions and their chances."
)


class RuleError(StrategyError):
    """An `after_turn` function raised, gave an answer that makes no sense, or has no end."""


def chances(turn: Turn) -> Chances:
    """The positions that play may go on from. With no rule, or at the game's end, `turn.after`."""
    if turn.after.rules.after_turn is None or turn.after.over:
        return {turn.after: 1.0}
    state = random.getstate()
    found = ask(turn)
    if random.getstate() != state:
        raise _complaint(
            turn,
            f"uses random itself.\n{where_it_begins(turn.after.rules.after_turn)}",
            "Return the chances, as in {turn.after.replace(winter=0): 1/3, turn.after: 2/3}, "
            "and the kit will draw among them.",
        )
    return found


def ask(turn: Turn) -> Chances:
    """`chances` in a game that goes on, less the slow check that the rule is not random."""
    rule: Any = turn.after.rules.after_turn
    try:
        answer = rule(turn)
    except KeyboardInterrupt as stop:
        raise still_running(stop) from None
    except Exception as error:
        raise failure(turn, error) from error
    return understood(answer, turn)


def failure(turn: Turn, error: Exception) -> RuleError:
    return _complaint(turn, what_it_raised(error), "")


def understood(answer: object, turn: Turn) -> Chances:
    """An answer as chances, or a `RuleError` that says what is wrong with it."""
    try:
        return _as_chances(answer, turn.after)
    except Refusal as fault:
        rule: Any = turn.after.rules.after_turn
        problem = f"returned {answer!r:.300}\n{where_it_returns(rule, turn)}"
        raise _complaint(turn, problem, str(fault)) from None


def drawn(among: Chances, number: float) -> Position:
    """The position that a number from 0 to 1 lands on, with the chances laid end to end."""
    for position, chance in among.items():
        if (number := number - chance) < 0:
            return position
    return position  # only rounding can leave any over


def most_turns(rules: Rules) -> int:
    """A game that is still going after this many is taken to be endless."""
    return max(MOST_TURNS, 100 * rules.vegetables)


def endless(rules: Rules) -> RuleError:
    return RuleError(
        f"The rule {name_of(rules.after_turn)} never lets the game end: one was still going "
        f"after {most_turns(rules):,} turns.\n{where_it_begins(rules.after_turn)}\n"
        "Leave a way for the gardens to empty, or for Winter to fill."
    )


def _as_chances(answer: object, after: Position) -> Chances:
    if answer is None:
        return {after: 1.0}
    if not isinstance(answer, dict):
        return {_in_this_game(answer, after): 1.0}
    for given, chance in answer.items():  # nearly every answer is fine as it is
        if not (type(chance) is float and chance > 0 and type(given) is Position):
            break
        if given.rules is not after.rules or given.planting:
            break
    else:
        if isclose(sum(answer.values()), 1):
            return answer.copy()
    found: Chances = {}
    for given, chance in answer.items():
        position = _in_this_game(given, after)
        if not isinstance(chance, (float, Real)) or not 0 <= float(chance) <= 1:
            raise Refusal(f"A chance is a number from 0 to 1, such as 1/3, not {chance!r:.60}.")
        if chance:
            found[position] = found.get(position, 0.0) + float(chance)
    if not isclose(total := sum(found.values()), 1):
        raise Refusal(
            f"Its chances add up to {total:.10g}, not 1. Write a third as 1/3, and list "
            "turn.after too if nothing may happen. If two of the positions are the same, "
            "a dictionary keeps only the last one's chance."
        )
    return found


def _in_this_game(given: object, after: Position) -> Position:
    if not isinstance(given, Position):
        raise Refusal(_ANSWERS)
    if given.rules is after.rules and not given.planting:
        return given
    return after.replace(gardens=given.gardens, winter=given.winter, player=given.player)


def _complaint(turn: Turn, problem: str, advice: str) -> RuleError:
    after = turn.after
    return RuleError(
        f"The rule {name_of(after.rules.after_turn)} {problem}\n"
        f"  turn.roll = {turn.roll!r}, turn.picks = {turn.picks}\n"
        f"  turn.after.gardens = {after.gardens}\n"
        f"  turn.after.winter = {after.winter}, turn.after.player = {after.player}\n"
        f"{advice}".rstrip()
    )
