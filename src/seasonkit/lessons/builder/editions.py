"""The course's notebooks and steps in the language in use, made from the English and a catalogue.

A key is known only by running its cell. So what the translated cells gave when they were last run
is kept in notebooks/fr/results, and the notebooks can be made from that at once.
"""

import ast
import copy
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import nbformat

from seasonkit.core import resources
from seasonkit.core.i18n import language
from seasonkit.core.types import Json
from seasonkit.lessons.builder import copies, explorations
from seasonkit.lessons.builder.cell_outputs import MARK
from seasonkit.lessons.builder.copies import Notebook
from seasonkit.lessons.builder.steps import make_lesson
from seasonkit.lessons.builder.translation import translated_cells
from seasonkit.lessons.lesson import Lesson

_nbformat: Any = nbformat
_RESULTS = ("metadata", "outputs", "execution_count")


def results_path(source: Path) -> Path:
    return source.parents[1] / language() / "results" / f"{source.stem}.json"


def translated(source: Path) -> Notebook:
    """A teacher's notebook. If its code has changed since it was run, it `needs_refreshing`."""
    notebook = _in_other_words(source)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    path = results_path(source)
    kept = json.loads(path.read_bytes()) if path.exists() else {"code": "", "cells": []}
    notebook.metadata.setdefault(MARK, {})["code"] = kept["code"]
    if not copies.needs_refreshing(notebook):
        for cell, results in zip(code, kept["cells"], strict=True):
            tags = cell.metadata.get("tags")
            cell.update(_nbformat.from_dict(results))
            cell.metadata |= {"tags": tags} if tags else {}
    return notebook


def _in_other_words(source: Path, *, by_capital: bool = False) -> Notebook:
    notebook = copies.read(source)
    notebook.cells = translated_cells(notebook.cells, by_capital=by_capital)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = _setting_the_language(cell.source)
    return notebook


def results(notebook: Notebook) -> Json:
    """What `translated` needs of a notebook that has been run."""
    code = (cell for cell in notebook.cells if cell.cell_type == "code")
    cells = [{part: copy.deepcopy(cell[part]) for part in _RESULTS} for cell in code]
    for cell in cells:
        cell["metadata"].pop("tags", None)
    return {"code": notebook.metadata[MARK]["code"], "cells": cells}


def _setting_the_language(source: str) -> str:
    """After the imports, so that the notebook speaks its language wherever it is opened."""
    imports = [n for n in ast.parse(source).body if isinstance(n, ast.Import | ast.ImportFrom)]
    if not imports:
        return source
    lines, end = source.split("\n"), imports[-1].end_lineno
    setting = ["from seasonkit import set_language", "", f'set_language("{language()}")']
    return "\n".join([*lines[:end], *setting, *lines[end:]])


def translated_lesson(source: Path, notebook: Notebook) -> Lesson | None:
    """With the English lesson's ids and keys, so that an answer means the same in each language."""
    english, lesson = (make_lesson(source.stem, one) for one in (copies.read(source), notebook))
    if not (english and lesson):
        return None
    pairs = zip(english.questions, lesson.questions, strict=True)
    return replace(lesson, questions=tuple(ours.reworded(theirs) for ours, theirs in pairs))


def notebooks() -> dict[str, Notebook]:
    """The course's `teacher/` and `student/` copies, by their paths."""
    made = {}
    for source in sorted(resources.folder("notebooks").glob("teacher/[!.]*.ipynb")):
        made[f"teacher/{source.name}"] = notebook = translated(source)
        made[f"student/{source.name}"] = copies.student_copy(notebook, source.stem)
    for source in explorations.sources(resources.folder("notebooks")):
        students = explorations.student_copy(_in_other_words(source, by_capital=True), source.stem)
        made[explorations.student_path(source.stem)] = students
    return made
