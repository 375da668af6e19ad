"""Ways to choose a pick. A strategy is given the position and the picks that fit the roll.

It returns one of them, or `PASS` when none is in the player's own gardens. Passing is not listed
in `moves`, so that every move has a `.garden` and a `.crop`.
"""

import random
from collections.abc import Callable, Sequence

from seasonkit.core.errors import StrategyError as StrategyError
from seasonkit.core.student_code import name_of, still_running, what_it_raised, what_it_returned
from seasonkit.harvest.position import PASS, Move, Pass, Position
from seasonkit.harvest.rules import CROPS, Rules

Strategy = Callable[[Position, list[Move]], Move | Pass]


def garden_order(strategy: str, rules: Rules, player: int) -> list[int]:
    """All that tells three of the strategies apart: the gardens that a player tries, in order."""
    gardens = range(rules.gardens)
    if strategy == "alone":
        return [garden for garden in gardens if rules.owner(garden) == player]
    if strategy == "own_first":
        return sorted(gardens, key=lambda garden: (rules.owner(garden) - player) % rules.seats)
    return list(gardens)


def first_that_fits(position: Position, moves: list[Move], order: Sequence[int]) -> Move | Pass:
    """In the first of these gardens that fits, the most plentiful crop; of equals, the first."""
    for garden in order:
        chosen: Move | Pass = PASS
        counts, most = position.gardens[garden], 0
        for move in moves:
            if move.garden == garden and (count := counts[CROPS.index(move.crop)]) > most:
                chosen, most = move, count
        if most:
            return chosen
    return PASS


def together(position: Position, moves: list[Move]) -> Move:
    """Everyone works on the first garden that fits."""
    move = first_that_fits(position, moves, [moves[0].garden])
    assert move != PASS
    return move


def own_first(position: Position, moves: list[Move]) -> Move:
    """My own garden if it fits, else the next player's, and so on."""
    order = garden_order("own_first", position.rules, position.player)
    move = first_that_fits(position, moves, order)
    assert move != PASS
    return move


def alone(position: Position, moves: list[Move]) -> Move | Pass:
    """My own garden, or nothing."""
    return first_that_fits(position, moves, garden_order("alone", position.rules, position.player))


def at_random(position: Position, moves: list[Move]) -> Move:
    return random.choice(moves)


SIMPLE: dict[str, Strategy] = {
    "alone": alone,
    "own_first": own_first,
    "together": together,
    "random": at_random,
}


def choose(strategy: Strategy, position: Position, roll: str) -> Move | Pass:
    """Ask a strategy for its move, and explain it if the strategy goes wrong."""
    try:
        answer = strategy(position, position.moves(roll))
    except KeyboardInterrupt as stop:
        raise still_running(stop) from None
    except Exception as error:
        raise failure(strategy, error, position, roll) from error
    return checked_move(strategy, answer, position, roll)


def steady_choice(strategy: Strategy, position: Position, roll: str) -> Move | Pass:
    """`choose`, for exact odds: a student's function must give the same move twice."""
    move = choose(strategy, position, roll)
    if strategy not in (alone, own_first, together) and move != choose(strategy, position, roll):
        raise StrategyError(
            f"The strategy {name_of(strategy)} gave two different moves in the same "
            "position, so it cannot be solved exactly. Use harvest.simulate for it."
        )
    return move


def failure(strategy: Strategy, error: Exception, position: Position, roll: str) -> StrategyError:
    return StrategyError(_complaint(strategy, what_it_raised(error), position, roll))


def checked_move(strategy: Strategy, answer: object, position: Position, roll: str) -> Move | Pass:
    moves = position.moves(roll)
    if isinstance(answer, tuple) and answer in moves:
        return moves[moves.index(answer)]
    if isinstance(answer, str) and answer == PASS and position.may_pass(roll):
        return PASS
    raise StrategyError(_complaint(strategy, what_it_returned(answer), position, roll))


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
