"""A real JupyterHub, on which two students follow one link and each keep their own work."""

import json
import subprocess

import pytest
from bs4 import BeautifulSoup
from driving import free_port, wait_for_port
from installing import ROOT, Environment, run
from launching import play_to_the_end
from other_browsers import program
from playwright.sync_api import expect

REPOSITORY = "https://git.example.org/school/kit"  # git is told to read a local copy instead
LESSON = "01-harvest-together"


@pytest.fixture(scope="module")
def place(wheel, tmp_path_factory):
    place = Environment(tmp_path_factory.mktemp("hub") / "school", "3.12")
    place.install(wheel, "jupyterhub", "nbgitpuller")
    npm = program("npm", "Node.js 20 or later")
    run(npm, "install", "--prefix", place.folder, "--ignore-scripts", "configurable-http-proxy")
    run("git", "clone", "--bare", "--depth=1", ROOT.as_uri(), place.folder / "kit.git")
    return place


@pytest.fixture(scope="module")
def hub(place):
    port, folder = free_port(), place.folder
    local_copy = {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{(folder / 'kit.git').as_uri()}.insteadOf",
        "GIT_CONFIG_VALUE_0": f"{REPOSITORY}.git",
    }
    settings = {
        "JupyterHub": {
            "bind_url": f"http://127.0.0.1:{port}/jupyter",
            "hub_bind_url": f"http://127.0.0.1:{free_port()}",
            "authenticator_class": "dummy",
            "spawner_class": "simple",
        },
        "Authenticator": {"allow_all": True},
        "ConfigurableHTTPProxy": {
            "command": [str(folder / "node_modules" / ".bin" / "configurable-http-proxy")],
            "api_url": f"http://127.0.0.1:{free_port()}",
        },
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{folder}/home/{{username}}"},
        "Spawner": {
            "args": [
                "--allow-root",
                "--LabApp.news_url=None",
                "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
                "--LabApp.extension_manager=readonly",
            ],
            "environment": local_copy | {"PATH": place.variables["PATH"]},
            "http_timeout": 120,
        },
    }
    (folder / "hub.json").write_text(json.dumps(settings), "utf-8")
    command = (place.program("jupyterhub"), "-f", "hub.json")
    with (
        (folder / "hub.log").open("wb") as log,
        subprocess.Popen(command, cwd=folder, env=place.variables, stdout=log, stderr=log) as hub,
    ):
        try:
            wait_for_port(port, hub)
            yield f"http://127.0.0.1:{port}/jupyter"
        finally:
            hub.terminate()  # it stops its proxy and the students' servers


def open_the_board(page, link, name):
    """Follow the link, sign in, and run the lesson."""
    page.context.set_default_timeout(150_000)

    def signing_in():
        page.goto(link)
        expect(page.get_by_label("Username")).to_be_visible(timeout=2000)

    for _try in range(30):  # the proxy listens a little before the hub does
        try:
            signing_in()
            break
        except AssertionError:
            continue
    page.get_by_label("Username").fill(name)
    page.get_by_label("Username").press("Enter")
    page.locator("#jp-main-statusbar").get_by_text("| Idle").wait_for()
    assert f"/user/{name}/" in page.url and LESSON in page.url
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    board = page.locator(".sk[data-serial]:has(.sk-game)").first
    board.wait_for(state="attached")
    board.scroll_into_view_if_needed()
    return board


def state_of(board):
    """Every garden and basket, the die, and whose turn it is."""
    return board.locator(".sk-game").evaluate("game => game.textContent")


def test_two_students_each_keep_their_own_work(place, hub, new_page):
    place.run(place.program("seasonkit"), "links", REPOSITORY, "sheets", "--hub", f"{hub}/hub/home")
    sheet = BeautifulSoup((place.folder / "sheets" / "students.html").read_bytes(), "html.parser")
    link = sheet.select_one(f"a[href*='{LESSON}']")["href"]

    pages = {name: new_page() for name in ("fox", "owl")}
    boards = {name: open_the_board(page, link, name) for name, page in pages.items()}
    untouched = state_of(boards["owl"])
    assert play_to_the_end(boards["fox"], most=7) == 7
    assert state_of(boards["owl"]) == untouched
    assert play_to_the_end(boards["owl"], most=2) == 2
    left = {name: state_of(board) for name, board in boards.items()}
    assert len({untouched, *left.values()}) == 3

    # The next day: each server has been stopped, and the link pulls the repository again.
    for name, page in pages.items():
        page.keyboard.press("Control+s")
        expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
        page.goto(f"{hub}/hub/home")
        page.locator("#stop").click()
        expect(page.locator("#start")).to_have_text("Start My Server")
        page.close()
        assert state_of(open_the_board(new_page(), link, name)) == left[name]
