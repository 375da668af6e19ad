import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from matplotlib.colors import to_hex
from traitlets.config import Config

import seasonkit as sk
from seasonkit import charts
from seasonkit.core import art, chart_pictures
from seasonkit.core.chart_style import PALETTE
from seasonkit.hosts.notebook.answers import ANSWERS
from seasonkit.lessons import picture_rows, show_chart, show_pictures, student_charts, unanswered
from seasonkit.questions.answer import Answer
from seasonkit.questions.entries import SIZE


@pytest.fixture
def shown(monkeypatch):
    charts = []
    plt.switch_backend("agg")
    monkeypatch.setattr(student_charts, "display", lambda chart, **_: charts.append(chart))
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


@pytest.fixture
def run(kernel, shown, monkeypatch, tmp_path):
    """Run a cell, and give the last chart's words, or what was said in its place."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    config = Config(HistoryManager={"enabled": False})
    shell = InteractiveShell(
        config=config, ipython_dir=str(tmp_path), user_ns={"pd": pd, "plt": plt}
    )
    shell.run_cell("from seasonkit.lessons import *")
    monkeypatch.setattr(unanswered, "get_ipython", lambda: shell)
    monkeypatch.setattr(unanswered, "display", lambda words, raw: shown.append(words))
    monkeypatch.setattr(unanswered, "_waiting", {})

    def cell(code, then='show_chart("Ours.")'):
        shown.clear()
        shell.run_cell(f"{code}\n{then}").raise_error()
        return "".join(one["text/plain"] if isinstance(one, dict) else one.alt for one in shown)

    yield cell
    unanswered.prompts.clear()


BARS = "plt.bar(list(ours.value), list(ours.value.values()))"
TOSS = 'ours = ask_counts("ours", "Toss a coin.", ["H", "T"])'


def test_a_chart_waits_for_her_answer_and_holds_up_no_other(run):
    assert run(TOSS, "") == ""
    assert run(BARS).endswith("from there to here:\nToss a coin.")
    assert run("plt.plot(ours.tries)").endswith("Toss a coin.")
    assert plt.get_fignums() == []
    assert run('plt.bar(["a"], [0])') == "Ours. Bars: a 0."
    ANSWERS["ours"] = Answer.of({"H": "3"})
    assert run(BARS) == "Ours. Bars: H 3, T 0."


def test_a_table_waits_too_and_so_does_all_that_is_made_from_it_until_it_is_made_again(run):
    table, twice = 'table = pd.DataFrame({"n": ours.value})', "twice = 2 * table.n"
    run(TOSS, "")
    assert run(table, "table").endswith("Toss a coin.")
    assert run(twice, "twice").endswith("Toss a coin.")
    assert run("pd.Series([1])", "") == ""
    ANSWERS["ours"] = Answer.of({"H": "3"})
    assert run("twice.plot.bar()").endswith("Toss a coin.")  # it still holds zeros
    assert run(table, "table") == run(twice, "twice") == ""
    assert run("twice.plot.bar()") == "Ours. Bars: H 6, T 0."


def test_a_name_that_is_given_other_data_waits_no_more(run):
    run(TOSS, "bars = pd.Series(ours.value)")
    assert run('bars = pd.Series({"a": 1})', 'bars.plot.bar(); show_chart("A.")') == "A. Bars: a 1."


def test_a_run_with_no_wins_is_drawn_and_so_is_a_chart_with_no_title(run):
    run('ours = ask_experiment("games", "Play.", strategies="alone", times=1)', "")
    assert run(BARS).endswith("Play.")
    ANSWERS["games"] = Answer.of({"alone": "0", SIZE: "1"})
    run('title = ask_words("title", "Name it.")', "")
    assert run(f"{BARS}; plt.title(title.value)") == "Ours. Bars: alone 0."


def test_a_chart_of_a_function_that_is_not_written_yet_waits(run):
    assert "no numbers yet" in run('pd.DataFrame({"a": [None, None]}, dtype=float).plot()')
    assert run("plt.plot([None, 1])") == "Ours."


def pictured(chart):
    return [box.get_gid() for box in chart.axes[0].artists]


@pytest.mark.parametrize("draw", [plt.bar, plt.barh])
@pytest.mark.parametrize(
    ("names", "given", "pictures"),
    [
        (["Peas", "cerises"], None, ["pea", "cherry"]),
        (["corn", "Other"], None, []),
        (["Alone", "Other"], {"Alone": "fox"}, ["fox"]),
    ],
)
def test_foods_get_their_pictures_and_other_names_may(shown, draw, names, given, pictures):
    draw(names, [3, 1])
    show_chart("Our votes.", pictures=given)
    assert pictured(shown[0]) == pictures


def test_a_short_calendar_has_a_picture_for_each_row():
    crops = sk.by_crop()
    fruit = crops[crops.kind == "fruit"]
    pictures = pictured(charts.season_calendar(fruit))
    assert len(pictures) == len(fruit) and pictures[0] == "apple"


def test_every_picture_can_be_drawn_on_a_chart_within_its_square():
    for name in (name for name in art.names() if not name.startswith("scene-")):
        paths = [shape.get_path() for shape in chart_pictures.drawn(name, 100).get_children()]
        ends = np.concatenate([path.vertices[path.codes == path.MOVETO] for path in paths])
        assert ends.min() >= 0 and ends.max() <= 100, name


def test_each_bar_of_a_series_may_have_its_picture(shown):
    pd.DataFrame({"Alone": [1, 2], "Together": [3, 4]}).plot.bar()
    show_chart("Two ways.", pictures={"Alone": "fox", "Together": "owl"})
    assert pictured(shown[0]) == ["fox", "fox", "owl", "owl"]
    assert [box.xy[1] for box in shown[0].axes[0].artists] == [1, 2, 3, 4]


def test_a_picture_graph_has_ten_to_a_line_and_says_what_is_in_each_row(shown, monkeypatch):
    monkeypatch.setattr(picture_rows, "display", shown.append)
    rows = {"fall": ["Pumpkins", "durian"], "winter": [], "June": ["pea"] * 11}
    show_pictures(rows, "Ours", source="our farm", pictures={"fall": "fall"})
    assert pictured(shown[0]) == ["fall", "pumpkin", "basket", *["pea"] * 11]
    assert [box.xy for box in shown[0].axes[0].artists[-2:]] == [(9.6, 2.5), (0.6, 3.5)]
    assert shown[0].alt.startswith("Ours. fall: Pumpkins, durian. winter: nothing. June: pea, pea")
    for rows in ({}, {"June": ["pea"] * 121}):
        with pytest.raises(ValueError, match="1 to 12 lines"):
            show_pictures(rows, "Ours", source="our farm")


def test_an_axis_may_hide_its_names_or_show_them_on_both_sides(shown):
    _figure, (above, below) = plt.subplots(2, sharex=True)
    below.bar(["pea", "corn"], [3, 1])
    below.tick_params(labeltop=True)
    show_chart("Two panels.")
    assert [box.xy for box in below.artists] == [(0, 0), (1, 0)] and not above.artists
