"""Files that a teacher opens in the tally: saved games and tallies, in any mix."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.harvest.match.match import Match
from seasonkit.tally.entries import Batch, digest, entry_for
from seasonkit.tally.file import read_tally

_JSON = re.compile(rb"[^\w,;]*{")


class Opened(NamedTuple):
    batches: tuple[Batch, ...]
    problems: tuple[str, ...]


def open_files(files: Iterable[tuple[str, bytes]], team: str, strategy: str) -> Opened:
    """A bad file keeps no other out. `team` and `strategy` are for saved games."""
    batches, problems = [], []
    for name, data in files:
        try:
            is_game = _JSON.match(data)
            batches.append(_game(data, name, team, strategy) if is_game else read_tally(data, name))
        except Refusal as error:
            problems.append(_("{file} was left out. {problem}").format(file=name, problem=error))
    return Opened(tuple(batches), tuple(problems))


def _game(data: bytes, name: str, team: str, strategy: str) -> Batch:
    match = Match.from_file(data)
    if not match.game.over:
        raise Refusal(_("That game is not finished. Play it to the end and save it again."))
    team = team.strip() or match.settings.names[0]
    steps, title = digest(match.game.steps), match.settings.title
    return Batch((entry_for(match.result(), team, strategy, steps, title),), name)
