"""The odds charts, by the data that they draw."""

import pandas as pd
import pytest
from matplotlib.container import BarContainer, ErrorbarContainer

from seasonkit import charts, harvest
from seasonkit.core import i18n
from seasonkit.core.intervals import wilson

GAMES = pd.DataFrame({"won": [True, False, True, True], "picked": [4, 1, 4, 4], "planted": 4})


def drawn(axes, kind):
    return [container for container in axes.containers if isinstance(container, kind)]


def whiskers(axes, along):
    segments = [s for c in drawn(axes, ErrorbarContainer) for s in c.lines[2][0].get_segments()]
    return [pytest.approx(tuple(segment[:, along])) for segment in segments]


def labels(axes):
    return [label.get_text() for label in axes.get_yticklabels()]


def reviewed():
    steps = ["tomato", (1, "tomato"), "winter", "any", (0, "pea")]
    return harvest.review(harvest.Game.start(harvest.Rules(2, per_crop=1), steps))


def test_win_rates_draws_each_rate_and_interval():
    tables = {"own_first": GAMES, "mine": GAMES.head(2)}
    long = pd.concat(table.assign(strategy=name) for name, table in tables.items())
    for results in tables, long:
        (axes,) = charts.win_rates(results).axes
        assert [bar.get_width() for bar in axes.patches] == [0.75, 0.5]
        assert whiskers(axes, 0) == [wilson(3, 4), wilson(1, 2)]
        assert labels(axes) == ["Own first", "mine"]


def test_win_rates_by_gardens():
    (axes,) = charts.win_rates_by_gardens(GAMES.assign(gardens=[3, 3, 1, 1])).axes
    assert drawn(axes, ErrorbarContainer)[0].lines[0].get_xydata().tolist() == [[1, 1], [3, 0.5]]
    assert whiskers(axes, 1) == [wilson(2, 2), wilson(1, 2)]


def test_the_league_chart_keeps_the_table_s_order():
    table = harvest.league(games=300, seed=1)
    (axes,) = charts.league_chart(table).axes
    assert [bar.get_width() for bar in axes.patches] == list(table.win_rate)
    assert whiskers(axes, 0) == list(zip(table.low, table.high, strict=True))
    assert labels(axes)[0] == "Together"


def test_harvest_sizes_beside_the_exact_chances():
    exact = pd.Series([0.1, 0.2, 0, 0, 0.7])
    (axes,) = charts.harvest_sizes(GAMES, exact).axes
    bars = {bar.get_center()[0]: bar.get_height() for bar in axes.patches}
    assert bars == {0: 0, 1: 0.25, 2: 0, 3: 0}
    (apart,) = axes.child_axes
    assert [bar.get_height() for bar in apart.patches] == [0.75]
    assert [label.get_text() for label in apart.get_xticklabels()] == ["4"]
    assert [*axes.lines[0].get_ydata(), *apart.lines[0].get_ydata()] == pytest.approx(list(exact))


def test_the_whole_crops_do_not_flatten_the_lost_games():
    games = harvest.simulate(games=2000, seed=1)
    chart = charts.harvest_sizes(games)
    chart.draw_without_rendering()
    (axes,) = chart.axes
    assert axes.get_ylim()[1] < 1.2 * max(bar.get_height() for bar in axes.patches)
    assert f"{games.won.mean():.0%} of games brought in 48." in chart.alt
    ticks = [float(tick.get_text().rstrip("%")) / 100 for tick in axes.get_yticklabels()]
    assert ticks == pytest.approx(list(axes.get_yticks()))


def test_a_huge_game_is_grouped_into_few_bars_and_loses_nothing():
    (axes,) = charts.harvest_sizes(harvest.simulate(rules=harvest.Rules(per_crop=1000))).axes
    assert len(axes.patches) <= 101
    bars = [*axes.patches, *axes.child_axes[0].patches]
    assert sum(bar.get_height() for bar in bars) == pytest.approx(1)


def test_the_running_rate_and_the_exact_line():
    running, exact = charts.running_win_rate(GAMES, 0.6).axes[0].lines
    assert list(running.get_ydata()) == [1, 1 / 2, 2 / 3, 3 / 4]
    assert list(exact.get_ydata()) == [0.6, 0.6]

    games = harvest.simulate(games=100_000, seed=1)
    (running,) = charts.running_win_rate(games).axes[0].lines
    assert len(running.get_xdata()) <= 1500
    assert running.get_xydata()[-1].tolist() == [100_000, games.won.mean()]


def test_chance_by_turn_keeps_luck_apart_from_choices():
    table = reviewed()
    above, below = charts.chance_by_turn(table).axes
    assert list(above.lines[0].get_ydata()) == [table.before[0], *table.chance]
    for bars, column in zip(drawn(below, BarContainer), ("luck", "choice"), strict=True):
        assert [bar.get_height() for bar in bars] == pytest.approx(list(100 * table[column]))


@pytest.mark.parametrize(
    ("plays", "assumed"),
    [
        (["best"] * 3, "exact chance with best play"),
        (["coach", "best", "best"], "if the coach chose"),
        (["together", "coach", "best"], "works together, then the coach"),
        (["alone"] * 3, "no helping"),
    ],
)
def test_chance_by_turn_says_what_it_assumes(plays, assumed):
    chart = charts.chance_by_turn(reviewed().assign(play=plays))
    assert any(assumed in text.get_text() for text in chart.texts)


@pytest.mark.parametrize(
    "draw",
    [
        charts.win_rates,
        charts.win_rates_by_gardens,
        charts.harvest_sizes,
        charts.running_win_rate,
        lambda: charts.league_chart(harvest.league(games=50, seed=1)),
        lambda: charts.chance_by_turn(reviewed()),
    ],
)
def test_every_chart_is_labelled_and_fits_in_french(draw):
    english = draw()
    with i18n.speaking("fr"):
        chart = draw()
        chart.draw_without_rendering()
    assert chart.alt != english.alt
    assert chart.get_suptitle() != english.get_suptitle()
    assert chart.axes[-1].get_xlabel()
    assert chart.axes[-1].get_ylabel() or chart.get_supylabel()
    assert any(text.get_text().startswith("Source") for text in chart.texts)
    box = chart.get_tightbbox()
    assert min(box.x0, box.y0) >= 0
    assert (box.max <= chart.get_size_inches()).all()


@pytest.mark.parametrize(
    "draw", [charts.win_rates, charts.win_rates_by_gardens, charts.harvest_sizes]
)
def test_a_strategy_s_name_stays_text(draw):
    chart = draw({r"$\oops{$": GAMES.assign(gardens=1)})
    assert chart.png().startswith(b"\x89PNG")
    assert r"$\oops{$" in chart.alt


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: charts.win_rates(0.7), "needs a table"),
        (lambda: charts.win_rates(GAMES.head(0)), "no rows"),
        (lambda: charts.win_rates(GAMES.assign(won="no")), "True and False"),
        (lambda: charts.win_rates(GAMES.assign(won=[True, None, True, True])), "blanks"),
        (lambda: charts.win_rates_by_gardens(GAMES), r"assign\(gardens"),
        (lambda: charts.running_win_rate(GAMES, 74.4), "from 0 to 1"),
        (lambda: charts.harvest_sizes(GAMES, 0.7), "harvest_chances"),
        (lambda: charts.chance_by_turn(GAMES), "harvest.review"),
    ],
)
def test_a_wrong_table_is_explained(draw, message):
    with pytest.raises((ValueError, TypeError), match=message):
        draw()
