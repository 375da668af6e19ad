"""Where a question about the odds starts: a new game or a position, and perhaps a roll."""

from collections.abc import Mapping
from typing import Any

from seasonkit.core.errors import Refusal
from seasonkit.core.screen_words import word_to_type
from seasonkit.harvest.game import Game
from seasonkit.harvest.position import Move, Position
from seasonkit.harvest.rules import Rules, rules_with


def start_of(given: Rules | Position, changes: Mapping[str, Any] = {}) -> Position:
    """The first position of these rules, or this position; with some rules changed by name."""
    if isinstance(given, Game) or "position" in changes:
        raise TypeError('Give a position second, as in win_chance("together", game.position).')
    if not isinstance(given, Position):
        return Game.start(rules_with(given, {**changes})).position
    if not changes:
        return given
    rules = rules_with(given.rules, {**changes})
    return Position(given.gardens, given.winter, given.player, rules, planting=given.planting)


def checked_position(position: object) -> Position:
    if not isinstance(position, Position):
        example = "harvest.Position([(3, 3, 3, 3), (1, 0, 2, 2)], winter=2)"
        raise TypeError(f"position must be like {example}, not {position!r}.")
    return position


def moves_for(position: Position, roll: str) -> list[Move]:
    """The picks that fit a roll, which must be a face that picks."""
    rules = position.rules
    faces = tuple(face for face in dict.fromkeys(rules.die) if rules.effects[face].picks)
    if roll not in faces:
        raise Refusal(f"roll must be one of {faces}, not {roll!r}.{word_to_type(roll, faces)}")
    if position.over:
        raise Refusal("This game is over, so there is nothing to pick.")
    return position.moves(roll)
