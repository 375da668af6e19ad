"""A card player that is a student's function. It is given its seat's view, and never the game."""

from collections.abc import Callable
from typing import Any

from seasonkit.cards.game import Game
from seasonkit.cards.moves import Move
from seasonkit.cards.view import View, view_of
from seasonkit.core.errors import IllegalMove
from seasonkit.core.errors import StrategyError as StrategyError
from seasonkit.core.student_code import still_running, what_it_raised, what_it_returned

Player = Callable[[View, list[Move]], Any]  # it may return anything, and is told so

MOVES_SHOWN = 6


def after_its_move(player: Player, game: Game) -> Game:
    """Ask the function for its move and play that, or explain what went wrong."""
    try:
        answer = player(view_of(game, game.mover), game.moves)
    except KeyboardInterrupt as stop:
        raise still_running(stop) from None
    except Exception as error:
        raise StrategyError(_complaint(player, what_it_raised(error), game)) from error
    if not isinstance(answer, Move):
        raise StrategyError(_complaint(player, what_it_returned(answer), game))
    try:
        return game.play(answer)
    except IllegalMove as error:
        problem = f"{what_it_returned(answer)}. {error}"
    raise StrategyError(_complaint(player, problem, game))


def _complaint(player: Player, problem: str, game: Game) -> str:
    view, moves = view_of(game, game.mover), game.moves
    listed = [*map(repr, moves)]
    if len(listed) > MOVES_SHOWN:
        listed[MOVES_SHOWN - 1 : -1] = [f"... {len(moves) - MOVES_SHOWN} more ..."]
    return (
        f"The player {getattr(player, '__name__', player)} {problem}\n"
        f"  view.phase = {view.phase!r}, view.seat = {view.seat}, view.month = {view.month}\n"
        f"  view.hand = {view.hand}\n"
        f"  moves = [{', '.join(listed)}]\n"
        "It should be `def player(view, moves)`, and return one of these moves, such as moves[-1]."
    )
