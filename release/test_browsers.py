"""Browsers other than Chromium: linters for Safari 16.0, then the kit in WebKit and Firefox."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from installing import ROOT, run
from launching import serving
from other_browsers import firefox, offered, program, serial, tap, text, wait_for, webkit
from scenes import WINDOWS, arranged_page, every_scene
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from site_server import hosted

from seasonkit.core.i18n import percent
from seasonkit.harvest.odds.survey import survey
from seasonkit.harvest.rules import STANDARD

TOO_NEW = {
    "nesting.css": ".a { b { color: red; } }",
    "ampersand.css": ".a { & .b { color: red; } }",
    "mix.css": ".a { color: color-mix(in srgb, red, blue); }",
    "property.css": '@property --a { syntax: "<length>"; inherits: true; initial-value: 0px; }',
    "range.css": "@media (width < 600px) { .a { color: red; } }",
    "fullscreen.css": ".a:fullscreen, .b { color: red; }",
    "balance.css": ".a { text-wrap: balance; }",
    "lookbehind.js": "export const a = /(?<=a)b/;",
    "group.js": "export const a = Object.groupBy([], String);",
    "idle.js": "requestIdleCallback(() => {});",
}
# A player takes the first of these that is on offer.
MOVES = ("lay", "pick", "roll", "ask", "give", "go_on", "keep", "lift_curtain", "pass")


@pytest.fixture(scope="module")
def too_new(tmp_path_factory):
    """Lints {file name: text}, and returns what Safari 16.0 lacks in each file that has any."""
    folder = tmp_path_factory.mktemp("safari")
    shutil.copytree(ROOT / "release" / "safari", folder, dirs_exist_ok=True)
    npm = program("npm", "Node.js 20 or later")
    run(npm, "install", "--no-package-lock", "--ignore-scripts", "--no-audit", cwd=folder)

    def report(linter, *arguments):
        command = (npm, "exec", "--no", "--", linter, *arguments, "json", "-o", "report.json")
        (folder / "report.json").unlink(missing_ok=True)
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert (folder / "report.json").exists(), done.stderr
        return json.loads((folder / "report.json").read_text("utf-8"))

    def lint(files):
        shutil.rmtree(folder / "files", ignore_errors=True)
        (folder / "files").mkdir()
        for name, source in files.items():
            (folder / "files" / name).write_text(source, "utf-8")
        sheets, scripts = report("stylelint", "files/*.css", "-f"), report("eslint", "files", "-f")
        found = {sheet["source"]: [w["text"] for w in sheet["warnings"]] for sheet in sheets}
        found |= {js["filePath"]: [m["message"] for m in js["messages"]] for js in scripts}
        assert len(found) == len(files)
        return {Path(path).name: lacks for path, lacks in found.items() if lacks}

    return lint


def test_safari_16_has_all_that_the_sheets_and_scripts_use(too_new):
    source = ROOT / "src" / "seasonkit"
    paths = [*source.rglob("*.css"), *source.rglob("*.js")]
    files = {"-".join(path.relative_to(source).parts): path.read_text("utf-8") for path in paths}
    assert too_new(files) == {}


def test_the_linters_refuse_what_safari_16_lacks(too_new):
    assert set(too_new(TOO_NEW)) == set(TOO_NEW)


@pytest.fixture(scope="module", params=[webkit, firefox])
def browser(request):
    with request.param() as browser:
        browser.set_window_size(1024, 800)
        yield browser


@pytest.fixture
def playing(browser, tmp_path):
    with serving(tmp_path, "play") as server:
        browser.get(server.url)
        wait_for(browser, lambda: serial(browser))
        yield browser
        browser.get("about:blank")


def play(browser, until):
    def next_moves():
        """Nothing is on offer while a button is guarded, just after a tap."""
        actions = offered(browser)
        return next(filter(None, ([do for do in actions if do[0] == m] for m in MOVES)), None)

    for _move in range(1000):
        moves = wait_for(browser, lambda: until() or next_moves())
        if until():
            return
        tap(browser, random.choice(moves))
    pytest.fail("the game does not end")


def reload(browser, kept):
    before = text(browser, kept)
    browser.refresh()
    wait_for(browser, lambda: serial(browser))
    assert before and text(browser, kept) == before


def test_every_first_visit_gets_a_board(browser, tmp_path):
    """The order in which a page's files take effect changes from visit to visit."""
    for _visit in range(20):
        with serving(tmp_path, "play") as server:
            browser.get(server.url)
            wait_for(browser, lambda: serial(browser))
            assert ["roll"] in wait_for(browser, lambda: offered(browser))
            browser.get("about:blank")


def test_the_harvest_game_plays_to_its_end_through_a_reload(playing):
    def picked():
        return sum(int(b.text) for b in playing.find_elements(By.CSS_SELECTOR, ".basket b"))

    # With twelve pieces, Winter all but never comes before the reload.
    tap(playing, ["dialog", "settings"])
    choose(playing, per_crop=1, winter_pieces=12)
    play(playing, until=lambda: picked() >= 8)
    reload(playing, ".sk-harvest")
    play(playing, until=lambda: text(playing, ".verdict"))
    assert "Our harvest" in text(playing, ".graph")


def test_the_card_game_plays_to_its_end_through_a_reload(playing):
    def half_way():
        return int(text(playing, ".deck b")) <= 16 and text(playing, ".lift")

    tap(playing, ["tab", "cards"])
    tap(playing, ["dialog", "settings"])
    choose(playing, people=2)
    play(playing, until=half_way)
    reload(playing, ".room")
    play(playing, until=lambda: text(playing, ".ending"))
    assert "win" in text(playing, ".ending h2")


def test_the_site_plays_on_with_no_server_and_has_its_odds(browser, site, tmp_path):
    def state(name):
        return browser.execute_script(f"return document.documentElement.dataset.{name}")

    def picked():
        return sum(int(b.text) for b in browser.find_elements(By.CSS_SELECTOR, ".basket b"))

    def started():
        wait_for(browser, lambda: state("state") != "loading" and not state("going"), 180)
        assert state("state") == "ready", text(browser, ".details")

    with hosted(site, tmp_path) as server:
        browser.get(server.url)
        browser.find_element(By.LINK_TEXT, "Harvest game").click()
        started()
        play(browser, until=lambda: picked() >= 2 or text(browser, ".verdict"))
        wait_for(browser, lambda: state("offline") in ("ready", "failed"), 180)
        assert state("offline") == "ready"
    before = text(browser, ".sk-harvest")
    browser.get("about:blank")  # Firefox's driver would refresh past the service worker
    browser.get(f"{server.url}#play")
    started()
    assert text(browser, ".sk-harvest") == before
    tap(browser, ["tab", "odds"])
    tap(browser, ["tab", "odds", "explorer"])
    bars = wait_for(browser, lambda: text(browser, ".sk-bars"), 180)
    assert all(percent(found.chance, 1) in bars for found in survey(STANDARD))
    tap(browser, ["tab", "cards"])
    dealt = int(text(browser, ".deck b"))
    play(browser, until=lambda: int(text(browser, ".deck b")) < dealt)
    browser.get("about:blank")


def choose(browser, **menus):
    """Set menus in the settings, and start that game."""
    for name, value in menus.items():
        before = serial(browser)
        Select(browser.find_element(By.NAME, name)).select_by_value(str(value))
        wait_for(browser, lambda before=before: serial(browser) != before)
    browser.find_element(By.CSS_SELECTOR, "[type=submit]").click()
    wait_for(browser, lambda: not text(browser, ".sk-dialog"))


@pytest.mark.parametrize("window", ["small phone", "phone on its side", "upright tablet"])
def test_every_screen_is_laid_out_as_in_chromium(browser, window, tmp_path):
    """In a frame, since these browsers' windows cannot be made as narrow as a phone."""
    width, height, language = WINDOWS[window]
    (tmp_path / "kit.html").write_text(arranged_page(), "utf-8")
    frame = f'<iframe src="kit.html" width="{width}" height="{height}"></iframe>'
    (tmp_path / "frame.html").write_text(frame, "utf-8")
    browser.get((tmp_path / "frame.html").as_uri())
    browser.switch_to.frame(0)
    wait_for(browser, lambda: browser.execute_script("return 'problemsOf' in window"))
    found = {
        name: browser.execute_script("return problemsOf(arguments[0])", view)
        for name, view in every_scene(language).items()
    }
    assert {name: wrong for name, wrong in found.items() if wrong} == {}
