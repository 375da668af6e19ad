"""The notebooks as they are in the repository."""

import re

from own_exercises import run_cell

from seasonkit.core import resources
from seasonkit.lessons.builder import copies
from seasonkit.lessons.lesson import all_lessons

NOTEBOOKS = resources.folder("notebooks")
NAMES = sorted(path.stem for path in (NOTEBOOKS / "teacher").glob("*.ipynb"))


def notebook(name, copy="teacher"):
    (path,) = (NOTEBOOKS / copy).glob(f"{name}*.ipynb")
    return copies.read(path)


def cells(name, kind, copy="teacher"):
    return [cell for cell in notebook(name, copy).cells if cell.cell_type == kind]


def prose(name, copy="teacher"):
    """The text cells, and what the questions ask."""
    asked = [question.prompt for question in questions(name)]
    return "\n".join([*(cell.source for cell in cells(name, "markdown", copy)), *asked])


def questions(name):
    return [
        q for id, lesson in all_lessons().items() if id.startswith(name) for q in lesson.questions
    ]


def defined_in(name, copy="teacher"):
    """The functions that a notebook defines, without running the rest of it."""
    names = {}
    exec("from functools import cache\nfrom seasonkit import harvest", names)
    for cell in cells(name, "code", copy):
        for function in re.findall(
            r"^(?:@cache\n)?def .*\n(?:(?: .*)?\n)*(?: .*)?", cell.source, re.M
        ):
            run_cell(function, names)
    return names
