"""A table as the text fields of a handed-in answer. Anyone can edit those, so each is checked."""

from collections.abc import Mapping
from itertools import count, takewhile

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.harvest.match import wording as says
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.tables.small_game import SmallGame
from seasonkit.harvest.odds.tables.table import dump_table, game_text, load_table
from seasonkit.harvest.rules import Rules

PIECE = 16_000  # characters, since a field holds only so many


def as_fields(table: Array, rules: Rules) -> dict[str, str]:
    text = dump_table(table)
    pieces = (text[at : at + PIECE] for at in range(0, len(text), PIECE))
    return {"game": game_text(rules)} | {f"table {n}": one for n, one in enumerate(pieces, 1)}


def legal_play(fields: Mapping[str, str], game: SmallGame) -> Array:
    """Or else a Refusal, for the teacher, that says what is wrong."""
    if "game" not in fields:
        raise Refusal(_("Its function did not work when it was last run, so it has no table."))
    if fields["game"] != game_text(game.rules):
        raise Refusal(_("It was entered for a game with other rules."))
    pieces = takewhile(bool, (fields.get(f"table {n}", "") for n in count(1)))
    table = load_table("".join(pieces), game.rules)
    if choice := game.illegal_choice(table):
        problem = _(
            "Its table breaks the rules when the gardens are {gardens} and the die shows: {face}."
        )
        raise Refusal(problem.format(gardens=choice.position.gardens, face=says.face(choice.roll)))
    return game.play_of(table)
