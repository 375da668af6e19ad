from types import SimpleNamespace

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from IPython.core.events import EventManager, available_events
from matplotlib.colors import to_hex

from seasonkit.core.chart_style import PALETTE
from seasonkit.hosts.notebook.answers import ANSWERS
from seasonkit.lessons import (
    ask_counts,
    ask_experiment,
    ask_words,
    show_chart,
    student_charts,
    unanswered,
)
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
def run(kernel, shown, monkeypatch):
    """Run a cell, and give the last thing that `show_chart` showed."""
    shell = SimpleNamespace(events=EventManager(None, available_events))
    monkeypatch.setattr(unanswered, "get_ipython", lambda: shell)
    monkeypatch.setattr(unanswered, "prompts", [])

    def cell(draw):
        shell.events.trigger("pre_run_cell", None)
        draw()
        show_chart("Ours.")
        return shown[-1]["text/plain"] if isinstance(shown[-1], dict) else shown[-1].alt

    return cell


def bars(question):
    return lambda: plt.bar(list(question.value), list(question.value.values()))


def test_a_chart_waits_for_her_answer_and_holds_up_no_other(run):
    ours = ask_counts("ours", "Toss a coin.", ["H", "T"])
    assert run(bars(ours)).endswith("run this cell again:\nToss a coin.")
    assert run(lambda: plt.plot(ours.tries)).endswith("Toss a coin.")
    assert plt.get_fignums() == []
    assert run(lambda: plt.bar(["a"], [0])) == "Ours. Bars: a 0."
    ANSWERS["ours"] = Answer.of({"H": "3"})
    assert run(bars(ours)) == "Ours. Bars: H 3, T 0."


def test_a_run_with_no_wins_is_drawn_and_so_is_a_chart_with_no_title(run):
    games = ask_experiment("games", "Play.", strategies="alone", times=1)
    assert run(bars(games)).endswith("Play.")
    ANSWERS["games"] = Answer.of({"alone": "0", SIZE: "1"})
    title = ask_words("title", "Name it.")
    assert run(lambda: (bars(games)(), plt.title(title.value))) == "Ours. Bars: alone 0."


def test_a_chart_of_a_function_that_is_not_written_yet_waits(run):
    assert "no numbers yet" in run(lambda: pd.DataFrame({"a": [None, None]}, dtype=float).plot())
    assert run(lambda: plt.plot([None, 1])) == "Ours."
