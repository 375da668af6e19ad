"""The manual has every public name, and its examples and links hold."""

import importlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]

PACKAGES = ["seasonkit", *(f"seasonkit.{p}" for p in ("harvest", "cards", "charts", "lessons"))]


@pytest.mark.parametrize("package", PACKAGES)
def test_every_public_name_opens_and_is_in_the_manual(package):
    page = "lessons.md" if package == "seasonkit.lessons" else "api.md"
    module, manual = (
        importlib.import_module(package),
        (ROOT / "docs/developers" / page).read_text("utf-8"),
    )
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
