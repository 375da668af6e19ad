"""The strategies' names, and the check of what is given as a strategy."""

from collections.abc import Callable, Sequence
from typing import Any

from seasonkit.core.errors import Refusal
from seasonkit.core.screen_words import word_to_type
from seasonkit.core.student_output import name_of
from seasonkit.harvest.position import Move, Position
from seasonkit.harvest.rules import Rules, overrides_the_engine
from seasonkit.harvest.strategies import SIMPLE

NAMES = (*SIMPLE, "best")

# Wider than `Strategy`: a student's function may return anything, and is told so.
NameOrFunction = str | Callable[..., Any]
OneOrEach = NameOrFunction | Sequence[NameOrFunction]  # for the whole table, or one a seat


class Seats:
    """A strategy made of one for each seat: it asks whoever's turn it is."""

    def __init__(self, strategies: Sequence[NameOrFunction]) -> None:
        self.strategies = tuple(strategies)
        self.__name__ = " + ".join(map(name_of, strategies))
        self._functions = [SIMPLE[s] if isinstance(s, str) else s for s in strategies]

    def __call__(self, position: Position, moves: list[Move]) -> Any:
        return self._functions[position.player](position, moves)


def by_seat(strategy: NameOrFunction, rules: Rules) -> tuple[NameOrFunction, ...]:
    return strategy.strategies if isinstance(strategy, Seats) else (strategy,) * rules.seats


def checked_strategy(strategy: object, rules: Rules) -> NameOrFunction:
    """A name or a function. A list of them, one a seat, becomes one function."""
    if isinstance(strategy, list | tuple):
        return _seated([_checked(each, rules) for each in strategy], rules)
    return _checked(strategy, rules)


def _seated(strategies: list[NameOrFunction], rules: Rules) -> NameOrFunction:
    if len(strategies) != rules.seats:
        raise Refusal(
            f"This game has {rules.seats} player{'s' * (rules.seats > 1)}, but the list of "
            f"strategies has {len(strategies)}. Give one for each seat, or change gardens= or "
            "players=. To compare strategies, use harvest.league."
        )
    if all(each == strategies[0] for each in strategies):
        return strategies[0]
    if "best" in strategies:
        raise Refusal('"best" is a plan for the whole table. For one seat, use "together".')
    return Seats(strategies)


def _checked(strategy: object, rules: Rules) -> NameOrFunction:
    if callable(strategy):
        return strategy
    if not isinstance(strategy, str) or strategy not in NAMES:
        hint = " Put the rules second, or write rules=..." if isinstance(strategy, Rules) else ""
        if isinstance(strategy, Position):
            hint = ' Put the position second, as in win_chance("together", position).'
        raise Refusal(
            f"strategy must be one of {', '.join(map(repr, NAMES))}, or a function of your own, "
            f"named with no brackets after it; not {strategy!r}.{hint}"
            + word_to_type(strategy, NAMES)
        )
    if strategy == "best" and rules.planting:
        raise Refusal('"best" covers the harvest only. Use planting=False, or "together".')
    if strategy == "best" and overrides_the_engine(rules):
        raise Refusal(f'"best" does not know what {type(rules).__name__} changes. Use "together".')
    return strategy
