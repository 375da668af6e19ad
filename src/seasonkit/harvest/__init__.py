"""The co-operative harvest game, and its odds. NumPy and pandas load only when odds are asked."""

from typing import TYPE_CHECKING

from seasonkit.errors import IllegalMove
from seasonkit.harvest.faces import Face
from seasonkit.harvest.game import Game
from seasonkit.harvest.position import PASS, Move, Position
from seasonkit.harvest.rules import CROPS, Rules
from seasonkit.harvest.strategies import StrategyError
from seasonkit.lazy import lazy_exports

__all__ = [
    "CROPS",
    "PASS",
    "Face",
    "Game",
    "IllegalMove",
    "Move",
    "Position",
    "Rules",
    "StrategyError",
    "advise",
    "harvest_chances",
    "league",
    "review",
    "simulate",
    "win_chance",
]

if TYPE_CHECKING:
    from seasonkit.odds.coach.advice import advise
    from seasonkit.odds.coach.hindsight import review
    from seasonkit.odds.exact.chances import harvest_chances, win_chance
    from seasonkit.odds.simulate.league import league
    from seasonkit.odds.simulate.simulation import simulate
else:
    __getattr__, __dir__ = lazy_exports(
        globals(),
        {
            "advise": "seasonkit.odds.coach.advice",
            "harvest_chances": "seasonkit.odds.exact.chances",
            "league": "seasonkit.odds.simulate.league",
            "review": "seasonkit.odds.coach.hindsight",
            "simulate": "seasonkit.odds.simulate.simulation",
            "win_chance": "seasonkit.odds.exact.chances",
        },
    )
