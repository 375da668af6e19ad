"""The co-operative harvest game, and its odds."""

from seasonkit.harvest.game import Game
from seasonkit.harvest.position import PASS, Move, Position
from seasonkit.harvest.rules import CROPS, Rules
from seasonkit.harvest.strategies import StrategyError
from seasonkit.mistakes import IllegalMove

__all__ = ["CROPS", "PASS", "Game", "IllegalMove", "Move", "Position", "Rules", "StrategyError"]
