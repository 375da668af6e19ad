"""What may be given as a strategy."""

from collections.abc import Callable
from typing import Any

from seasonkit.core.errors import Refusal
from seasonkit.harvest.rules import Rules, has_standard_turns
from seasonkit.harvest.strategies import SIMPLE

NAMES = (*SIMPLE, "best")

# Wider than `Strategy`: a student's function may return anything, and is told so.
NameOrFunction = str | Callable[..., Any]


def checked_strategy(strategy: object, rules: Rules) -> NameOrFunction:
    if callable(strategy):
        return strategy
    if not isinstance(strategy, str) or strategy not in NAMES:
        hint = " Put the rules second, or write rules=..." if isinstance(strategy, Rules) else ""
        raise Refusal(
            f"strategy must be one of {', '.join(map(repr, NAMES))}, or a function of your own, "
            f"named with no brackets after it; not {strategy!r}.{hint}"
        )
    if strategy == "best" and rules.planting:
        raise Refusal('"best" covers the harvest only. Use planting=False, or "together".')
    if strategy == "best" and not has_standard_turns(rules):
        raise Refusal(f'"best" does not know what {type(rules).__name__} changes. Use "together".')
    return strategy
