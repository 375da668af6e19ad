"""The oldest Python, with each dependency at exactly the floor that pyproject.toml declares."""

import tomllib

import pytest
from installing import ROOT, TESTS, Environment, try_every_command


@pytest.fixture(scope="module")
def place(wheel, tmp_path_factory):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert all(">=" in needed for needed in project["dependencies"])
    floors = [needed.replace(">=", "==") for needed in project["dependencies"]]
    place = Environment(tmp_path_factory.mktemp("lowest"), project["requires-python"].strip(">="))
    place.install(f"{wheel}[test]", *floors)
    return place


def test_the_commands(place, new_page):
    try_every_command(place, new_page)


def test_the_tests(place):
    place.pytest(*TESTS)


def test_the_lessons_run(place):
    """Lax, because an older pandas writes the same table a little differently."""
    place.pytest("--nbval-lax", "--nbval-current-env", "notebooks/teacher", "notebooks/explore")
