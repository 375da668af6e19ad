"""The explorer and the progress bar, in JupyterLab."""

import re

import pytest
from driving import after, layout_problems, serious_problems, tap
from playwright.sync_api import expect


@pytest.mark.slow
def test_sliders_redraw_the_chart_in_place_with_no_backlog(show):
    page = show("lab", "import seasonkit as sk\nsk.what_if()")
    widget = page.locator(".sk")
    chart, pieces = widget.locator(".sk-rows"), widget.get_by_role("slider", name="Winter pieces")
    assert "Together, exact: 74.4%" in chart.get_attribute("aria-label")
    assert serious_problems(page) == layout_problems(widget) == []
    picture, size = chart.element_handle(), chart.bounding_box()

    pieces.focus()
    after(widget, lambda: page.keyboard.press("ArrowRight"))
    assert "Together, exact: 84.6%" in chart.get_attribute("aria-label")
    expect(pieces).to_be_focused()

    drawings = int(widget.get_attribute("data-serial"))
    pieces.evaluate("""slider => {
        for (const value of [8, 9, 10, 11, 12, 13, 14, 15, 9, 5, 4]) {
            slider.value = value;
            slider.dispatchEvent(new Event("input", {bubbles: true}));
        }
    }""")
    widget.get_by_role("img", name="Together, exact: 43.2%").wait_for()
    assert int(widget.get_attribute("data-serial")) == drawings + 2  # the first, then the last

    after(widget, widget.get_by_role("checkbox", name="Plant first, then harvest").check)
    assert "exact" not in chart.get_attribute("aria-label")
    assert picture.evaluate("node => node.isConnected")
    assert {k: chart.bounding_box()[k] for k in ("width", "height")}.items() <= size.items()

    tap(widget, widget.get_by_role("button", name="Standard rules"))
    expect(pieces).to_have_value("6")
    tap(widget, widget.get_by_role("button", name="Français"))
    assert "Ensemble" in chart.get_attribute("aria-label")
    assert serious_problems(page) == layout_problems(widget) == []


@pytest.mark.slow
def test_a_long_run_shows_a_bar_that_goes_when_it_is_stopped(show):
    page = show(
        "lab",
        "import ipywidgets\nipywidgets.Button()",
        "from seasonkit import harvest\nharvest.simulate(lambda p, moves: moves[0], games=200_000)",
    )
    bar = page.locator(".jp-OutputArea progress")
    bar.wait_for()
    page.get_by_text("of 200,000 games").wait_for()
    page.evaluate("jupyterapp.commands.execute('notebook:interrupt-kernel')")
    page.get_by_text(re.compile("still running|Stopped before the end")).first.wait_for()
    expect(bar).to_have_count(0)
