"""The class's games beside the computer's."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from seasonkit.charts import style
from seasonkit.i18n import _, number, percent
from seasonkit.i18n.harvest import strategy_name
from seasonkit.odds.intervals import wilson

_WIDTH = 0.38


def class_results(results: pd.DataFrame, simulated: pd.DataFrame | None = None) -> style.Chart:
    """Win rate and mean harvest by way of playing, from a tally's `results`.

    `simulated` holds games to compare with; it has the same `strategy`, `won` and `picked` columns.
    A mean is drawn only where every game was counted, since a win is always counted.
    """
    tables = {_("Our class"): results}
    source = _("our class’s games; lines show 95% intervals")
    if simulated is not None:
        tables[_("Computer")] = simulated
        source = _(
            "our class’s games and {games} simulated games; lines show 95% intervals"
        ).format(games=number(len(simulated)))
    ways = list(dict.fromkeys(w for table in reversed(tables.values()) for w in table["strategy"]))
    chart = style.blank(_("How did our class do?"), source=source, size=(9.5, 5.6))
    wins, harvests = chart.subplots(1, 2, sharey=True)
    sentences = []
    for series, (who, table) in enumerate(tables.items()):
        for way, games in table.groupby("strategy"):
            row = ways.index(way) + (series - (len(tables) - 1) / 2) * _WIDTH
            won = int(games["won"].sum())
            rate, (low, high) = won / len(games), wilson(won, len(games))
            text = (
                percent(rate) if series else _("{won} of {games}").format(won=won, games=len(games))
            )
            _bar(wins, row, rate, series, text, past=high)
            wins.errorbar(rate, row, xerr=[[rate - low], [high - rate]], color=style.INK, capsize=4)
            if games["picked"].notna().all():
                mean = float(games["picked"].mean())
                _bar(harvests, row, mean, series, number(mean, 1), past=mean)
            elif not series:
                _bar(harvests, row, 0, series, _("not all counted"), past=0)
            sentences.append(
                _("{who}, {way}: won {share}.").format(who=who, way=strategy_name(way), share=text)
            )
    _label(wins, harvests, ways, list(tables))
    chart.alt = " ".join([_("Bar chart of the class’s games."), *sentences])
    return chart


def _bar(axes: Axes, row: float, value: float, series: int, text: str, past: float) -> None:
    axes.barh(row, value, _WIDTH, **style.fill(series))
    axes.annotate(
        text, (past, row), (5, 0), textcoords="offset points", va="center", size=style.TEXT_SIZE
    )


def _label(wins: Axes, harvests: Axes, ways: Sequence[str], series: list[str]) -> None:
    style.dress(wins, x=_("Games that beat Winter"), y=_("How we played"), grid="x")
    style.dress(harvests, x=_("Vegetables brought in (mean)"), y="", grid="x")
    wins.set_yticks(range(len(ways)), [style.wrapped(strategy_name(way), 12, 3) for way in ways])
    wins.set(xlim=(0, 1.35), xticks=(0, 0.5, 1), ylim=(max(len(ways), 1) - 0.5, -0.5))
    harvests.set_xlim(0, max(harvests.get_xlim()[1] * 1.15, 1))
    style.percent_ticks(wins, "x")
    style.count_ticks(harvests, "x")
    keys = [Patch(label=who, **style.fill(at)) for at, who in enumerate(series)]
    style.legend(wins, keys)
