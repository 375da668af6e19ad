"""Imports point one way, the public names stay, and the manual's examples and links hold."""

import ast
import importlib
import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "seasonkit"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# Top to bottom. A room may use those below it, and those before it on its own floor.
FLOORS = [
    ("lessons", "cli", "__main__"),
    ("printables", "widgets"),
    ("art", "charts"),
    ("odds",),
    ("harvest", "cards"),
    ("lazy", "resources", "mistakes", "words", "saving", "produce"),
]
ROOMS = [room for floor in reversed(FLOORS) for room in floor]
FRONT_DOORS = ["seasonkit", *(f"seasonkit.{d}" for d in ("harvest", "cards", "charts", "lessons"))]


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def modules(*rooms):
    """Each room's files. A lazy front door only names what lives elsewhere, so it is left out."""
    for path in sorted(PACKAGE.rglob("*.py")):
        room = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if room in (rooms or [room]) and b"= front_door(" not in path.read_bytes():
            yield room, path


def test_imports_point_down():
    upward = [
        (path.name, name)
        for room, path in modules()
        for name in imports(path)
        if name.startswith("seasonkit.")
        and name.split(".")[1] not in ROOMS[: ROOMS.index(room) + 1]
    ]
    assert upward == []


def test_the_games_use_only_the_standard_library():
    used = {name.split(".")[0] for _, path in modules("harvest", "cards") for name in imports(path)}
    assert used - sys.stdlib_module_names == {"seasonkit"}


@pytest.mark.parametrize("door", FRONT_DOORS)
def test_every_public_name_opens_and_is_in_the_manual(door):
    module, manual = importlib.import_module(door), (ROOT / "docs" / "api.md").read_text("utf-8")
    for name in module.__all__:
        assert getattr(module, name) is not None
        assert re.search(rf"`[\w.]*\b{name}\b", manual), name


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run_and_give_what_they_say(page, tmp_path, monkeypatch):
    """A line that ends in `# gives X` must have a value whose repr is X."""
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in examples(page):
        exec(example, names)
        for line, value in re.findall(r"^(\S.*?)  # gives (.*)$", example, re.MULTILINE):
            assert repr(eval(line, names)) == value


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w-]", "", t.lower().replace(" ", "-")) for t in titles]
