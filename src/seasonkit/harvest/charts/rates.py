"""Charts of how often strategies win, each rate with its 95% interval."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes

from seasonkit.core import chart_style
from seasonkit.core.chart_style import Chart
from seasonkit.core.i18n import _, ngettext, number, percent
from seasonkit.core.intervals import wilson
from seasonkit.harvest.charts.inputs import (
    EXAMPLE,
    Results,
    by_strategy,
    checked_table,
    games_source,
)
from seasonkit.harvest.match.wording import strategy_name
from seasonkit.harvest.odds.simulation.simulate import simulate
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.strategies import SIMPLE

MARKERS = "os^Dv*PX"
LINES = ("-", "--", "-.", ":")


class Rate(NamedTuple):
    """A bar: a share of games won, and its interval. An exact one has no width."""

    label: str
    rate: float
    low: float
    high: float

    @classmethod
    def of(cls, label: str, won: "pd.Series[bool]") -> "Rate":
        return cls(label, float(won.mean()), *wilson(int(won.sum()), len(won)))

    def in_words(self) -> str:
        return _("{label}: {rate}, likely between {low} and {high}.").format(
            label=self.label,
            rate=percent(self.rate, 1),
            low=percent(self.low, 1),
            high=percent(self.high, 1),
        )


@chart_style.takes_ax
def win_rates(results: Results | None = None) -> Chart:
    """A bar for each strategy's win rate, with its 95% interval.

    results: a dict of `harvest.simulate` tables by name, or one table with a `won` column and
        perhaps a `strategy` column. If left out, the four simple strategies are simulated.
    """
    if results is None:
        results = {name: simulate(name, games=EXAMPLE, seed=1) for name in SIMPLE}
    elif isinstance(results, pd.DataFrame) and "wins" in results and "won" not in results:
        return league_chart(results)
    tables = by_strategy(results, "won")
    rates = [Rate.of(label, table["won"]) for label, table in tables.items()]
    source = games_source(tables.values())
    return _bar_chart(_("How often do we beat Winter?"), rates, source)


@chart_style.takes_ax
def league_chart(league: pd.DataFrame) -> Chart:
    """A `harvest.league` table as bars, the leader on top, each with its 95% interval."""
    checked_table(league, "strategy", "games", "win_rate", "low", "high", like="harvest.league()")
    rows = league[["strategy", "win_rate", "low", "high"]].itertuples(index=False)
    rates = [Rate(strategy_name(name), *figures) for name, *figures in rows]
    games = int(league["games"].iloc[0])
    source = ngettext(
        "{games} simulated game each, on the same dice.",
        "{games} simulated games each, on the same dice.",
        games,
    )
    return _bar_chart(_("The strategy league"), rates, source.format(games=number(games)))


@chart_style.takes_ax
def win_rates_by_gardens(results: pd.DataFrame | None = None) -> Chart:
    """Win rate against the number of gardens, a line for each strategy, with 95% intervals.

    results: a table with `gardens` and `won` columns, and perhaps a `strategy` column. If left
        out, the four simple strategies are simulated with 1 to 4 gardens.
    """
    if results is None:
        results = pd.concat(
            simulate(name, Rules(gardens), EXAMPLE, seed=1).assign(strategy=name, gardens=gardens)
            for name in SIMPLE
            for gardens in range(1, 5)
        )
    tables = by_strategy(results, "gardens", "won")
    chart, axes = chart_style.frame(
        _("Win rate by number of gardens"),
        x=_("Gardens in the game"),
        y=_("Share of games won"),
        source=_with_key(games_source(tables.values())),
        size=(
            chart_style.SIZE[0],
            chart_style.SIZE[1] + 0.35 * ((len(tables) - 1) // 4),
        ),  # room for the key
    )
    chart.alt += "."
    seen: set[int] = set()
    for series, (label, table) in enumerate(tables.items()):
        groups = table.groupby("gardens")["won"]
        gardens = sorted(table["gardens"].unique().tolist())
        rates = [Rate.of(_with_gardens(label, count), groups.get_group(count)) for count in gardens]
        axes.errorbar(
            gardens,
            [rate.rate for rate in rates],
            _reach(rates),
            label=chart_style.wrapped(label, 18, lines=1),
            color=chart_style.PALETTE[series % len(chart_style.PALETTE)],
            marker=MARKERS[series % len(MARKERS)],
            linestyle=LINES[series % len(LINES)],
            linewidth=2.5,
            markersize=8,
            capsize=7,
        )
        seen.update(gardens)
        chart.alt += "".join(f" {rate.in_words()}" for rate in rates)
    axes.set(xticks=sorted(seen), ylim=(0, 1.02))
    chart_style.percent_ticks(axes)
    chart_style.legend(axes)
    return chart


def _draw_bars(axes: Axes, rates: Sequence[Rate]) -> None:
    """Bars from the top down on a scale of 0 to 100%, each followed by its rate."""
    rows = range(len(rates))
    axes.barh(
        rows, [rate.rate for rate in rates], 0.62, color=chart_style.SKY, edgecolor=chart_style.INK
    )
    for row, rate in enumerate(rates):
        if rate.high > rate.low:
            axes.errorbar(rate.rate, row, xerr=_reach([rate]), color=chart_style.INK, capsize=8)
        inside = rate.high > 0.5 and rate.low > 0.3
        axes.annotate(
            percent(rate.rate, 1),
            (rate.low if inside else rate.high, row),
            (-10 if inside else 10, 0),
            textcoords="offset points",
            ha="right" if inside else "left",
            va="center",
            size=chart_style.LABEL_SIZE,
            weight="bold",
            color=chart_style.INK,
            in_layout=False,
        )
    axes.set_yticks(rows, [chart_style.wrapped(rate.label, 20) for rate in rates])
    axes.set(xlim=(0, 1), ylim=(len(rates) - 0.4, -0.6))
    chart_style.percent_ticks(axes, "x")


def _bar_chart(title: str, rates: Sequence[Rate], source: str) -> Chart:
    chart, axes = chart_style.frame(
        title,
        x=_("Share of games won"),
        y=_("Way of playing"),
        source=_with_key(source),
        size=(chart_style.SIZE[0], max(4.6, 2 + 0.6 * len(rates))),
        grid="x",
    )
    _draw_bars(axes, rates)
    chart.alt = " ".join([title, *(rate.in_words() for rate in rates)])
    return chart


def _reach(rates: Sequence[Rate]) -> list[list[float]]:
    return [[r.rate - r.low for r in rates], [r.high - r.rate for r in rates]]


def _with_gardens(label: str, gardens: int) -> str:
    text = ngettext("{label}, {gardens} garden", "{label}, {gardens} gardens", gardens)
    return text.format(label=label, gardens=gardens)


def _with_key(source: str) -> str:
    return " ".join([source, _("Whiskers show 95% confidence intervals.")])
