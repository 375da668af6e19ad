"""Binder's steps, as far as they go without Docker. Like Binder, this part needs Linux."""

import json
import re
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlsplit

import pytest
from big_screen import BigScreen
from bs4 import BeautifulSoup
from installing import ROOT, Environment, roll, run, try_no_code_mode
from launching import run_lesson, serving, wait_for_kernel
from playwright.sync_api import expect

LIMIT_MB = 500
MEASURE = """
import nbclient, nbformat, pathlib, sys
path = pathlib.Path(sys.argv[1])
notebook = nbformat.read(path, 4)
notebook.cells.append(nbformat.v4.new_code_cell(sys.argv[2]))
notebook.cells.append(nbformat.v4.new_code_cell("print(open('/proc/self/status').read())"))
nbclient.execute(notebook, cwd=str(path.parent))
print(notebook.cells[-1].outputs[0].text)
"""
OPEN_EVERY_PAGE = """
from seasonkit.playroom.tabs import TABS
room = open_playroom()
for name, tab in TABS.items():
    for page in tab.pages:
        room.tap("tab", name, page)
        assert "sk-notice" not in room.view["html"]
"""


def until(happened, seconds):
    deadline = time.monotonic() + seconds
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(1)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    copy = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", cwd=ROOT).strip("\0").split("\0"):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    return copy


@pytest.fixture(scope="module")
def place(repository, tmp_path_factory):
    version = (repository / "binder" / "runtime.txt").read_text("utf-8").strip()
    place = Environment(tmp_path_factory.mktemp("binder"), version.removeprefix("python-"))
    place.install("--no-deps", "-r", repository / "binder" / "requirements.txt")
    place.run(repository / "binder" / "postBuild", cwd=repository)
    return place


def test_repo2docker_would_take_each_step(repository):
    recipe = run(sys.executable, "-m", "repo2docker", "--no-build", repository)
    version = (repository / "binder" / "runtime.txt").read_text("utf-8").strip().split("-")[1]
    base = f"environment.py-{version}".replace("-", "-2d").replace(".", "-2e")  # as it is escaped
    for step in (base, "binder/requirements.txt", "binder/postBuild", "binder/start"):
        assert step in recipe


def test_the_pins_are_plain_and_are_all_that_the_kit_needs(repository, place):
    for line in (repository / "binder" / "requirements.txt").read_text("utf-8").splitlines():
        assert re.fullmatch(r"[\w.-]+==[\w.]+", line)
    place.run(place.python, "-m", "pip", "check")


def test_the_links_open_the_lessons_and_no_code_mode(repository, place, new_page):
    place.run(place.program("seasonkit"), "links", "https://github.com/a-school/seasonkit", "links")
    sheets = b"".join(path.read_bytes() for path in (place.folder / "links").glob("*.html"))
    paths = {
        link.strong.text: parse_qs(urlsplit(link["href"]).query)["urlpath"][0]
        for link in BeautifulSoup(sheets, "html.parser").select("a[href*=mybinder]")
    }
    options = ["--allow-root", "--ip=127.0.0.1", "--IdentityProvider.token=class"]
    options += ["--ServerApp.base_url=/user/pupil/", f"--ServerApp.root_dir={repository}"]
    start = [repository / "binder" / "start", "jupyter-lab"]
    with serving(
        place.folder, *options, command=start, env=place.variables, announces=False
    ) as lab:
        home, page = f"{lab.home}/user/pupil", new_page()
        roll(run_lesson(page, f"{home}/?token=class", "01-harvest-together"))

        def kernels():
            return {one["id"] for one in page.request.get(f"{home}/api/kernels?token=class").json()}

        # A browser that has never been to JupyterLab, as one that follows the printed link.
        before, visitor = kernels(), new_page()
        try_no_code_mode(visitor, f"{home}/{paths['Jouer en français']}&token=class")
        [first] = kernels() - before
        visitor.reload()
        expect(
            visitor.get_by_role("button", name="Changer les règles", pressed=True)
        ).to_be_visible()
        [second] = kernels() - before - {first}
        until(lambda: first not in kernels(), seconds=30)  # sooner than the server would cull it
        visitor.close()  # like a tablet, this gives the page no chance to ask
        until(lambda: second not in kernels(), seconds=300)
        assert kernels() == before

        page.goto(f"{home}/{paths['Commencer ici']}")
        expect(page.get_by_role("heading", name=re.compile("commence", re.I)).first).to_be_visible()
        page.goto(f"{home}/{paths['For teachers']}")
        expect(page.get_by_role("blockquote").filter(has_text="Teacher")).to_be_visible()
        expect(page).to_have_url(re.compile("notebooks/teacher/"))
        wait_for_kernel(page)  # Jupyter does not stop while one is starting
        screen = BigScreen(page)
        expect(screen.slide.get_by_role("heading").first).to_be_visible()
        expect(screen.button("Next")).to_be_enabled()
        screen.button("Close").click()
        sessions = json.loads(page.request.get(f"{home}/api/sessions?token=class").body())
        assert "notebooks/student/00-start.ipynb" in {session["path"] for session in sessions}


def test_every_kernel_fits_in_memory(repository, place):
    """The teacher's copies, since their exercises are answered and so do all the work."""

    def peak(path):
        more = OPEN_EVERY_PAGE if path.stem == "play" else ""
        status = place.run(place.python, "-c", MEASURE, path, more)
        return int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) * 1024 / 1e6

    notebooks = repository / "notebooks"
    paths = [
        *sorted(notebooks.glob("teacher/*.ipynb")),
        *notebooks.glob("explore/*.ipynb"),
        notebooks / "play.ipynb",
    ]
    assert len(paths) > 9
    with ThreadPoolExecutor(2) as pool:
        peaks = dict(zip(paths, pool.map(peak, paths), strict=True))
    print("".join(f"\n{path.stem:28}{size:4.0f} MB" for path, size in peaks.items()))
    assert max(peaks.values()) < LIMIT_MB
