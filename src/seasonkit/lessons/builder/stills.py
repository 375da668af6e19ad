"""Stills: what a cell shows before it is run. They are saved outputs, so every viewer has them.

A question's still is its words, and a game's is a picture of its board. Neither has a button, which
an export could not work: in JupyterLab, static/stills.js adds one to each output that is marked.
"""

import ast
import copy
import re
from collections.abc import Iterator
from typing import Any

import nbformat

from seasonkit.core.drawing import badge
from seasonkit.core.i18n import _
from seasonkit.core.types import Json
from seasonkit.lessons.builder.cell_outputs import (
    MARK,
    RUN,
    STILL,
    Cell,
    LessonError,
    asked_by,
    called,
    calls,
    parsed,
    screen_names,
    shown_by,
    tags,
)
from seasonkit.questions import text_form
from seasonkit.questions.keys import SECRET_ARGUMENTS
from seasonkit.questions.question import Question

PREVIEW = "preview"  # the tag for a cell whose result students may see before they run it
_ANSWER = re.compile(r"# (?:BEGIN )?ANSWER")
_nbformat: Any = nbformat


def of_screen(screen: Json) -> Any:
    """`screen` has a `name`, an `icon`, and perhaps a `picture`."""
    html = screen.get("picture") or badge(screen["icon"], screen["name"])
    about = {"name": screen["name"], "icon": screen["icon"]}
    return _still({"text/html": html, "text/plain": screen["name"]}, **about)


def for_students(cells: list[Cell]) -> Iterator[list[Any]]:
    """The stills of each of a teacher's cells. None shows what came of her answers or examples."""
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    hers: set[str] = set()  # names whose values came from her answers
    screens: set[str] = set()  # names of questions and games, whose parts did
    predictions: set[str] = set()  # whose results are still to come
    # The last question that looks back at each.
    settled_by = {earlier: q.id for cell in cells for q in asked_by(cell) for earlier in q.beside}
    for cell in cells:
        if cell.cell_type != "code":
            yield []
            continue
        tree = parsed(cell)
        made = _made(tree)
        has_answer = bool(_ANSWER.search(cell.source)) or "teacher" in tags(cell)
        is_hers = has_answer or any(_uses(line, hers, screens) for line in tree.body)
        stills = _results(cell, is_hers) if PREVIEW in tags(cell) else []
        for question in asked_by(cell):
            # Its options could tell how a prediction turns out, and so could any made from data.
            is_early = bool(predictions) and not question.is_prediction
            with_rows = not is_early and all(row.id in code for row in question.rows)
            stills += _words(cell, question, is_hers, with_rows=with_rows)
            predictions -= {one for one in question.beside if settled_by[one] == question.id}
            predictions |= {question.id} if question.is_prediction else set()
        yield stills + _boards(cell, is_hers)
        hers = hers | made if is_hers else hers - made
        screens = screens | screen_names(tree) if shown_by(cell) else screens - made


def _words(cell: Cell, question: Question, is_hers: bool, *, with_rows: bool) -> list[Any]:
    has_prompt = any(k.arg == "prompt" for call in calls(cell, ("check",)) for k in call.keywords)
    if question.is_code and not has_prompt:
        return []  # the text above it sets the exercise
    constants = (node.value for node in ast.walk(parsed(cell)) if isinstance(node, ast.Constant))
    prompt = question.prompt
    if is_hers and prompt not in constants:
        prompt = _("This question is about your own results.")
    html = text_form.still(prompt, question.rows if with_rows and not is_hers else ())
    return [_still({"text/html": str(html), "text/plain": prompt})]


def _boards(cell: Cell, is_hers: bool) -> list[Any]:
    marked = ((one, one.get("metadata", {}).get(MARK, {})) for one in cell.outputs)
    return [
        of_screen(mark) if is_hers else copy.deepcopy(output)
        for output, mark in marked
        if "icon" in mark
    ]


def _results(cell: Cell, is_hers: bool) -> list[Any]:
    if is_hers or shown_by(cell):
        raise LessonError(
            f"Students would see a result of your own answers. Take the tag {PREVIEW} off "
            f"{called(cell)}"
        )
    return [
        _still(output.get("data") or {"text/plain": output.text}, output.get("metadata"))
        for output in copy.deepcopy(cell.outputs)
    ]


def _still(data: Json, metadata: Json | None = None, **about: str) -> Any:
    marked = (metadata or {}) | {MARK: {STILL: RUN, **about}}
    plain = {kind: str(form) if isinstance(form, str) else form for kind, form in data.items()}
    return _nbformat.from_dict({"output_type": "display_data", "data": plain, "metadata": marked})


def _uses(node: ast.AST, hers: set[str], screens: set[str]) -> bool:
    match node:
        case ast.keyword(arg=name) if name in (*SECRET_ARGUMENTS, "beside"):
            return False
        case ast.Expr(value=ast.Name(id=name)):  # a game that is shown again
            return name in hers
        case ast.Name(id=name, ctx=ast.Load()):
            return name in hers or name in screens
    return any(_uses(child, hers, screens) for child in ast.iter_child_nodes(node))


def _made(tree: ast.Module) -> set[str]:
    """The names that a cell sets or may change, but for those inside its functions."""
    made = set()
    for line in tree.body:
        if isinstance(line, ast.FunctionDef | ast.ClassDef):
            made.add(line.name)
            continue
        for node in ast.walk(line):
            if isinstance(getattr(node, "ctx", None), ast.Store):
                made.add(re.split(r"\W", ast.unparse(node))[0])
    return made
