"""What each cell of a teacher's notebook showed when it was last refreshed.

While `seasonkit lessons --refresh` runs a notebook, its questions and games describe themselves in
their outputs. That is kept in each cell's metadata, so copies and steps need no second run.
"""

import ast
import hashlib
import os
import re
from collections.abc import Iterator
from typing import Any

from seasonkit.core.errors import Refusal
from seasonkit.core.types import Json
from seasonkit.questions.kinds import KINDS, load_question
from seasonkit.questions.question import Question

MARK = "seasonkit"
DESCRIBE = "SEASONKIT_DESCRIBE"  # set in the environment of a kernel that is being refreshed
REFRESHED = ".refreshed"  # beside a folder `teacher`: see own_results.py
STILL = "still"  # in an output's mark: which button JupyterLab gives it. See stills.py
RUN, CARRY_ON = "run", "carry on"
SUMMARY = re.compile(r"^(<details><summary><b>)(.+)(</b></summary>)$", re.MULTILINE)
_FOLDED = re.compile(
    r"<details[^>]*>\s*<summary>\s*(?:<b>)?([^<]*)(?:</b>)?\s*</summary>(.*)</details>", re.DOTALL
)
ASKERS = tuple(ask.__name__ for ask in KINDS.values())

Cell = Any  # nbformat's nodes are untyped dictionaries


class LessonError(Refusal):
    """A teacher's notebook that cannot be used as it is. The message says what to change."""


def describing() -> bool:
    return DESCRIBE in os.environ


def shown_by(cell: Cell) -> list[Json | None]:
    """A `question`, a `game`, or None for a screen that cannot be described."""
    return list(cell.metadata.get(MARK, {}).get("shows", ()))


def asked_by(cell: Cell) -> list[Question]:
    return [load_question(one["question"]) for one in shown_by(cell) if one and "question" in one]


def tags(cell: Cell) -> list[str]:
    return list(cell.metadata.get("tags", ()))


def unfolded(markdown: str) -> str:
    """A folded plan or worksheet as plain Markdown, for where HTML stays text."""
    folded = _FOLDED.fullmatch(markdown.strip())
    return f"## {folded[1].strip()}\n\n{folded[2].strip()}" if folded else markdown


def code_digest(cells: list[Cell]) -> str:
    """Changes with the code, so that what was shown is known to be out of date."""
    return source_digest("\0".join(cell.source for cell in cells if cell.cell_type == "code"))


def source_digest(source: str) -> str:
    return hashlib.sha256(source.encode(errors="replace")).hexdigest()[:16]


def parsed(cell: Cell) -> ast.Module:
    """IPython's own lines, such as %time, are passed over."""
    lines = ("" if line.startswith(("%", "!")) else line for line in cell.source.split("\n"))
    for source in (cell.source, "\n".join(lines)):
        try:
            return ast.parse(source)
        except (SyntaxError, ValueError):
            continue
    return ast.parse("")


def calls(cell: Cell, names: tuple[str, ...] = ASKERS) -> Iterator[ast.Call]:
    for node in ast.walk(parsed(cell)) if cell.cell_type == "code" else ():
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in names:
            yield node


def screen_names(tree: ast.Module) -> set[str]:
    """`guess = ask_prediction(...)`, or `board = sk.play_harvest()` with `board` shown last."""
    last = tree.body[-1] if tree.body else None
    shown_last = ast.unparse(last.value) if isinstance(last, ast.Expr) else ""
    return {
        name
        for line in tree.body
        if isinstance(line, ast.Assign) and isinstance(line.value, ast.Call)
        if (name := ast.unparse(line.targets[0])) == shown_last
        or "ask_" in ast.unparse(line.value.func)
    }


def called(cell: Cell) -> str:
    """How to point to a cell in a message."""
    return f"the cell that begins: {next(filter(None, cell.source.splitlines()), '')[:70]}"
