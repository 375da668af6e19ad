"""Charts of chance at work: the sizes of harvests, a rate settling down, and one game's luck."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter

from seasonkit.core import chart_style
from seasonkit.core.chart_style import Chart
from seasonkit.core.i18n import _, number, percent
from seasonkit.core.intervals import Z
from seasonkit.harvest.charts.inputs import (
    EXAMPLE,
    Results,
    by_strategy,
    checked_table,
    games_source,
)
from seasonkit.harvest.odds.exact.chances import win_chance
from seasonkit.harvest.odds.simulation.simulate import simulate

MOST_PANELS = 6
MOST_BARS = 100
APART = 0.12  # of the width, for the bar that stands apart
MOST_POINTS = 1500


@chart_style.takes_ax
def harvest_sizes(results: Results | None = None, exact: "pd.Series[float] | None" = None) -> Chart:
    """How many vegetables came in: a histogram for each strategy, on the same scales.

    The whole crop's bar stands apart, on a scale of its own, so that it does not flatten the rest.

    results: as in `win_rates`, with a `picked` column. If left out, "alone" and "together" are
        simulated.
    exact: what `harvest.harvest_chances` gives, to draw as dots over the bars.
    """
    if results is None:
        results = {name: simulate(name, games=EXAMPLE, seed=1) for name in ("alone", "together")}
    tables = by_strategy(results, "picked")
    if len(tables) > MOST_PANELS:
        raise ValueError(f"This chart has room for {MOST_PANELS} strategies, not {len(tables)}.")
    if exact is not None and not isinstance(exact, pd.Series):
        raise TypeError(f"exact must be what harvest.harvest_chances() gives, not {exact!r}.")
    exact_most = 0 if exact is None else int(exact.index.max())
    wholes = [max(int(t.get("planted", t["picked"]).max()), exact_most) for t in tables.values()]
    most = max(*wholes, 1) - 1
    width = most // MOST_BARS + 1
    edges = np.arange(most // width + 2) * float(width) - 0.5
    middles = edges[:-1] + width / 2

    chart = chart_style.blank(
        _("How many vegetables came in?"),
        source=games_source(tables.values()),
        size=(chart_style.SIZE[0], max(chart_style.SIZE[1], 1.8 + 1.7 * len(tables))),
    )
    panels = chart_style.panels(chart, [1] * len(tables), share="xy")
    for series, (axes, (label, table)) in enumerate(zip(panels, tables.items(), strict=True)):
        picked, whole = table["picked"], wholes[series]
        shares = np.histogram(picked[picked < whole], edges)[0] / len(table)
        axes.bar(middles, shares, width, **chart_style.fill(series))
        axes.margins(y=0.12 if exact is None else 0.25)
        apart = _bar_apart(axes, whole, float((picked == whole).mean()), series)
        if exact is not None:
            lost = exact[exact.index < whole]
            dots: dict[str, Any] = {"color": chart_style.INK, "mfc": "white", "clip_on": False}
            chances = np.histogram(lost.index, edges, weights=lost)[0]
            axes.plot(middles, chances, "o", label=_("Exact chance"), **dots)
            apart.plot(0, exact.get(whole, 0), "o", **dots)
        summary = _("{label}: {mean} on average").format(
            label=label, mean=number(table["picked"].mean(), 1)
        )
        size = chart_style.points(chart_style.LABEL_SIZE)
        axes.set_title(chart_style.wrapped(summary, 60), size=size, loc="left")
        chart_style.dress(
            axes, x=_("Vegetables picked in a game") if axes is panels[-1] else "", y=""
        )
        axes.set_xlim(edges[0], edges[0] + (edges[-1] - edges[0]) / (1 - APART - 0.03))
        chart_style.count_ticks(axes, "x")
        axes.set_xticks([tick for tick in axes.get_xticks() if 0 <= tick <= most])
        chart_style.percent_ticks(axes)
        share = _("{share} of games brought in {count}.")
        share = share.format(share=percent((picked == whole).mean()), count=number(whole))
        chart.alt += f" {summary}. {share}"
    chart_style.shared_label(chart, _("Share of games"))
    panels[0].set_ylim(0, max(panels[0].get_ylim()[1], 0.001))
    if exact is not None:
        panels[0].legend(loc="upper left", fontsize=chart_style.points(chart_style.TEXT_SIZE))
    return chart


def _bar_apart(axes: Axes, picked: int, share: float, series: int) -> Axes:
    """One bar at the right of a histogram, on a scale up to 100%."""
    apart = axes.inset_axes((1 - APART, 0, APART, 1))
    bar = apart.bar(0, share, 1, **chart_style.fill(series))
    size = chart_style.points(chart_style.TEXT_SIZE)
    apart.bar_label(bar, [percent(share)], size=size, weight="bold", padding=4)
    apart.set(xlim=(-0.8, 0.8), ylim=(0, 1.2), yticks=[0, 0.5, 1])
    apart.set_xticks([0], [number(picked)])
    chart_style.dress(apart, x="", y="", grid="")
    apart.yaxis.tick_right()
    apart.spines["left"].set(linestyle=":", color=chart_style.SOFT_INK)
    apart.spines["right"].set(visible=True, bounds=(0, 1))
    apart.tick_params(labelsize=size)
    chart_style.percent_ticks(apart)
    return apart


@chart_style.takes_ax
def running_win_rate(results: pd.DataFrame | None = None, exact: float | None = None) -> Chart:
    """The win rate so far, game after game, closing in on the exact chance.

    results: a table with a `won` column. If left out, standard games of "together" are simulated.
    exact: the chance from `harvest.win_chance`, drawn as a line inside a funnel that holds about
        95% of runs at each point.
    """
    if results is None:
        results = simulate(games=EXAMPLE, seed=1)
        exact = win_chance() if exact is None else exact
    won = checked_table(results, "won")["won"].to_numpy(bool)
    if exact is not None and not (isinstance(exact, Real) and 0 <= exact <= 1):
        raise ValueError(f"exact must be a chance from 0 to 1, such as 0.74, not {exact!r}.")
    games = np.unique(np.geomspace(1, len(won), MOST_POINTS).round().astype(int))
    rates = won.cumsum()[games - 1] / games
    stretched = len(won) > 200

    title = _("The win rate, game after game")
    chart, axes = chart_style.frame(
        title,
        x=_("Games so far (each step is ten times more)") if stretched else _("Games so far"),
        y=_("Share of games won"),
        source=games_source([results]),
    )
    so_far = _("Win rate so far: {rate}").format(rate=percent(rates[-1], 1))
    axes.plot(games, rates, color=chart_style.BLUE, linewidth=2.5, label=so_far, zorder=3)
    chart.alt = f"{title}. {games_source([results])} {so_far}."
    if exact is not None:
        line = _("Exact: {chance}").format(chance=percent(exact, 1))
        axes.axhline(exact, color=chart_style.RED, linestyle="--", linewidth=2.5, label=line)
        reach = Z * np.sqrt(exact * (1 - exact) / games)
        band = {
            "color": chart_style.ORANGE,
            "alpha": 0.2,
            "linewidth": 0,
            "label": _("Usual range"),
        }
        axes.fill_between(games, exact - reach, exact + reach, **band)
        chart.alt += f" {line}."
    chart_style.count_ticks(axes, "x")
    if stretched:
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _position: number(value)))
    axes.set(xlim=(1, max(len(won), 2)), ylim=(-0.02, 1.02))
    chart_style.percent_ticks(axes)
    chart_style.legend(axes)
    return chart


@chart_style.takes_ax
def chance_by_turn(review: pd.DataFrame) -> Chart:
    """A `harvest.review` table: the chance to win above, and below it what moved it each turn."""
    columns = "turn", "before", "luck", "choice", "chance", "play"
    checked_table(review, *columns, like="harvest.review(game)")
    title = _("Luck and choices, turn by turn")
    source = _assumed(set(review["play"]))
    chart = chart_style.blank(title, source=source, size=(chart_style.SIZE[0], 6.4))
    above, below = chart_style.panels(chart, (3, 2), share="x")

    turns = review["turn"]
    chances = [review["before"].iloc[0], *review["chance"]]
    above.plot([turns.iloc[0] - 1, *turns], chances, "o-", color=chart_style.INK, markersize=4)
    above.set_ylim(-0.04, 1.04)
    alone = (review["play"] == "alone").any()
    chart_style.dress(
        above, x="", y=_("Chance to win\nwith no helping") if alone else _("Chance to win")
    )
    chart_style.percent_ticks(above)

    below.use_sticky_edges = False  # or the lowest bar would touch the frame
    luck, choice = 100 * review["luck"], 100 * review["choice"]
    keys = (
        _("Luck: {points} points in all").format(points=_signed(luck.sum())),
        _("Choices: {points} points in all").format(points=_signed(choice.sum())),
    )
    below.bar(
        turns, luck, label=keys[0], color=chart_style.SKY, edgecolor=chart_style.INK, linewidth=0.5
    )
    below.bar(turns, choice, bottom=luck.clip(upper=0), label=keys[1], **chart_style.fill(1))
    below.axhline(0, color=chart_style.INK, linewidth=1)
    chart_style.dress(below, x=_("Turn of the harvest"), y=_("Change (points)"))
    chart_style.count_ticks(below, "x")
    chart_style.count_ticks(below, "y")
    chart_style.legend(below)
    story = _("The chance to win went from {start} to {end}.")
    story = story.format(start=percent(chances[0]), end=percent(chances[-1]))
    chart.alt = f"{title}. {story} {keys[0]}. {keys[1]}."
    return chart


def _assumed(plays: set[str]) -> str:
    """What the chances of a review take for granted."""
    if "alone" in plays:
        sampled = _("sampled games with no helping, from each turn on.")
    elif plays == {"together"}:
        sampled = _("sampled games in which everyone works together from each turn on.")
    elif "together" in plays:
        sampled = _("sampled games in which everyone works together, then the coach’s picks.")
    elif "coach" in plays:
        return _("the chance if the coach chose every pick from each turn on.")
    else:
        return _("the exact chance with best play from each turn on.")
    return " ".join([sampled, _("A choice too small to measure is counted as luck.")])


def _signed(points: float) -> str:
    rounded = round(points, 1)
    return ("+" if rounded > 0 else "−" if rounded < 0 else "") + number(abs(rounded), 1)
