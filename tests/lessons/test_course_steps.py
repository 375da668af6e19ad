"""A clone makes the course's steps for itself, and again whenever they would be out of date."""

import shutil

import pytest

from seasonkit.cli import main
from seasonkit.core import resources
from seasonkit.core.i18n import speaking
from seasonkit.lessons.builder import course
from seasonkit.lessons.lesson import all_lessons

NAME = "01-harvest-together"


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """The notebooks as git gives them, with a course of one lesson."""
    folder, real = tmp_path / "notebooks", resources.folder
    shutil.copytree(real("notebooks"), folder, ignore=shutil.ignore_patterns("steps"))
    monkeypatch.setattr(resources, "folder", lambda n: folder if n == "notebooks" else real(n))
    monkeypatch.setattr(course, "COURSE", [NAME])
    return folder


def edit(clone, old, new):
    path = clone / "teacher" / f"{NAME}.ipynb"
    path.write_bytes(path.read_bytes().replace(old, new, 1))


def test_any_command_makes_them_once_and_again_after_a_change(clone, tmp_path):
    main(["check", str(tmp_path / "none.csv")])
    with speaking("fr"):
        french = all_lessons()[NAME].title
    assert french != all_lessons()[NAME].title == "Harvest together"
    made = (clone / "steps" / f"{NAME}.json").stat().st_mtime_ns
    course.keep_steps_current()
    assert (clone / "steps" / f"{NAME}.json").stat().st_mtime_ns == made

    edit(clone, b"# Harvest together", b"# Harvest as one")
    course.keep_steps_current()
    assert all_lessons()[NAME].title == "Harvest as one"


def test_a_half_edited_lesson_keeps_its_last_steps_and_says_why(clone, capsys):
    course.keep_steps_current()
    before = all_lessons()[NAME]
    edit(clone, b"import seasonkit as sk", b"import os, seasonkit as sk")
    course.keep_steps_current()
    assert all_lessons()[NAME] == before
    assert "Its code has changed" in capsys.readouterr().err
