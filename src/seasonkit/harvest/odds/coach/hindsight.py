"""A game looked back on: how much of it was the die, and how much the players."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from seasonkit.core.errors import Refusal, switch, whole_number
from seasonkit.core.student_output import first_lines_only, name_of, with_short_errors
from seasonkit.harvest.game import Game, Turn
from seasonkit.harvest.odds.coach import sampling
from seasonkit.harvest.odds.coach.advice import GLANCE, Outlook, solved
from seasonkit.harvest.odds.exact.best_play import RuledBest
from seasonkit.harvest.position import Position

if TYPE_CHECKING:
    import pandas as pd

Row = tuple[Any, ...]  # a value for each of the COLUMNS
BLOCK = 8  # turns whose positions are sampled at once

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


@with_short_errors
def review(game: Game, *, helping: bool = True) -> "pd.DataFrame":
    """The chance to beat Winter through a game, with a row for each turn of the harvest.

    helping: False for a no-helping round, in which players could pick only in their own gardens.

    `before` + `luck` + `choice` = `chance`, the chance after the turn. `luck` is what the roll
    did. `choice` is what the pick gave up against the best that the coach saw, so it is 0 or less.
    `play` is what `before` assumes from there on: "best", the "coach"'s plan, "together" or
    "alone". The last two are sampled, and there a pick is blamed only if it is clearly worse than
    that way's own pick. `turn`, `player`, `roll`, `garden` and `crop` say what happened; of a
    turn with several picks, the last.

    With `after_turn`, only a small game with helping can be reviewed, against exact best play.
    """
    if isinstance(game, Game) and game.rules.after_turn and switch("helping", helping):
        return review_table(_ruled_rows(game))
    return review_table(review_rows(game, helping, 0, turn_count(game)))


def turn_count(game: Game) -> int:
    """How many rows the review has."""
    return len(_harvest_turns(game))


def review_rows(game: Game, helping: bool, first: int, count: int) -> list[Row]:
    """Up to `count` rows from row `first` (from 0). They are the same however a review is cut."""
    turns = _harvest_turns(game)
    if not switch("helping", helping) and any(map(_helped, turns)):
        raise Refusal("Someone picked in a neighbour's garden in this game. Use helping=True.")
    helping = helping or game.rules.seats == 1  # one player owns every garden
    first = whole_number("first", first, 0)
    turns = turns[first:][: whole_number("count", count, 0)]
    blocks = (turns[start : start + BLOCK] for start in range(0, len(turns), BLOCK))
    rows = (row for block in blocks for row in _rows(block, helping))
    return [(number, *row) for number, row in enumerate(rows, first + 1)]


def review_table(rows: list[Row]) -> "pd.DataFrame":
    import pandas as pd  # only here, so that a process that works out rows needs NumPy alone

    return pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)


def _harvest_turns(game: Game) -> list[Turn]:
    if not isinstance(game, Game):
        raise TypeError(f"game must be a harvest.Game, such as board.game, not {type(game)}.")
    by_turn = {past.turns: past.last_turn for past in game.replay()}
    return [turn for turn in by_turn.values() if turn and not turn.before.planting]


def _helped(turn: Turn) -> bool:
    return not all(turn.before.is_mine(move.garden) for move in turn.picks)


def _rows(turns: list[Turn], helping: bool) -> Iterator[Row]:
    way: sampling.Way = "together" if helping else "alone"

    def solve(position: Position, roll: str | None = None) -> Outlook | None:
        # A review asks about every turn, so it turns to sampling sooner than the meter does.
        return solved(position, roll, GLANCE) if helping or position.over else None

    known = {at: solve(at) for turn in turns for at in (turn.before, turn.after)}
    best: dict[Turn, float] = {}  # for a pick that the coach can judge, the most on offer
    usual: dict[Turn, Position] = {}  # for the others, where the usual pick would have led
    for turn in filter(_had_a_choice, turns):
        if known[turn.before] and known[turn.after] and (found := solve(turn.before, turn.roll)):
            best[turn] = found.chance
        else:
            usual[turn] = sampling.usual_turn(turn.before, turn.roll, way)
    unknown = [position for position, found in known.items() if not found]
    wins = sampling.wins([*unknown, *usual.values(), *(turn.after for turn in usual)], way)
    chances = {at: found.chance if found else float(wins[at].mean()) for at, found in known.items()}

    for turn in turns:
        before, after = chances[turn.before], chances[turn.after]
        rolled = max(best.get(turn, 0), after)  # with the die showing, and the pick still to make
        if turn in usual:
            rolled = min(after + sampling.clear_loss(wins[usual[turn]], wins[turn.after]), 1.0)
        garden, crop = turn.picks[-1] if turn.picks else (None, None)
        play = found.play if (found := known[turn.before]) else way
        what = turn.before.player, turn.roll, garden, crop
        yield *what, before, rolled - before, after - rolled, after, play


def _ruled_rows(game: Game) -> list[Row]:
    """What a house rule draws is luck, like the roll."""
    history = [past for past in game.replay() if past.roll is None and not past.chances]
    ends = {past.turns: past for past in history if past.last_turn}
    others = [position for ruling in game.rulings for position in ruling]
    rows = []
    with first_lines_only(name_of(game.rules.after_turn)):
        best = RuledBest(history[0].position, [*others, history[-1].position])
        for (number, end), ruling in zip(
            ends.items(), [*game.rulings, {game.position: 1.0}], strict=False
        ):
            turn = end.last_turn
            assert turn
            before, after = best.chance({turn.before: 1}), best.chance({end.position: 1})
            choice = min(best.chance(ruling) - best.chance_with(turn.before, turn.roll), 0.0)
            what = turn.before.player, turn.roll, *(turn.picks or [(None, None)])[-1]
            rows.append((number, *what, before, after - before - choice, choice, after, "best"))
    return rows


def _had_a_choice(turn: Turn) -> bool:
    options = len(turn.before.moves(turn.roll)) + turn.before.may_pass(turn.roll)
    return turn.move is not None and options > 1
