"""The coach: which pick is best, and what the chance is now. It needs NumPy, but not pandas."""

from typing import Any, Literal, NamedTuple

from seasonkit.core.errors import Refusal
from seasonkit.core.student_code import name_of
from seasonkit.harvest.faces import Effect
from seasonkit.harvest.odds.coach import sampling
from seasonkit.harvest.odds.coach.lookahead import PATIENCE, bulk, weigh
from seasonkit.harvest.odds.starts import checked_position, moves_for, start_of
from seasonkit.harvest.position import Move, Position
from seasonkit.harvest.rules import has_standard_turns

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


def advise(position: Position, roll: str, **rule_changes: Any) -> Move:
    """The pick that gives the table its best chance to win, with `.garden` (from 0) and `.crop`.

    roll: "tomato", "pea", "carrot", "corn", "any" for the star, or the name of a `Face` that picks.
        If that gives several picks, this is the last of them. For the harvest only.

    In a game far bigger than the standard one, it is the pick in the garden nearest to finished.
    """
    return advise_with(start_of(checked_position(position), rule_changes), roll, 1)


def advise_with(position: Position, roll: str, picks: int) -> Move:
    """The same, with so many of the roll's picks still to make, counting this one."""
    moves = moves_for(_checked(position), roll)
    if not moves:
        raise Refusal(f"No garden has any {roll} left, so roll again.")
    # Of picks that are equally good, the one that a child would expect comes first.
    moves.sort(key=lambda move: bulk(position.after(move).gardens[move.garden]))
    options, rest = tuple(map(position.after_pick, moves)), _rest(position, roll, picks)
    found = len(moves) > 1 and weigh(position, options, rest, THINKING)
    if not found:
        return moves[0]
    good = max(found.chances) * (1 - TIE)
    return next(move for move, chance in zip(moves, found.chances, strict=True) if chance >= good)


def outlook(position: Position, roll: str | None = None, picks: int | None = None) -> Outlook:
    """The chance to win from a harvest position: before the roll, or with `roll` showing.

    picks: how many of the roll's are still to make, if not all.
    """
    face = _checked(position).rules.effects.get(roll or "")
    if face and not face.picks and not position.over:
        return outlook(position.after_turn(face))
    if found := solved(position, roll, picks=picks):
        return found
    if roll and position.moves(roll):
        position = sampling.usual_turn(position, roll, "together", picks)
    wins = sampling.wins([position], "together")[position]
    return Outlook(float(wins.mean()), "together", False)


def solved(
    position: Position, roll: str | None, patience: float = PATIENCE, picks: int | None = None
) -> Outlook | None:
    """The outlook, unless the game is so big that it has to be sampled."""
    if _checked(position).over:
        return Outlook(float(position.left == 0), "best", True)
    if roll is not None and (moves := moves_for(position, roll)):
        options = tuple(map(position.after_pick, moves))
        found = weigh(position, options, _rest(position, roll, picks), GLANCE, patience)
    else:
        found = weigh(position, (position,), None, GLANCE, patience)
    return Outlook(max(found.chances), found.play, found.play == "best") if found else None


def _rest(position: Position, roll: str, picks: int | None) -> Effect:
    """What will be left of the roll after one more pick."""
    face = position.rules.effects[roll]
    return Effect((picks or face.picks) - 1, face.winter)


def _checked(given: object) -> Position:
    position = checked_position(given)
    if position.planting:
        raise Refusal("The coach covers the harvest only, not the planting.")
    if not has_standard_turns(rules := position.rules):
        raise Refusal(
            f"The coach does not know what {name_of(rules.after_turn or rules)} changes. "
            "In a small game, harvest.win_chance and harvest.move_chances can judge any position."
        )
    return position
