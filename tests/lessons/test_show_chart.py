import matplotlib.pyplot as plt
import pandas as pd
import pytest
from matplotlib.colors import to_hex

from seasonkit.core.chart_style import PALETTE
from seasonkit.lessons import show_chart, student_charts


@pytest.fixture
def shown(monkeypatch):
    charts = []
    plt.switch_backend("agg")
    monkeypatch.setattr(student_charts, "display", charts.append)
    yield charts
    plt.close("all")


def test_named_bars_are_read_out_and_pyplot_lets_go(shown):
    plt.bar(["pea", "corn"], [3, 1_000_000.5])
    show_chart("Our rolls.", source="$5 and $6")
    assert shown[0].alt == "Our rolls. Bars: pea 3, corn 1000000.5."
    assert shown[0].get_supxlabel() == r"Source: \$5 and \$6"
    assert shown[0].png().startswith(b"\x89PNG")
    assert plt.get_fignums() == []


def test_each_series_of_stacked_sideways_bars_is_read_by_its_own_length(shown):
    pd.DataFrame({"field": [1, 2], "stored": [3, 4]}, ["May", "Jun"]).plot.barh(stacked=True)
    show_chart("Food.")
    assert shown[0].alt == "Food. field: May 1, Jun 2. stored: May 3, Jun 4."


def test_a_scale_is_not_mistaken_for_the_bars_names(shown):
    plt.hist([1, 2, 2, 9])
    ticks = len(plt.gca().get_xticklabels())
    plt.clf()
    plt.hist([1, 2, 2, 9], bins=ticks)
    show_chart("Harvests.")
    assert shown[0].alt == "Harvests."


def test_a_chart_needs_words_and_words_need_a_chart(shown):
    with pytest.raises(ValueError, match="Draw one first"):
        show_chart("Nothing.")
    plt.plot([1, 2])
    with pytest.raises(ValueError, match="Describe the chart"):
        show_chart(" ")


def test_students_charts_use_the_kits_colours():
    with plt.style.context("seasonkit.lessons.classroom"):
        colours = [to_hex(c).upper() for c in plt.rcParams["axes.prop_cycle"].by_key()["color"]]
    assert colours == list(PALETTE[:6])
