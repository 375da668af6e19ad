"""A second tap, a shortcut, a quick drag: none may do what was not meant."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from driving import TALL_TABLET, after, press, tap
from launching import open_tab, play_to_the_end, serving, showing
from playwright.sync_api import expect

from seasonkit.hosts.notebook.places import store_path


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("play"), "play") as server:
        yield server


def named(widget, name):
    return widget.get_by_role("button", name=name)


@pytest.mark.parametrize("how", ["finger", "keyboard"])
def test_no_repeated_tap_or_key_lifts_the_curtain(play, new_page, how):
    page = new_page(TALL_TABLET, has_touch=True)
    page.goto(play.url)
    table = open_tab(page, "Season cards")
    tap(table, named(table, "Settings"))
    after(table, lambda: table.get_by_label("People or teams").select_option("2"))
    tap(table, named(table, "New game"))
    keep = table.locator("""[data-do='["keep"]']""")
    while not keep.count():
        play_to_the_end(table, most=1)

    if how == "finger":
        # Wherever the layout puts it, the worst place for the curtain's button is under the finger.
        box = keep.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        place = f"position: fixed; left: {x - 60}px; top: {y - 60}px"
        page.add_style_tag(content=f".lift {{ {place} }} .curtain {{ animation: none !important }}")
        page.wait_for_timeout(500)
    else:
        keep.focus()
    for pause in (450, 450, 1200, 100, 1200):
        page.touchscreen.tap(x, y) if how == "finger" else page.keyboard.press("Enter")
        page.wait_for_timeout(pause)
    expect(table.get_by_role("heading")).to_have_text("Pass the device to Owl.")
    expect(table.locator(".hand")).to_have_count(0)

    expect(named(table, "I am Owl")).to_be_enabled()
    if how == "finger":
        page.touchscreen.tap(x, y)
    else:
        page.keyboard.press("Tab")
        press(table)
    expect(table.locator(".hand")).to_be_visible()


@pytest.mark.slow
def test_a_quick_drag_changes_only_its_own_rule(play, new_page):
    page = new_page()
    page.goto(play.url)
    open_tab(page, "The odds")
    explorer = open_tab(page, "Change the rules")
    explorer.get_by_role("slider", name="Gardens").evaluate("""slider => {
        for (const value of [1, 3, 2]) {
            slider.value = value;
            slider.dispatchEvent(new Event("input", {bubbles: true}));
        }
    }""")
    explorer.get_by_role("img", name=re.compile(r"Alone, \w+: 51.6%")).wait_for()
    expect(explorer.get_by_role("slider", name="Players")).to_have_value("2")


def test_quick_typing_is_whole_and_a_message_is_beside_its_cause(play, new_page, tmp_path):
    page = new_page()
    page.goto(play.url)
    board = showing(page)
    tap(board, named(board, "Settings"))
    board.get_by_label("Name of player 1").press_sequentially("The red  team 2")
    tap(board, named(board, "Short game"))
    expect(board.get_by_role("heading")).to_have_text("The red team 2’s turn")

    (tmp_path / "bad.json").write_text("no")
    with page.expect_file_chooser() as chooser:
        named(board, "Open").click()
    chooser.value.set_files(tmp_path / "bad.json")
    message, cause = board.locator(".sk-notice").bounding_box(), named(board, "Open").bounding_box()
    assert 0 <= message["y"] - cause["y"] - cause["height"] < 20


def test_jupyters_shortcuts_reach_jupyter_and_press_nothing(show):
    game = "sk.play_harvest(real_die=True, keep='keys')"
    page = show("lab", f"import seasonkit as sk\n{game}", "'next'")
    board, active = page.locator(".sk[data-serial]"), page.locator(".jp-Cell.jp-mod-active")
    tap(board, named(board, "6: Winter"))
    for inside in (named(board, "6: Winter"), board.get_by_label("Name of player 1")):
        if not inside.count():
            tap(board, named(board, "Settings"))
        inside.focus()
        shown = board.element_handle()
        page.keyboard.press("Control+Enter")
        expect(active).to_contain_text("play_harvest")
        page.wait_for_function("old => !old.isConnected", arg=shown)
        if inside.get_attribute("type") == "text":  # the open form is kept too
            tap(board, named(board, "Cancel"))
        expect(board.get_by_role("img", name="Winter pieces: 1 of 6")).to_be_visible()

    named(board, "6: Winter").focus()
    page.keyboard.press("Shift+Enter")  # the board's own cell has run, so this is for the next
    expect(page.locator(".jp-InputPrompt")).to_have_text(["[4]:", "[5]:", "[ ]:"])
    expect(board.get_by_role("img", name="Winter pieces: 1 of 6")).to_be_visible()


@pytest.mark.slow
def test_a_computer_waits_while_its_notebook_is_out_of_sight(show):
    page = show(
        "lab",
        "import seasonkit as sk\nsk.play_harvest(computers=dict.fromkeys(range(4), 'together'))",
    )
    board = page.locator(".sk")
    page.evaluate("jupyterapp.commands.execute('launcher:create').then(() => {})")
    page.wait_for_timeout(1500)
    serial = board.get_attribute("data-serial")
    page.wait_for_timeout(3000)
    assert board.get_attribute("data-serial") == serial
    after(board, page.get_by_role("tab", name=".ipynb").click)


@pytest.mark.slow
def test_work_follows_a_notebook_that_is_renamed_while_it_runs(show, notebooks):
    page = show("lab", "import seasonkit as sk\nsk.play_harvest(real_die=True, keep='ours')")
    board = page.locator(".sk")
    tap(board, named(board, "6: Winter"))
    old = page.evaluate("jupyterapp.shell.currentWidget.context.path")
    page.evaluate("jupyterapp.shell.currentWidget.context.rename('room 12.ipynb')")
    tap(board, named(board, "1: Tomato"))

    def kept(name):
        with closing(sqlite3.connect(store_path(notebooks.folder / name))) as database:
            return database.execute("SELECT data FROM work WHERE part = 'now/match'").fetchall()

    [[game]] = kept("room 12.ipynb")
    assert (json.loads(json.loads(game)["file"])["steps"], kept(old)) == (["winter", "tomato"], [])
