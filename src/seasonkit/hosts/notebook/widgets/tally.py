"""`class_tally`: the class tally in a notebook."""

from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from seasonkit.core.screens.styles import SHARED_CSS
from seasonkit.core.spreadsheets.files import file_bytes
from seasonkit.harvest.match.result import plain
from seasonkit.harvest.match.settings import without_code
from seasonkit.harvest.rules import Rules, rules_with
from seasonkit.hosts.notebook.widget import ScreenWidget, forwarded
from seasonkit.tally.file import read_tally
from seasonkit.tally.screens.screen import TallyScreen


class ClassTally(ScreenWidget):
    _css = SHARED_CSS + TallyScreen.css
    results = forwarded("results")


def class_tally(
    rules: Rules | None = None,
    *,
    path: str | PathLike[str] | None = None,
    keep: str | None = None,
    **rule_changes: Any,
) -> ClassTally:
    """A tally of the class's harvest games, charted against the simulation.

    rules: the game that the tables play; or name what differs, as in `class_tally(gardens=2)`.
    path: a saved tally to begin with. It is read, never written; Save downloads a new copy.
    keep: a name, under which the tally carries on whenever this notebook runs the cell again.
    """
    rules = plain(without_code(rules_with(rules, rule_changes)))
    data = b"" if path is None else file_bytes(Path(path))
    make = partial(
        TallyScreen, rules=rules, saved=None if path is None else read_tally(data, Path(path).name)
    )
    return ClassTally(make, keep, (rules, data))
