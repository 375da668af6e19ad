"""Clean environments outside the checkout, and what must work in each of them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from devices import as_a_command
from driving import free_port, tap
from launching import open_tab, run_lesson, serving, showing
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[1]
UV = (sys.executable, "-m", "uv")
# The parts that lean on libraries. nbval runs the lessons, and the commands are tried for real.
TESTS = [
    f"tests/{part}"
    for part in ("core", "produce", "harvest", "cards", "tally", "playroom", "classroom", "hosts")
]
CALENDAR = "nom;type;mois\nPêches;fruit;juillet à août\nNavets;légume;oct-mars\n"


def run(*command, **options):
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", **options
    )
    assert done.returncode == 0, f"{command}\n{done.stdout[-6000:]}\n{done.stderr[-3000:]}"
    return done.stdout


class Environment:
    """A new virtual environment in `folder`. uv fetches that Python if it finds none."""

    def __init__(self, folder, version):
        pyenv = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser() / "versions"
        python = next(pyenv.glob(f"{version}.*/bin/python"), version)
        self.folder = folder
        run(*UV, "venv", "--seed", "--no-project", "--python", python, folder / "env")
        self.scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.program("python")
        self.variables = {**os.environ, "PATH": f"{self.scripts}{os.pathsep}{os.environ['PATH']}"}
        assert self.run(self.python, "--version").startswith(f"Python {version}.")

    def program(self, name):
        return shutil.which(name, path=self.scripts)

    def install(self, *what):
        run(*UV, "pip", "install", "--python", self.python, *what)

    def run(self, *command, cwd=None):
        return run(*command, cwd=cwd or self.folder, env=self.variables)

    def pytest(self, *arguments):
        """Run tests from the checkout, and show pytest's last line."""
        options = ("-q", "-p", "no:cacheprovider", "--numprocesses=auto", "--dist=loadfile")
        shown = self.run(self.python, "-m", "pytest", *options, *arguments, cwd=ROOT)
        print(shown.splitlines()[-1], end=" ")

    def serving(self, command):
        folder = self.folder / f"my {command}"
        folder.mkdir()
        return serving(folder, command, command=[self.program("seasonkit")], env=self.variables)


def roll(board):
    tap(board, board.locator("""[data-do='["roll"]']"""))
    expect(board.locator(".sk-notice")).to_have_count(0)


def try_no_code_mode(page, url):
    """In French, for its accents: a move, the cards, a chart and the explorer."""
    page.goto(url)
    roll(showing(page))
    expect(open_tab(page, "Cartes des saisons").locator("button[data-focus]").first).to_be_visible()
    expect(open_tab(page, "Les chances").locator("img")).to_be_visible()
    expect(open_tab(page, "Changer les règles").locator(".sk-bars")).to_be_visible()


def try_every_command(place, new_page):
    seasonkit = place.program("seasonkit")
    where = place.run(place.python, "-c", "import seasonkit; print(ascii(seasonkit.__file__))")
    assert "site-packages" in where

    (place.folder / "our calendar.csv").write_text(CALENDAR, encoding="cp1252")
    read = place.run(seasonkit, "check", "our calendar.csv")
    assert "Navets" in read and "Traceback" not in read

    place.run(seasonkit, "print", "to print", "--paper=letter", "--language=fr")
    printed = list((place.folder / "to print").rglob("*.pdf"))
    assert len(printed) > 18 and all(pdf.read_bytes().startswith(b"%PDF") for pdf in printed)

    with place.serving("play") as play:
        try_no_code_mode(new_page(), f"{play.url}?language=fr")
    with as_a_command(
        place.folder / "my class", free_port(), command=[seasonkit], env=place.variables
    ) as class_:
        page = new_page()
        page.goto(class_.students)
        tap(showing(page), page.get_by_role("button", name="Join"))
        roll(showing(page))
    with place.serving("lab") as lab:
        roll(run_lesson(new_page(), lab.url, "01-harvest-together"))
