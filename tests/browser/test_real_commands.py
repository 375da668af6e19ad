"""`seasonkit play` and `seasonkit lab`, started as a teacher starts them.

`new_page` fails a test if the browser asks anything of another computer, and `serving` does if the
server or a kernel does.
"""

import subprocess
import sys

import psutil
import pytest
from driving import LAPTOP, TABLET, TALL_TABLET, layout_problems, press, serious_problems, tap
from launching import (
    guarded,
    hurry_the_computer,
    open_tab,
    play_to_the_end,
    run_lesson,
    sentry_notes,
    serving,
    showing,
)
from playwright.sync_api import expect

PAGES = {
    "What’s in season": (
        *("Pick a month", "The whole year", "How many?", "From where?"),
        *("Two regions", "Your own calendar"),
    ),
    "The odds": (
        *("Does helping help?", "More gardens", "Harvest sizes", "Game after game"),
        "Change the rules",
    ),
    "Class tally": (),
}
NOTHING_SCROLLS = """() => [...document.querySelectorAll("html, body")]
    .every(node => node.scrollHeight <= innerHeight && node.scrollWidth <= innerWidth)"""


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("play"), "play") as server:
        yield server


def listens_on(server):
    connections = psutil.Process(server.process.pid).net_connections()
    return {tuple(one.laddr) for one in connections if one.status == psutil.CONN_LISTEN}


def test_the_sentry_notices_a_look_up(tmp_path):
    pretend = "import sys; sys.audit('socket.getaddrinfo', 'elsewhere.invalid')"
    subprocess.run([sys.executable, "-c", pretend], env=guarded(tmp_path), capture_output=True)
    assert "outside socket.getaddrinfo elsewhere.invalid" in sentry_notes(tmp_path)


@pytest.mark.slow
def test_both_games_play_to_the_end_and_wait_while_out_of_sight(play, new_page):
    assert listens_on(play) == {("127.0.0.1", play.port)}
    page = new_page()
    hurry_the_computer(page)
    page.goto(play.url)
    board = showing(page)
    tap(board, board.get_by_role("button", name="Short game"))
    tap(board, board.get_by_role("button", name="Roll", exact=True))
    assert "import" not in page.inner_text("body")
    begun = board.locator(".sk-game").inner_html()

    assert play_to_the_end(open_tab(page, "Season cards")) > 10
    expect(showing(page).get_by_role("button", name="Play again")).to_be_visible()

    assert open_tab(page, "Harvest game").locator(".sk-game").inner_html() == begun
    assert play_to_the_end(board) > 1


def test_the_games_fit_in_both_languages(play, new_page):
    page = new_page()
    page.goto(f"{play.url}?language=fr")
    for tabs in (("Cartes des saisons", "La récolte"), ("Season cards", "Harvest game")):
        for tab in tabs:
            game = open_tab(page, tab)
            for size in (TALL_TABLET, TABLET, LAPTOP):
                page.set_viewport_size(size)
                page.wait_for_function(NOTHING_SCROLLS)
                assert layout_problems(game) == []
        tap(game, game.locator("[data-key=language]"))


@pytest.mark.slow
def test_every_page_opens_by_keyboard_and_passes_axe(play, new_page):
    page = new_page(TABLET)
    page.goto(play.url)
    showing(page)
    for _ in range(2):
        page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Season cards")).to_be_focused()
    press(page.locator(".sk:has(.sk-tabs)"))
    for tab, subtabs in PAGES.items():
        open_tab(page, tab)
        for name in subtabs or [tab]:
            open_tab(page, name)
            expect(page.locator(".sk-tabs").get_by_role("button", name=name)).to_be_focused()
            expect(page.get_by_text("One moment…")).to_have_count(0)
            assert not page.locator(".sk-notice").count(), name
            assert serious_problems(page) == [], name

    open_tab(page, "What’s in season")
    source_line = open_tab(page, "The whole year").locator("img")
    page.mouse.move(400, 400)
    page.mouse.wheel(0, 5000)
    page.wait_for_function(
        "image => image.getBoundingClientRect().bottom <= innerHeight",
        arg=source_line.element_handle(),
    )
    assert page.goto(f"{play.home}/no-such-page.txt").status in (403, 404)


def test_lab_opens_on_the_start_page_and_runs_a_lesson(tmp_path, new_page):
    with serving(tmp_path, "lab", "Room 12", "--language=fr") as lab:
        assert listens_on(lab) == {("127.0.0.1", lab.port)}
        page = new_page()
        assert page.request.get(f"{lab.home}/api/contents").status == 403
        board = run_lesson(page, lab.url, "01-harvest-together")
        expect(board).to_have_attribute("lang", "fr")
        tap(board, board.locator("""[data-do='["roll"]']"""))
        expect(page.locator(".Toastify__toast")).to_have_count(0)
        # Where JupyterLab would go to the internet, if a student switched these back on.
        for feature in ("news", "update", "extensions?query="):
            assert page.request.get(f"{lab.home}/lab/api/{feature}").ok
    assert (tmp_path / "Room 12" / "fr" / "01-harvest-together.ipynb").is_file()
