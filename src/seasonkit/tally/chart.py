"""The class's games beside the computer's."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from seasonkit.core import chart_style
from seasonkit.core.i18n import _, number
from seasonkit.harvest.match.wording import strategy_name
from seasonkit.tally.standings import Bars, Sides, replays, standing, ways_of

_WIDTH = 0.38


@chart_style.takes_ax
def class_results(
    results: pd.DataFrame, simulated: pd.DataFrame | None = None
) -> chart_style.Chart:
    """Win rate and mean harvest by way of playing, from a tally's `results`.

    `simulated` holds games to compare with; it has the same `strategy`, `won` and `picked` columns.
    A mean is drawn only where every game was counted, since a win is always counted.
    Of the games that were played one way on one `deal` of the dice, only the first counts.
    """
    results, left_out = _once_a_deal(results)
    sides = {_("Our class"): _by_way(results, counted_out=True)}
    source = _("our class’s games; lines show 95% intervals")
    if simulated is not None:
        sides[_("Computer")] = _by_way(simulated, counted_out=False)
        source = _(
            "our class’s games and {games} simulated games; lines show 95% intervals"
        ).format(games=number(len(simulated)))
    source = f"{source}. {left_out}" if left_out else source
    chart = chart_style.blank(_("How did our class do?"), source=source, size=(9.5, 5.6))
    wins, harvests = chart_style.panels(chart, columns=2, share="y")
    chart.alt = _draw_wins(wins, sides)
    _draw_harvests(harvests, sides)
    chart_style.legend(wins, _label(wins, sides, _("How we played")))
    return chart


def _once_a_deal(results: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """The games that count, and a sentence about any others."""
    if "deal" not in results:
        return results, ""
    again = results.duplicated(["strategy", "deal"]) & results["deal"].notna()
    return results[~again], replays(int(again.sum()))


def _by_way(table: pd.DataFrame, *, counted_out: bool) -> dict[str, Bars]:
    ways = table.groupby("strategy", sort=False, observed=True)
    return {str(way): _bars(games, counted_out=counted_out) for way, games in ways}


def _bars(games: pd.DataFrame, *, counted_out: bool) -> Bars:
    mean = float(games["picked"].mean()) if games["picked"].notna().all() else None
    return standing(int(games["won"].sum()), len(games), mean, counted_out=counted_out)


def _placed(sides: Sides) -> Sequence[tuple[int, str, str, float, Bars]]:
    """Each pair of bars, with its series, who played, the way, and its place on the axis."""
    rows = ways_of(sides)
    return [
        (series, who, way, rows.index(way) + (series - (len(sides) - 1) / 2) * _WIDTH, ways[way])
        for series, (who, ways) in enumerate(sides.items())
        for way in sorted(ways)
    ]


def _draw_wins(axes: Axes, sides: Sides) -> str:
    """Gives the same in words."""
    sentences = [_("Bar chart of the class’s games.")]
    for series, who, way, row, (rate, low, high, text, _mean) in _placed(sides):
        _bar(axes, row, rate, series, text, past=high)
        if low < high:
            axes.errorbar(
                rate, row, xerr=[[rate - low], [high - rate]], color=chart_style.INK, capsize=4
            )
        won = _("{who}, {way}: won {share}.")
        sentences.append(won.format(who=who, way=strategy_name(way), share=text))
    chart_style.dress(axes, x=_("Games that beat Winter"), y="", grid="x")
    axes.set(xlim=(0, 1.45), xticks=(0, 0.5, 1))
    chart_style.percent_ticks(axes, "x")
    return " ".join(sentences)


def _draw_harvests(axes: Axes, sides: Sides) -> str:
    """Gives the same in words."""
    label = _("Vegetables brought in (mean)")
    sentences = [f"{label}."]
    for series, who, way, row, (*_wins, mean) in _placed(sides):
        if mean is not None or not series:
            text = _("not all counted") if mean is None else number(mean, 1)
            _bar(axes, row, mean or 0, series, text, past=mean or 0)
            name = f"{who}, {strategy_name(way)}"
            sentences.append(_("{label}: {figure}.").format(label=name, figure=text))
    chart_style.dress(axes, x=label, y="", grid="x")
    axes.set_xlim(0, max(axes.get_xlim()[1] * 1.2, 1))
    chart_style.count_ticks(axes, "x")
    return " ".join(sentences)


def _bar(axes: Axes, row: float, value: float, series: int, text: str, past: float) -> None:
    axes.barh(row, value, _WIDTH, **chart_style.fill(series))
    axes.annotate(
        text,
        (past, row),
        (5, 0),
        textcoords="offset points",
        va="center",
        size=chart_style.TEXT_SIZE,
    )


def _label(axes: Axes, sides: Sides, heading: str) -> list[Patch]:
    """Name the rows. Gives the key."""
    ways = ways_of(sides)
    axes.set_ylabel(heading, size=chart_style.LABEL_SIZE, color=chart_style.INK)
    axes.set_yticks(
        range(len(ways)), [chart_style.wrapped(strategy_name(way), 12, 3) for way in ways]
    )
    axes.set_ylim(max(len(ways), 1) - 0.5, -0.5)
    return [Patch(label=who, **chart_style.fill(at)) for at, who in enumerate(sides)]
