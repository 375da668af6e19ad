"""Make a student's copy of a teacher's notebook, and refresh the teacher's saved outputs.

What students must not see is marked in the teacher's notebook:

    a cell tagged `teacher`             is left out
    answer = "1/2"  # ANSWER            becomes  answer = ""   (or ... if it had no quotes)
    return best  # ANSWER: moves[0]     becomes  return moves[0]
    # BEGIN ANSWER to # END ANSWER      becomes  ...  # Write your code here.
    # Not compared: the reason          is left out; it goes with the tag `nbval-ignore-output`
"""

import copy
import re
from pathlib import Path
from typing import Any

import nbformat

Notebook = Any  # nbformat's nodes are untyped dictionaries
_nbformat: Any = nbformat

NOT_COMPARED = "nbval-ignore-output"
_WIDGET = "application/vnd.jupyter.widget-view+json"
_BLOCK = re.compile(r"^( *)# BEGIN ANSWER *\n.*?# END ANSWER *$", re.MULTILINE | re.DOTALL)
_LINE = re.compile(
    r'^( *(?:return |\w+ *= *|"[^"]*": ))(.*?[^ ([{,])(,?) +# ANSWER(?:: (.+))? *$', re.MULTILINE
)
_REASON = re.compile(r"\n*^# Not compared: .+$", re.MULTILINE)
_MARK = re.compile(r"^.*(?:#.*\bANSWER\b|(?i:# *(?:begin |end )?answer *$)).*$", re.MULTILINE)


class LessonError(ValueError):
    """A teacher's notebook that cannot be used as it is. The message says what to change."""


def read(path: Path) -> Notebook:
    data = path.read_bytes()
    try:
        notebook = _nbformat.reads(data.decode("utf-8-sig"), as_version=4)
        _nbformat.validate(notebook)
    except Exception:  # nbformat has no one error for a damaged file; it even asserts
        raise LessonError(
            "It is not a notebook, or is damaged. Save it again in Jupyter."
        ) from None
    return notebook


def as_text(notebook: Notebook) -> str:
    return f"{_nbformat.writes(notebook)}\n"


def student_copy(teachers: Notebook) -> Notebook:
    notebook = copy.deepcopy(teachers)
    notebook.cells = [cell for cell in notebook.cells if "teacher" not in _tags(cell)]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = _unanswered(cell.source)
            _clear(cell)
        cell.metadata = {key: value for key, value in cell.metadata.items() if key == "jupyter"}
    return _without_traces(notebook)


def refreshed(teachers: Notebook, folder: Path) -> Notebook:
    """The notebook run from top to bottom in `folder`, with the outputs that nbval will compare."""
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    notebook = copy.deepcopy(teachers)
    client = NotebookClient(
        notebook, record_timing=False, coalesce_streams=True, store_widget_state=False
    )
    try:
        client.extra_arguments = ["--IPKernelApp.log_level=ERROR"]
        client.execute(cwd=str(folder))
    except CellExecutionError as error:
        raise LessonError(f"A cell stopped with {error.ename}: {error.evalue}") from None
    for cell in notebook.cells:
        if NOT_COMPARED in _tags(cell):
            _clear(cell)
        elif cell.cell_type == "code":
            # A progress bar leaves an empty output, but only on a slow day.
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
            if any(_WIDGET in output.get("data", ()) for output in cell.outputs):
                raise LessonError(
                    f"A saved widget would open as an error. Give the tag {NOT_COMPARED} to the "
                    f"cell that begins: {cell.source.splitlines()[0]}"
                )
    return _without_traces(notebook)


def has_been_run(notebook: Notebook) -> bool:
    return any(cell.get("execution_count") for cell in notebook.cells)


def _unanswered(code: str) -> str:
    def blanked(line: re.Match[str]) -> str:
        start, answer, comma, starter = line.groups()
        return start + (starter or ('""' if answer[0] in "\"'" else "...")) + comma

    code = _BLOCK.sub(r"\1...  # Write your code here.", code)
    code = _REASON.sub("", _LINE.sub(blanked, code))
    if slip := _MARK.search(code):
        raise LessonError(
            f"This line would show its answer: {slip[0].strip()}\nEnd a one-line assignment or "
            "return with # ANSWER, or put the lines between # BEGIN ANSWER and # END ANSWER."
        )
    return code


def _tags(cell: Any) -> list[str]:
    return list(cell.metadata.get("tags", ()))


def _clear(cell: Any) -> None:
    cell.outputs, cell.execution_count = [], None


def _without_traces(notebook: Notebook) -> Notebook:
    """Drop the widgets' state and the Python version, which differ between computers."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    return notebook
