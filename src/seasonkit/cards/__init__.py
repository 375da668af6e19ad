"""The season card game: pair cards whose months overlap."""

from typing import TYPE_CHECKING

from seasonkit.cards.deck import deck_names
from seasonkit.cards.moves import Ask, CallOut, Give, Keep, Lay
from seasonkit.cards.pairs import is_right
from seasonkit.cards.rules import Rules
from seasonkit.errors import StrategyError
from seasonkit.lazy import lazy_exports

if TYPE_CHECKING:
    from seasonkit.odds.simulate.cards import simulate

__all__ = [
    "Ask",
    "CallOut",
    "Give",
    "Keep",
    "Lay",
    "Rules",
    "StrategyError",
    "deck_names",
    "is_right",
    "simulate",
]

__getattr__, __dir__ = lazy_exports(globals(), {"simulate": "seasonkit.odds.simulate.cards"})
