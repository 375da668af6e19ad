"""Take an exercise's known mistakes out of the student's copy, with whatever only they need."""

import ast
import re

from seasonkit.lessons.builder.cell_outputs import (
    Cell,
    LessonError,
    calls,
    parsed,
    screen_names,
    shown_by,
)
from seasonkit.lessons.builder.definitions import (
    Definitions,
    defines,
    definitions,
    needed_by,
    reads,
    sets,
    statements,
)

_HINTS = ("hints", "hint", "praise")
_COMMENT = re.compile(r"#(?! (?:BEGIN|END) ANSWER)")


def remove_mistakes(cells: list[Cell]) -> None:
    """From the cells that students get, while those still have her answers in them."""
    checks = [call for cell in cells for call in calls(cell, ("check",))]
    hints = [k.value for call in checks for k in call.keywords if k.arg in _HINTS]
    known = definitions(cells)
    theirs = needed_by((name for one in hints for name in reads(one)), known)
    others = [line for line in statements(cells) if defines(line) not in theirs]
    used = {name for line in others for name in reads(line, _HINTS)}
    used |= {name for cell in cells if shown_by(cell) for name in screen_names(parsed(cell))}
    public = needed_by(used, known, _HINTS)
    # An earlier exercise, or a helper that the solution calls, is one that students have anyway.
    solutions = needed_by((name for call in checks for name in reads(checked(call))), known)
    mistakes = {name for one in hints for name in _named(one, known)} - solutions
    own = {name for line in statements(cells) if not _is_import(line) for name in sets(line)}
    if shown := sorted(mistakes & own & (public | own.difference(known))):
        raise LessonError(
            f"Students would see {shown[0]}, which is one of an exercise's hints, since other code "
            "uses it too. Move it, and that code, to a cell with the tag teacher."
        )
    for cell in cells:
        if cell.cell_type == "code":
            _remove(cell, theirs - public, mistakes - public)


def checked(call: ast.Call) -> ast.AST:
    """The function that a call of `check` is about."""
    given = [*call.args[1:2], *(k.value for k in call.keywords if k.arg == "answer")]
    return given[0] if given else ast.Constant(None)


def _named(hints: ast.expr | None, known: Definitions) -> set[str]:
    """The names of the mistakes themselves, and of any dictionary of them."""
    match hints:
        case ast.Dict():
            pairs = zip(hints.keys, hints.values, strict=True)
            return {name for key, value in pairs for name in _named(key or value, known)}
        case ast.Name(id=name):
            values = (getattr(line, "value", None) for line in known.get(name, ()))
            rest = {other: lines for other, lines in known.items() if other != name}
            return {name}.union(*(_named(value, rest) for value in values))
    return set()


def _is_import(line: ast.stmt) -> bool:
    return isinstance(line, ast.Import | ast.ImportFrom)


def _remove(cell: Cell, defined: set[str], imported: set[str]) -> None:
    """Each goes with the comments just above it, and the blank lines after it."""
    lines = cell.source.split("\n")
    for line in reversed(parsed(cell).body):
        if defines(line) in defined or (_is_import(line) and sets(line) <= imported):
            start = min(one.lineno for one in [line, *getattr(line, "decorator_list", ())]) - 1
            end = line.end_lineno or line.lineno
            while start and _COMMENT.match(lines[start - 1]):
                start -= 1
            while end < len(lines) and lines[end][:1] in ("", " ", "\t"):
                end += 1
            del lines[start:end]
            cell.source = "\n".join(lines).rstrip()
            if not cell.source:
                cell.metadata["tags"] = ["teacher"]  # so that it is left out
