"""A tally's games as a table and as pictures. Only these load pandas and matplotlib."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from seasonkit.harvest.rules import OLD_NAMES
from seasonkit.matches.tally.entries import COLUMNS, Entry
from seasonkit.screens.core.html import Html

if TYPE_CHECKING:
    import pandas as pd


def table(entries: Sequence[Entry]) -> "pd.DataFrame":
    import pandas as pd

    rows = pd.DataFrame([entry.row() for entry in entries], columns=[*COLUMNS, *OLD_NAMES])
    return rows.astype({"won": bool, "picked": "Int64", "planted": "Int64"})


def pictures(entries: Sequence[Entry]) -> Html:
    """For games that all have the same rules."""
    from seasonkit.charts.tally import tally_charts

    return Html("".join(chart.img() for chart in tally_charts(table(entries), entries[0].rules)))
