"""A tally's games as a table and as pictures. Only these load pandas and matplotlib."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from seasonkit.core.i18n import _, number
from seasonkit.core.screens.html import Html, join
from seasonkit.harvest.match.wording import strategy_name
from seasonkit.harvest.screens.explorer.plain_bars import CAN_CHART, PlainBar, plain_bars
from seasonkit.tally.entries import COLUMNS, DICE_COLUMNS, Entry, once_a_deal

if TYPE_CHECKING:
    import pandas as pd


def table(entries: Sequence[Entry]) -> "pd.DataFrame":
    import pandas as pd

    columns = [*COLUMNS, *DICE_COLUMNS]
    rows = pd.DataFrame([entry.row() for entry in entries], columns=columns)
    return rows.astype({"won": bool, "picked": "Int64", "planted": "Int64"})


def pictures(entries: Sequence[Entry]) -> Html:
    """For games that all have the same rules."""
    if not CAN_CHART:
        return plain_pictures(entries)
    from seasonkit.tally.chart import tally_charts

    return Html("".join(chart.img() for chart in tally_charts(table(entries), entries[0].rules)))


def plain_pictures(entries: Sequence[Entry]) -> Html:
    from seasonkit.tally.standings import beside_the_computer, replays, standing, ways_of

    rules, rows, ours = entries[0].rules, [entry.row() for entry in once_a_deal(entries)], {}
    for way in dict.fromkeys(row["strategy"] for row in rows):
        games = [row for row in rows if row["strategy"] == way]
        picked = [row["picked"] for row in games]
        mean = None if None in picked else sum(picked) / len(picked)
        ours[way] = standing(sum(row["won"] for row in games), len(games), mean, counted_out=True)
    sides, source = beside_the_computer(ours, rules)
    wins: dict[str, list[PlainBar]] = {strategy_name(way): [] for way in ways_of(sides)}
    means: dict[str, list[PlainBar]] = {name: [] for name in wins}
    for series, (who, ways) in enumerate(sides.items()):
        for way, (rate, low, high, text, mean) in ways.items():
            name, striped = strategy_name(way), bool(series)
            wins[name].append(PlainBar(text, rate, low, high, who, striped))
            text = _("not all counted") if mean is None else number(mean, 1)
            share = (mean or 0) / rules.vegetables
            means[name].append(PlainBar(text, share, who=who, striped=striped))
    notes = source, _("Lines show 95% intervals."), replays(len(entries) - len(rows))
    return join(
        plain_bars(_("How did our class do?"), wins, " ".join(notes).strip()),
        plain_bars(_("Our harvests"), means, _("Vegetables brought in (mean)")),
    )
