"""A teacher's notebook with code exercises, run in this process so that tests are quick."""

import itertools
import linecache
import os
from unittest import mock

from nbformat import v4

from seasonkit.lessons import check
from seasonkit.lessons.builder import copies
from seasonkit.lessons.builder.cell_outputs import DESCRIBE, MARK, code_digest
from seasonkit.lessons.exercises import checks

MEAN = """\
def mean(numbers):
    # BEGIN ANSWER
    return sum(numbers) / len(numbers)
    # END ANSWER


# The usual slip.
def middle_one(numbers):
    return sorted(numbers)[len(numbers) // 2]


check(
    "mean",
    mean,
    prompt="Write mean(numbers).",
    cases=[([9, 1, 2],), ([4],), ([1, 2],)],
    hidden=[([1234, 4321],), ([-7, 7, 1],)],
    hints={sum: "Now divide.", middle_one: "That is the median."},
    seconds=0.5,
)"""

_cells = itertools.count()


def code(source, *tags):
    return v4.new_code_cell(source, metadata={"tags": list(tags)} if tags else {})


def run_cell(source, names):
    """Gives the data and the metadata of each thing that it showed."""
    name, shown = f"<cell {next(_cells)}>", []
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    with mock.patch.object(checks, "display", lambda data, **more: shown.append((data, more))):
        exec(compile(source, name, "exec"), names)
    return shown


def namespace():
    return {"check": check, "__name__": "__main__"}


def teachers(*cells):
    """As refreshing leaves it."""
    cells = [code(cell) if isinstance(cell, str) else cell for cell in cells]
    notebook, names = v4.new_notebook(cells=[v4.new_markdown_cell("# Means"), *cells]), namespace()
    with mock.patch.dict(os.environ, {DESCRIBE: "1"}):
        for cell in (one for one in cells if one.cell_type == "code"):
            shows = [
                more["metadata"][MARK]["shows"] for _data, more in run_cell(cell.source, names)
            ]
            cell.metadata.update({MARK: {"shows": shows}} if shows else {})
    notebook.metadata[MARK] = {"code": code_digest(notebook.cells)}
    return notebook


class Student:
    """She has her copy open, in the `kernel` of tests/lessons/conftest.py."""

    def __init__(self, notebook, folder):
        self.copy, self.names = copies.student_copy(notebook, "means"), namespace()
        (folder / "lesson.ipynb").write_text(copies.as_text(self.copy), encoding="utf-8")
        self.cells = [cell.source for cell in self.copy.cells if cell.cell_type == "code"]

    def writes(self, lines="...", above=""):
        """In place of the dots. She runs all, and this is what she is told last."""
        lines = lines.replace("\n", "\n    ")
        cells = [above, *(cell.replace("    ...", f"    {lines}") for cell in self.cells)]
        self.shown = [data for cell in cells for data, _more in run_cell(cell, self.names)][-1]
        return self.shown["text/plain"]
