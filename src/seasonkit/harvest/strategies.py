"""Ways to choose a pick. A strategy is given the position and the picks that fit the roll.

It returns one of them, or `PASS` when none is in the player's own gardens. Passing is not listed
in `moves`, so that every move has a `.garden` and a `.crop`.
"""

import random
from collections.abc import Callable

from seasonkit.harvest.position import PASS, Move, Pass, Position
from seasonkit.harvest.rules import CROPS

Strategy = Callable[[Position, list[Move]], Move | Pass]


class StrategyError(ValueError):
    """A strategy raised, or returned something that is not a legal move."""


def together(position: Position, moves: list[Move]) -> Move:
    """Everyone works on the first garden that fits."""
    return _most_plentiful(position, moves, moves[0].garden)


def own_first(position: Position, moves: list[Move]) -> Move:
    """My own garden if it fits, else the next player's, and so on."""
    rules = position.rules
    nearest = min(moves, key=lambda m: (rules.owner(m.garden) - position.player) % rules.seats)
    return _most_plentiful(position, moves, nearest.garden)


def alone(position: Position, moves: list[Move]) -> Move | Pass:
    """My own garden, or nothing."""
    move = own_first(position, moves)
    return move if position.is_mine(move.garden) else PASS


def at_random(position: Position, moves: list[Move]) -> Move:
    return random.choice(moves)


def _most_plentiful(position: Position, moves: list[Move], garden: int) -> Move:
    here = [move for move in moves if move.garden == garden]
    return max(here, key=lambda move: position.gardens[garden][CROPS.index(move.crop)])


SIMPLE: dict[str, Strategy] = {
    "alone": alone,
    "own_first": own_first,
    "together": together,
    "random": at_random,
}


def choose(strategy: Strategy, position: Position, roll: str) -> Move | Pass:
    """Ask a strategy for its move, and explain it if the strategy goes wrong."""
    moves = position.moves(roll)
    try:
        answer = strategy(position, list(moves))
    except Exception as error:
        problem = f"raised {type(error).__name__}: {error}"
        raise StrategyError(_complaint(strategy, problem, position, roll)) from error
    if isinstance(answer, tuple) and answer in moves:
        return moves[moves.index(answer)]
    if isinstance(answer, str) and answer == PASS and position.may_pass(roll):
        return PASS
    problem = f"returned {answer!r}" + (". Is a `return` missing?" if answer is None else "")
    raise StrategyError(_complaint(strategy, problem, position, roll))


def _complaint(strategy: Strategy, problem: str, position: Position, roll: str) -> str:
    passing = ", or harvest.PASS" if position.may_pass(roll) else ""
    return (
        f"The strategy {getattr(strategy, '__name__', strategy)} {problem}\n"
        f"  position.gardens = {position.gardens}\n"
        f"  position.winter = {position.winter}, position.player = {position.player}, "
        f"and the roll was {roll!r}\n"
        f"  moves = {position.moves(roll)}\n"
        f"It should return one of these moves, such as moves[0]{passing}."
    )
