"""The coach: which pick is best, and what the chance is now. It needs NumPy, but not pandas."""

from typing import Literal, NamedTuple

from seasonkit.harvest.position import Move, Position
from seasonkit.harvest.rules import WINTER
from seasonkit.odds.coach import sampling
from seasonkit.odds.coach.lookahead import PATIENCE, bulk, weigh

THINKING = 0.13  # counted seconds for a hint
GLANCE = 0.04  # and for the meter, which is read after every move
TIE = 2e-6  # chances this close count as equal, so that rounding cannot change the advice


class Outlook(NamedTuple):
    """The chance to beat Winter, and the play that it assumes from here on.

    "best" is exact. "coach" is the chance of the coach's present plan, a little under the best.
    "together" is sampled, for games far bigger than the standard one: everyone works on
    the garden nearest to finished.
    """

    chance: float
    play: Literal["best", "coach", "together"]
    exact: bool


def advise(position: Position, roll: str) -> Move:
    """The pick that gives the table its best chance to win, with `.garden` (from 0) and `.crop`.

    roll: "tomato", "pea", "carrot", "corn", or "any" for the star. For the harvest only.

    In a game far bigger than the standard one, it is the pick in the garden nearest to finished.
    """
    moves = _moves(_checked(position), roll)
    if not moves:
        raise ValueError(f"No garden has any {roll} left, so roll again.")
    # Of picks that are equally good, the one that a child would expect comes first.
    moves.sort(key=lambda move: bulk(position.after(move).gardens[move.garden]))
    found = len(moves) > 1 and weigh(position, tuple(map(position.after, moves)), THINKING)
    if not found:
        return moves[0]
    good = max(found.chances) * (1 - TIE)
    return next(move for move, chance in zip(moves, found.chances, strict=True) if chance >= good)


def outlook(position: Position, roll: str | None = None) -> Outlook:
    """The chance to win from a harvest position: before the roll, or with `roll` showing."""
    if roll == WINTER and not _checked(position).over:
        return outlook(position.after_snowflake())
    if found := solved(position, roll):
        return found
    if roll and position.moves(roll):
        position = position.after(sampling.usual_pick(position, roll, "together"))
    wins = sampling.wins([position], "together")[position]
    return Outlook(float(wins.mean()), "together", False)


def solved(position: Position, roll: str | None, patience: float = PATIENCE) -> Outlook | None:
    """The outlook, unless the game is so big that it has to be sampled."""
    if _checked(position).over:
        return Outlook(float(position.left == 0), "best", True)
    moves = [] if roll is None else _moves(position, roll)
    found = weigh(position, tuple(map(position.after, moves)) or (position,), GLANCE, patience)
    return Outlook(max(found.chances), found.play, found.play == "best") if found else None


def _checked(position: object) -> Position:
    if not isinstance(position, Position):
        example = "harvest.Position([(3, 3, 3, 3), (1, 0, 2, 2)], winter=2)"
        raise TypeError(f"position must be like {example}, not {position!r}.")
    if position.planting:
        raise ValueError("The coach covers the harvest only, not the planting.")
    return position


def _moves(position: Position, roll: str) -> list[Move]:
    faces = position.rules.die[:-1]
    if roll not in faces:
        raise ValueError(f'roll must be one of {faces}, not {roll!r}. The star is "any".')
    if position.over:
        raise ValueError("This game is over, so there is nothing to pick.")
    return position.moves(roll)
