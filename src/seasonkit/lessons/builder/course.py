"""The course's steps in every language, which git does not keep.

Installing the kit makes them (release/hatch_build.py). A clone can change after that, so each
command makes them again if what they come from has changed. No cell is run.
"""

import hashlib
import json
import sys
from pathlib import Path

from seasonkit.core import resources
from seasonkit.core.i18n import LANGUAGES, speaking
from seasonkit.lessons.lesson import STEPS, Lesson
from seasonkit.lessons.units import COURSE

_NOTEBOOKS = ("teacher/*.ipynb", "*/messages/*.po", "*/results/*.json")
_CODE = ("lessons/builder/*.py", "lessons/lesson.py", "questions/**/*.py", "core/markdown.py")


def keep_steps_current() -> None:
    """An installed wheel cannot change, so this does nothing there."""
    folder = resources.folder("notebooks")
    stamp = folder / STEPS / ".made-from"
    if folder.is_relative_to(resources.PACKAGE):
        return
    digest = _digest(folder)
    if stamp.exists() and stamp.read_bytes() == digest:
        return
    try:
        for problem in make_steps(folder):
            print(problem, file=sys.stderr)
        stamp.write_bytes(digest)
    except OSError as error:  # such as a clone that is someone else's
        print(f"The lessons' steps could not be brought up to date: {error}", file=sys.stderr)


def make_steps(folder: Path) -> list[str]:
    """Gives the reason for each that cannot be made. That one is left as it was."""
    from seasonkit.lessons.builder.cell_outputs import LessonError

    problems = []
    for code in LANGUAGES:
        steps = folder / ("" if code == "en" else code) / STEPS
        steps.mkdir(parents=True, exist_ok=True)
        for name in COURSE:
            source = folder / "teacher" / f"{name}.ipynb"
            try:
                with speaking(code):
                    text = as_json(_lesson(source, code).dump())
            except LessonError as error:
                problems.append(f"No new steps for {source} ({code}). {error}")
            else:
                (steps / f"{name}.json").write_bytes(text.encode())
    return problems


def as_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def _lesson(source: Path, code: str) -> Lesson:
    from seasonkit.lessons.builder import copies, editions
    from seasonkit.lessons.builder.steps import make_lesson

    notebook = copies.read(source) if code == "en" else editions.translated(source)
    if copies.needs_refreshing(notebook):
        raise copies.LessonError("Its code has changed. Run `seasonkit lessons`.")
    if code == "en":
        lesson = make_lesson(source.stem, notebook)
    else:
        lesson = editions.translated_lesson(source, notebook)
    if lesson is None:
        raise copies.LessonError("Its questions were not saved. Run `seasonkit lessons --refresh`.")
    return lesson


def _digest(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for root, patterns in ((folder, _NOTEBOOKS), (resources.PACKAGE, _CODE)):
        for path in sorted(path for pattern in patterns for path in root.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest().encode()
