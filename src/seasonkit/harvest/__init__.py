"""The co-operative harvest game, and its odds. NumPy and pandas load only when odds are asked."""

from typing import TYPE_CHECKING

from seasonkit.harvest.game import Game
from seasonkit.harvest.position import PASS, Move, Position
from seasonkit.harvest.rules import CROPS, Rules
from seasonkit.harvest.strategies import StrategyError
from seasonkit.lazy import front_door
from seasonkit.mistakes import IllegalMove

__all__ = [
    "CROPS",
    "PASS",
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
    from seasonkit.odds.coach import advise
    from seasonkit.odds.exact import harvest_chances, win_chance
    from seasonkit.odds.hindsight import review
    from seasonkit.odds.league_table import league
    from seasonkit.odds.simulation import simulate
else:
    __getattr__, __dir__ = front_door(
        globals(),
        {
            "advise": "seasonkit.odds.coach",
            "harvest_chances": "seasonkit.odds.exact",
            "league": "seasonkit.odds.league_table",
            "review": "seasonkit.odds.hindsight",
            "simulate": "seasonkit.odds.simulation",
            "win_chance": "seasonkit.odds.exact",
        },
    )
