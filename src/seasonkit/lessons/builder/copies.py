"""Make a student's copy of a teacher's notebook, and refresh the teacher's saved outputs.

What students must not see is marked in the teacher's notebook:

    a cell tagged `teacher`             is left out
    ask_number(..., answer=21)          becomes  ask_number(..., sealed=True), and the key is in
                                        the notebook's metadata
      with the tag `own-data`           keeps answer=table.sum() too, to follow changed data
    check(..., hints={wrong: "..."})    is sealed too, and `wrong` is left out (exercises.py)
    answer = "1/2"  # ANSWER            becomes  answer = ""   (or ... if it had no quotes)
    return best  # ANSWER: moves[0]     becomes  return moves[0]
    # BEGIN ANSWER to # END ANSWER      becomes  # Write your code here.  above  ...
    a link into ../student/             leads to the same place from the student's copy
    # Not compared: the reason          is left out; 0833b88's manual asked for it
    an output                           is left out, or gives way to a still (stills.py)
"""

import copy
import os
import re
from pathlib import Path
from typing import Any

import nbformat

from seasonkit.core.decoding import decode
from seasonkit.core.i18n import _
from seasonkit.lessons.builder import leaks, stills
from seasonkit.lessons.builder.cell_outputs import (
    DESCRIBE,
    MARK,
    RUN,
    STILL,
    Cell,
    called,
    calls,
    code_digest,
    shown_by,
    source_digest,
    tags,
)
from seasonkit.lessons.builder.cell_outputs import LessonError as LessonError
from seasonkit.lessons.builder.exercises import has_cases, seal_exercises
from seasonkit.lessons.builder.other_tools import refuse_their_markers
from seasonkit.lessons.builder.sealed_calls import sealed
from seasonkit.lessons.units import COURSE
from seasonkit.questions.keys import COPY_VERSION
from seasonkit.questions.marks import RIGHT

Notebook = Any  # nbformat's nodes are untyped dictionaries
_nbformat: Any = nbformat

NOT_COMPARED = "nbval-ignore-output"
_WIDGET = "application/vnd.jupyter.widget-view+json"
_FOLDING = ("jupyter", "transient")
_BLOCK = re.compile(r"^([ \t]*)# BEGIN ANSWER *\n.*?# END ANSWER *$", re.MULTILINE | re.DOTALL)
_LINE = re.compile(
    r'^([ \t]*(?:return |\w+ *= *|"[^"]*": ))(.*?[^ ([{,])(,?) +# ANSWER(?:: (.+))? *$',
    re.MULTILINE,
)
_REASON = re.compile(r"\n*^# Not compared: .+$", re.MULTILINE)


def read(path: Path) -> Notebook:
    data = path.read_bytes()
    try:
        notebook = _nbformat.reads(decode(data), as_version=4)
        _nbformat.validate(notebook)
    except Exception:  # nbformat has no one error for a damaged file; it even asserts
        raise LessonError(
            "It is not a notebook, or is damaged. Save it again in Jupyter."
        ) from None
    return notebook


def as_text(notebook: Notebook) -> str:
    return f"{_nbformat.writes(notebook)}\n"


def student_copy(teachers: Notebook, name: str, *, solved: bool = False) -> Notebook:
    """`name` is the lesson's, which the copy remembers for Hand in.

    solved: her answers have lost their marks, and are meant to be seen.
    """
    refuse_their_markers(teachers.cells)
    notebook = copy.deepcopy(teachers)
    for cell in notebook.cells:
        leaks.refuse_near_tags(cell)
    pairs = zip(notebook.cells, list(stills.for_students(notebook.cells)), strict=True)
    keys = seal_exercises(notebook.cells, None if solved else _unanswered)
    given = [(cell, shown) for cell, shown in pairs if "teacher" not in tags(cell)]
    notebook.cells = [cell for cell, _shown in given]
    leaks.refuse_keys_by_name(notebook.cells)
    for cell, shown in given:
        _fold(cell)
        metadata = {key: value for key, value in cell.metadata.items() if key in _FOLDING}
        if cell.cell_type == "code":
            source, its_keys = sealed(cell)
            cell.source, keys = _unanswered(source), keys | its_keys
            # nbval refuses outputs in a cell with no count, and would compare them in any other.
            cell.outputs, cell.execution_count = shown, 0 if shown else None
            metadata |= {"tags": [NOT_COMPARED]} if shown else {}
        else:
            cell.source = cell.source.replace("](../student/", "](")
        leaks.refuse_marks_left_in(cell)
        cell.metadata = metadata
    if notebook.metadata.pop(MARK, None):
        notebook.metadata[MARK] = {"lesson": name, "version": COPY_VERSION, "keys": keys}
        sources = [cell.source for cell in notebook.cells]
        # Her report needs them, and her computer may have no other copy of a teacher's lesson.
        if name not in COURSE and any("hand_in(" in source for source in sources):
            notebook.metadata[MARK]["given"] = [*map(source_digest, sources)]
    return _without_traces(notebook)


def needs_refreshing(teachers: Notebook) -> bool:
    """A question's key is known only by running its cell."""
    asks = any(any(calls(cell)) or shown_by(cell) or has_cases(cell) for cell in teachers.cells)
    return asks and teachers.metadata.get(MARK, {}).get("code") != code_digest(teachers.cells)


def refreshed(teachers: Notebook, folder: Path) -> Notebook:
    """The notebook run from top to bottom in `folder`, with the outputs that nbval will compare."""
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    refuse_their_markers(teachers.cells)
    notebook = copy.deepcopy(teachers)
    # The widgets' state is dropped afterwards: told not to store it, nbclient fails on `interact`.
    client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
    # Playing the part of an Output widget, it talks to a busy kernel, and can then wait for ever.
    client.widget_registry = {}
    try:
        client.extra_arguments = ["--IPKernelApp.log_level=ERROR"]
        client.execute(cwd=str(folder), env={**os.environ, DESCRIBE: "1"})
    except CellExecutionError as error:
        stopped = (c for c in notebook.cells for o in c.get("outputs", ()) if "ename" in o)
        raise LessonError(
            f"A cell stopped with {error.ename}: {error.evalue}\nIt is {called(next(stopped))}"
        ) from None
    for cell in notebook.cells:
        if cell.cell_type == "code":
            _note_what_it_shows(cell)
            _keep_what_repeats(cell)
            _fold(cell)
    if any(shown_by(cell) for cell in notebook.cells):
        notebook.metadata.setdefault(MARK, {})["code"] = code_digest(notebook.cells)
    return _without_traces(notebook)


def has_been_run(notebook: Notebook) -> bool:
    return any(cell.get("execution_count") for cell in notebook.cells)


def _note_what_it_shows(cell: Cell) -> None:
    cell.metadata.pop(MARK, None)
    for output in cell.outputs:
        mark = output.get("metadata", {}).get(MARK, {})
        if mark.get("verdict", RIGHT) != RIGHT:
            raise LessonError(
                f"Its own check does not pass the key: {output.data['text/plain']}\n"
                f"Put a right answer in {called(cell)}"
            )
        if "shows" in mark:
            cell.metadata.setdefault(MARK, {"shows": []})["shows"].append(mark["shows"])
            output.metadata = {MARK: {STILL: RUN} if _WIDGET in output.data else {}}
            if "question" in (mark["shows"] or ()) or mark.get("pictured"):
                output.data.pop(_WIDGET, None)  # its text or its picture is left, for nbval
            elif NOT_COMPARED in tags(cell):
                output.pop("execution_count", None)
                output.update(stills.of_screen(mark))


def _keep_what_repeats(cell: Cell) -> None:
    if NOT_COMPARED in tags(cell):
        marks = ((one, one.get("metadata", {}).get(MARK, {})) for one in cell.outputs)
        cell.outputs = [output for output, mark in marks if STILL in mark]
        cell.execution_count = cell.execution_count if cell.outputs else None
    # A progress bar leaves an empty output, but only on a slow day.
    cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
    if any(_WIDGET in output.get("data", ()) for output in cell.outputs):
        raise LessonError(
            f"A saved widget would open as an error. Give the tag {NOT_COMPARED} to {called(cell)}"
        )


def _unanswered(code: str) -> str:
    def blanked(line: re.Match[str]) -> str:
        start, answer, comma, starter = line.groups()
        return start + (starter or ('""' if answer[0] in "\"'" else "...")) + comma

    code = _BLOCK.sub(r"\1# " + _("Write your code here.") + r"\n\1...", code)
    return _REASON.sub("", _LINE.sub(blanked, code))


def _fold(cell: Cell) -> None:
    """A question's call folds away, so that the question stands out and its key is given once."""
    if any(calls(cell)):
        cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
        cell.metadata["transient"] = {"remove_source": True}  # the same, in nbconvert's exports


def _without_traces(notebook: Notebook) -> Notebook:
    """Drop the widgets' state and the Python version, which differ between computers."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    return notebook
