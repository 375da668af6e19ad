"""The produce charts, by the data that they draw."""

import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib.text import Text

from seasonkit import ProduceError, by_crop, charts, load_produce
from seasonkit.core import i18n
from seasonkit.produce.months import COLUMNS

CHARTS = ["season_calendar", "month_counts", "month_sources", "compare_regions"]


def calendar(names, **more):
    table = pd.DataFrame({"name": names, "Jan": "storage", "Feb": "", "Mar": "field"})
    return load_produce(table, **more)


def texts(chart):
    return [text.get_text() for text in chart.findobj(Text) if text.get_text()]


def heights(chart):
    return {bars.get_label(): list(bars.datavalues) for bars in chart.axes[0].containers}


def drawn_months(chart):
    months = {}
    for axes in chart.axes:
        names = [label.get_text() for label in axes.get_yticklabels()]
        for bar in (bar for bars in axes.containers for bar in bars):
            first = round(bar.get_x() + 0.5)
            name = names[round(bar.get_center()[1])]
            months.setdefault(name, set()).update(COLUMNS[first - 1 :][: round(bar.get_width())])
    return months


def test_the_calendar_draws_every_items_months():
    rows = load_produce().to_dict("records")
    wanted = {row["name"]: {month for month in COLUMNS if row[month]} for row in rows}
    assert drawn_months(charts.season_calendar()) == wanted


def test_a_long_calendar_is_split_and_loses_nothing():
    table = calendar([f"Kale {n}" for n in range(150)])
    pages = [charts.season_calendar(table, page=page) for page in (1, 2, 3)]
    assert [len(drawn_months(page)) for page in pages] == [50, 50, 50]
    assert {name for page in pages for name in drawn_months(page)} == set(table["name"])
    assert "page 2 of 3" in pages[1].get_suptitle()
    with pytest.raises(ValueError, match="from 1 to 3"):
        charts.season_calendar(table, page=4)


def test_counts_by_kind():
    counts = by_crop().groupby("kind")[list(COLUMNS)].sum()
    assert heights(charts.month_counts()) == {
        "Fruits": list(counts.loc["fruit"]),
        "Vegetables": list(counts.loc["vegetable"]),
    }
    assert heights(charts.month_counts(calendar(["Zorp"]))) == {
        "Other produce": [1, 0, 1, *[0] * 9]
    }


def test_sources_stack_to_the_total_and_differ_by_more_than_colour():
    chart = charts.month_sources()
    stacks = chart.axes[0].containers
    assert [counts[1] for counts in heights(chart).values()] == [0, 13, 7]
    tops = [bar.get_y() + bar.get_height() for bar in stacks[-1]]
    assert tops == list(by_crop()[list(COLUMNS)].sum())
    assert len({bars[0].get_hatch() for bars in stacks}) == 3
    with pytest.raises(ProduceError, match="does not tell"):
        charts.month_sources(load_produce()[["name", *COLUMNS]])


def test_two_regions_are_compared_by_share():
    ours, ontario = (
        charts.compare_regions(calendar(["Kale", "Figs"], region="_Yukon")).axes[0].lines
    )
    assert list(ours.get_ydata()[:3]) == [1, 0, 1]
    assert ontario.get_ydata()[0] == 21 / 67
    assert "_Yukon (2 items)" in ours.axes.get_legend().get_texts()[0].get_text()


@pytest.mark.parametrize("name", CHARTS)
def test_titles_follow_the_calendar_and_names_stay_text(name):
    table = calendar([r"$\oops{ $ plums", "<b>Kale</b>"], region=r"$\bad{$ & Co")
    chart = getattr(charts, name)(*[table] * (1 + (name == "compare_regions")))
    assert r"$\bad{$ & Co" in chart.alt
    assert "Ontario" not in " ".join([*texts(chart), chart.alt])
    assert "Source: our own calendar" in texts(chart)
    assert "<b>" not in chart.img()  # which draws it, and would fail on bad mathematics


@pytest.mark.parametrize("name", CHARTS)
def test_french_charts_are_labelled_and_fit(name):
    with i18n.speaking("fr"):
        chart = getattr(charts, name)(load_produce())
        chart.draw_without_rendering()
    axes = chart.axes[0]
    assert axes.get_xlabel() == "Mois" and axes.get_ylabel() and "Ontario" in chart.get_suptitle()
    box, (width, height) = chart.get_tightbbox(), chart.get_size_inches()
    assert box.x0 >= 0 and box.y0 >= 0 and box.x1 <= width and box.y1 <= height


@pytest.mark.parametrize("name", CHARTS)
@pytest.mark.parametrize(
    ("language", "licence"),
    [("en", "Open Government Licence – Ontario"), ("fr", "gouvernement ouvert – Ontario")],
)
def test_the_licences_attribution_is_whole(name, language, licence):
    edited = load_produce().assign(Jan=False)  # the longest credit, "with changes"
    with i18n.speaking(language):
        words = " ".join(" ".join(texts(getattr(charts, name)(edited))).split())
    assert licence in words and "…" not in words


def test_an_empty_table_is_explained():
    with pytest.raises(ProduceError, match="no rows"):
        charts.month_counts(load_produce().query("name == 'Zorp'"))


def test_a_chart_shows_one_picture_with_its_words(monkeypatch):
    shown = []
    monkeypatch.setattr(
        "IPython.display.publish_display_data", lambda *output: shown.append(output)
    )
    chart = charts.month_counts()
    assert DisplayFormatter().format(chart) == ({}, {})
    (picture, metadata), (in_words,) = shown
    assert "image/png" in picture and metadata["image/png"]["alt"] == chart.alt
    assert "Fruits: highest at 16 (Aug)" in in_words["text/html"]
    assert chart.canvas.manager is None
