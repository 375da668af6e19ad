"""A game looked back on: how much of it was the die, and how much the players."""

from typing import Any

import pandas as pd

from seasonkit.harvest.game import Game
from seasonkit.harvest.position import Move
from seasonkit.odds.coach.advice import outlook

COLUMNS: dict[str, Any] = {
    "turn": int,
    "player": int,
    "roll": object,
    "garden": "Int64",
    "crop": object,
    "before": float,
    "luck": float,
    "choice": float,
    "chance": float,
    "play": object,
}


def review(game: Game) -> pd.DataFrame:
    """The chance to beat Winter through a game, with a row for each turn of the harvest.

    `before` + `luck` + `choice` = `chance`, the chance after the turn. `luck` is what the roll
    did. `choice` is what the pick gave up against the best that the coach saw, so it is 0 or less.
    `play` is what `before` assumes from there on: "best", the "coach"'s plan, or "together".
    `turn`, `player`, `roll`, `garden` and `crop` say what happened.
    """
    if not isinstance(game, Game):
        raise TypeError(f"game must be a harvest.Game, such as board.game, not {type(game)}.")
    by_turn = {past.turns: past.last_turn for past in game.replay()}
    rows: list[tuple[object, ...]] = []
    for turn in by_turn.values():
        if turn is None or turn.before.planting:
            continue
        before, after = outlook(turn.before), outlook(turn.after).chance
        rolled = after
        options = len(turn.before.moves(turn.roll)) + turn.before.may_pass(turn.roll)
        if turn.move is not None and options > 1:
            rolled = max(outlook(turn.before, turn.roll).chance, after)
        garden, crop = turn.move if isinstance(turn.move, Move) else (None, None)
        what = len(rows) + 1, turn.before.player, turn.roll, garden, crop
        rows.append(
            (*what, before.chance, rolled - before.chance, after - rolled, after, before.play)
        )
    return pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)
