"""The static site, built by the installed wheel and served by the plainest of web servers.

`new_page` fails a test if the page, or the Python in its worker, asks anything of another computer.
"""

import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from driving import LAPTOP, TABLET, TALL_TABLET, layout_problems, serious_problems, tap
from installing import Environment
from launching import hurry_the_computer, open_tab, play_to_the_end, showing
from playwright.sync_api import expect


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(wheel, tmp_path_factory):
    place = Environment(tmp_path_factory.mktemp("site") / "web master", "3.12")
    place.install(f"{wheel}[site]")
    folder = place.folder / "school" / "our games"
    place.run(place.program("seasonkit"), "site", folder)
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    print(f"({size / 1e6:.0f} MB)", end=" ")
    return folder


@pytest.fixture(scope="module")
def url(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.parent)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/our%20games/"
        server.shutdown()


def ready(page, url):
    page.goto(url)
    page.locator(".sk-game").wait_for(timeout=120_000)
    return showing(page)


def test_both_games_play_to_the_end(url, new_page):
    page, asked = new_page(), []
    page.context.on("request", lambda request: asked.append(request.url))
    hurry_the_computer(page)
    board = ready(page, url)
    assert any(name.endswith("-kit.zip") for name in asked), "the worker's requests are not seen"
    assert "import" not in page.inner_text("body")
    for size in (TALL_TABLET, TABLET, LAPTOP):
        page.set_viewport_size(size)
        assert layout_problems(board) == []
        expect(board).to_be_in_viewport(ratio=1)
    assert serious_problems(page) == []
    tap(board, board.get_by_role("button", name="Roll", exact=True))
    assert play_to_the_end(board) > 5
    assert play_to_the_end(open_tab(page, "Season cards")) > 10


def test_in_french_a_game_is_saved_and_opened(url, new_page):
    page = new_page()
    board = ready(page, f"{url}?language=fr")
    expect(board).to_have_attribute("lang", "fr")
    table = open_tab(page, "Cartes des saisons")
    dealt = table.locator(".room").inner_text()
    with page.expect_download() as saving:
        tap(table, table.get_by_role("button", name="Enregistrer"))
    tap(table, table.locator("button[data-focus]").first)
    assert table.locator(".room").inner_text() != dealt
    with page.expect_file_chooser() as choosing:
        table.get_by_role("button", name="Ouvrir").click()
    choosing.value.set_files(saving.value.path())
    expect(table.locator(".room")).to_have_text(dealt, use_inner_text=True)


def test_no_answers_are_published(site):
    [kit] = site.rglob("*-kit.zip")
    names = zipfile.ZipFile(kit).namelist()
    assert "seasonkit/bundled/data/ontario_produce.csv" in names
    assert not [name for name in names if "lessons/" in name or name.endswith(".ipynb")]
