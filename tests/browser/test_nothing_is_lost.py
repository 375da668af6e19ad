"""Both games, played to the end through the real commands, with the server killed on the way."""

import json

import nbformat
import pytest
from driving import tap
from launching import hurry_the_computer, open_tab, play_to_the_end, serving, showing
from playwright.sync_api import expect

CELLS = (
    'import seasonkit as sk\nboard = sk.play_harvest(per_crop=1, keep="ours")\nboard',
    'sk.play_cards(sk.load_produce().head(14), players=2, keep="ours")',
    'print("steps:", len(board.game.steps))',
    'print("the discovery")',
)


def drawing(widget, part=".sk-game"):
    return widget.locator(part).inner_text()


def test_no_code_mode_outlives_a_reload_a_network_cut_and_a_kill(tmp_path, new_page):
    page = new_page()
    hurry_the_computer(page)
    offline = page.get_by_text("Offline. Keep this page open.")
    with serving(tmp_path, "play") as first:
        page.goto(first.url)
        room = showing(page)
        tap(room, room.get_by_role("button", name="Short game"))
        play_to_the_end(room, most=3)
        harvest = drawing(room)
        page.reload()
        assert drawing(showing(page)) == harvest

        page.context.set_offline(True)
        expect(offline).to_be_visible()
        page.context.set_offline(False)
        expect(offline).to_be_hidden()

        play_to_the_end(open_tab(page, "Season cards"), most=30)
        room.locator(".felt button:enabled, .hand button:enabled").first.wait_for()
        cards = drawing(room, ".mats")
        first.process.kill()
        expect(offline).to_be_visible()

    with serving(tmp_path, "play", port=first.port) as second:
        expect(offline).to_be_hidden()
        assert drawing(room, ".mats") == cards
        assert play_to_the_end(room) > 10
        assert drawing(open_tab(page, "Harvest game")) == harvest
        assert play_to_the_end(room) > 0

        tap(room, room.get_by_role("button", name="Start fresh"))
        expect(room).to_contain_text("Roll and pick")
        tap(room, room.get_by_role("button", name="Bring it back"))
        expect(room.get_by_role("button", name="Play again")).to_be_visible()

        other = new_page()
        other.goto(second.url)
        expect(showing(other)).to_contain_text("Roll and pick")


def open_notebook(page, lab, workspace):
    page.goto(lab.url.replace("tree/00-start", f"workspaces/{workspace}/tree/games"))
    page.locator("#jp-main-statusbar").get_by_text("| Idle").wait_for(timeout=120_000)
    return page.locator(".jp-CodeCell")


def run(cell):
    cell.locator(".cm-content").click()
    cell.page.keyboard.press("Shift+Enter")


@pytest.mark.slow
def test_a_notebook_outlives_a_kill_and_one_tap_brings_it_back(tmp_path, new_page):
    path = tmp_path / "class" / "games.ipynb"
    path.parent.mkdir()
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in CELLS])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)

    with serving(tmp_path, "lab", "class") as lab:
        page = new_page()
        cells = open_notebook(page, lab, "monday")
        board, table = (cells.nth(n).locator(".sk[data-serial]") for n in (0, 1))
        run(cells.nth(0))
        expect(board.get_by_role("button", name="Roll", exact=True)).to_be_in_viewport(ratio=1)
        play_to_the_end(board, most=3)
        run(cells.nth(1))
        play_to_the_end(table, most=20)
        harvest, cards = drawing(board), drawing(table, ".mats")
        with page.expect_response(
            lambda reply: reply.request.method == "PUT" and "contents" in reply.url
        ):
            page.keyboard.press("Control+s")  # from inside the game
        lab.process.kill()
        page.close()
    assert "widget-view" not in json.dumps(nbformat.read(path, 4))

    with serving(tmp_path, "lab", "class") as lab:
        page = new_page()
        cells = open_notebook(page, lab, "tuesday")
        board, table = (cells.nth(n).locator(".sk[data-serial]") for n in (0, 1))
        expect(cells.nth(0)).to_contain_text("When this was saved: Harvest game:")
        expect(page.get_by_text("model not found")).to_have_count(0)
        run(cells.nth(2))
        expect(cells.nth(2)).to_contain_text("This cell needs the cells above it")
        expect(page.get_by_text("NameError")).to_have_count(0)

        cells.nth(0).get_by_role("button", name="Carry on").click()
        assert (drawing(board), drawing(table, ".mats")) == (harvest, cards)
        expect(cells.nth(3).locator(".jp-OutputArea")).not_to_contain_text("the discovery")
        assert play_to_the_end(board) > 0 < play_to_the_end(table)
