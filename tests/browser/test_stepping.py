"""Shift + Enter through a lesson: one press a cell, and each output in view from its top."""

import pytest
from big_screen import PROJECTOR
from driving import tap
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

PLACE = """node => {
    const box = node.getBoundingClientRect();
    const frame = node.closest(".jp-WindowedPanel-outer").getBoundingClientRect();
    return box.top >= frame.top && (box.bottom <= frame.bottom + 1 || box.top < frame.top + 10);
}"""
TALL = "\n" * 25  # a cell that JupyterLab would scroll a long way to show


def test_each_press_runs_something_new_and_shows_it(show):
    page = show(
        "lab",
        "import seasonkit as sk\nfrom seasonkit import charts\nfrom seasonkit.lessons import *",
        'ask_choice("side", "Which side?", ["heads", "tails"], answer="heads")',
        'ask_number("sides", "How many sides?", answer=2)',
        f"{TALL}charts.month_counts()",
        f"{TALL}for line in range(80): print(line)",
        f"{TALL}sk.play_harvest()",
        f"{TALL}pass",
        size=PROJECTOR,
    )
    cells = page.locator(".jp-CodeCell")
    expect(cells.nth(6).locator(".jp-InputPrompt")).to_have_text("[7]:")
    page.evaluate("void jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    cells.first.locator(".cm-content").click()
    for number in range(6):
        cell = cells.nth(number)
        page.keyboard.press("Shift+Enter")
        expect(cell.locator(".jp-InputPrompt")).to_have_text(f"[{number + 8}]:")
        widget = cell.locator(".sk[data-serial]")
        if number in (1, 2, 5):
            expect(widget).to_be_visible()
        page.wait_for_timeout(700)  # for any scrolling to end
        assert not number or cell.locator(".jp-OutputArea").evaluate(PLACE), number
        if number == 1:
            tap(widget, widget.get_by_role("button", name="heads"))
        elif number == 2:
            widget.get_by_role("textbox").click()
            page.keyboard.type("2\n")
            expect(widget).to_contain_text("Yes!")
