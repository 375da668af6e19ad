"""Every public chart draws on a student's own axes what it draws on its own."""

import inspect
from functools import cache

import pytest
from matplotlib.figure import Figure

import seasonkit as sk
from seasonkit import charts, harvest


@cache
def arguments(name):
    games = harvest.simulate(games=50, seed=1).assign(strategy="together", gardens=4)
    game = harvest.Game.start(harvest.Rules(gardens=1), ["winter", "pea", (0, "pea")])
    return {
        "chance_by_turn": lambda: [harvest.review(game)],
        "compare_regions": lambda: [sk.load_produce().head(9)],
        "harvest_sizes": lambda: [{"a": games, "b": games.head(20)}],
        "league_chart": lambda: [harvest.league(games=20, seed=1)],
        "month_counts": list,
        "month_sources": list,
        "season_calendar": lambda: [sk.load_produce().head(12)],
    }.get(name, lambda: [games])()


def drawn(panels):
    return [
        (
            [tuple(bar.get_bbox().bounds) for bars in axes.containers for bar in patches(bars)],
            [line.get_xydata().tolist() for line in axes.lines],
        )
        for axes in panels
    ]


def patches(bars):
    return getattr(bars, "patches", ())


@pytest.mark.parametrize("name", charts.__all__)
def test_a_chart_draws_the_same_on_her_axes_and_leaves_her_others_alone(name):
    draw, figure = getattr(charts, name), Figure()
    hers, other = figure.subplots(1, 2)
    alone = draw(*arguments(name))
    assert draw(*arguments(name), ax=hers) is hers
    panels = [axes for axes in figure.axes if axes is not other]
    assert drawn(panels) == drawn(alone.axes)
    assert all(axes.bbox.x1 < other.bbox.x0 for axes in panels)
    assert not other.has_data() and not figure.texts
    assert hers.alt == alone.alt
    assert " ".join(hers.get_title().split()).startswith(" ".join(alone.get_suptitle().split()))
    assert any(text.get_text().startswith("Source") for axes in panels for text in axes.texts)
    assert "ax" in inspect.signature(draw).parameters


def test_two_panels_take_two_axes_or_one_that_is_in_no_grid():
    review, figure = arguments("chance_by_turn")[0], Figure()
    charts.chance_by_turn(review, ax=figure.subplots(2, sharex=True))
    assert drawn(figure.axes) == drawn(charts.chance_by_turn(review).axes)
    figure = Figure()
    charts.chance_by_turn(review, ax=figure.add_axes((0.5, 0.5, 0.4, 0.4)))
    assert [round(axes.get_position().x0, 2) for axes in figure.axes] == [0.5, 0.5]


def test_a_long_calendar_has_a_panel_for_each_of_her_axes():
    assert len(charts.season_calendar(ax=Figure().subplots()).get_yticks()) == len(
        sk.load_produce()
    )
    left, right = charts.season_calendar(sk.load_produce().head(9), ax=Figure().subplots(1, 2))
    assert (len(left.get_yticks()), len(right.get_yticks())) == (5, 4)


def test_the_wrong_axes_are_explained():
    with pytest.raises(ValueError, match=r"holds 2 Axes.*ax=axes\[0\]"):
        charts.month_counts(ax=Figure().subplots(2))
    with pytest.raises(TypeError, match=r"plt\.subplots"):
        charts.month_counts(ax=Figure())
    assert charts.month_counts().axes[0].has_data()
