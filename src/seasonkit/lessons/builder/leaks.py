"""Refuse a mistyped tag or mark in a teacher's notebook, which would let students see answers."""

import ast
import re
from difflib import get_close_matches

from seasonkit.lessons.builder.cell_outputs import Cell, LessonError, called, calls, parsed, tags
from seasonkit.questions.keys import SECRET_ARGUMENTS

_LOOKS_LIKE = {"teacher": "teacher", "answer": "teacher", "solution": "teacher"}
_LOOKS_LIKE |= {"key": "teacher", "enseignant": "teacher", "notebook": "notebook"}
_IN_CODE = re.compile(
    r"^.*(?:#.*\bANSWERS?\b|(?i:#+ *(?:(?:begin|end|start)[ _-]?)?"
    r"(?:answers?|anwser|awnser|solution)"
    r" *(?:$|[:=]|is\b|-? *[\d\"']))).*$",
    re.MULTILINE,
)
_IN_TEXT = re.compile(
    r"^.*(?:# *(?:BEGIN |END )?ANSWER\b|\S +#+ *(?i:answer) *(?:$|:)|\*\*Teacher[.:]?\*\*).*$"
    r"|^# *(?i:answer) *: *\S.*$",
    re.MULTILINE,
)


def refuse_near_tags(cell: Cell) -> None:
    for tag in tags(cell):
        parts = re.findall(r"[^\W_]+", tag.lower())
        near = [found for part in parts for found in get_close_matches(part, _LOOKS_LIKE, 1, 0.8)]
        meant = _LOOKS_LIKE[near[0]] if near else "teacher" * (tag.lower() in ("plan", "worksheet"))
        if meant and meant not in tags(cell):
            raise LessonError(
                f"The tag “{tag}” hides nothing. Give the tag {meant}, in small letters, to "
                f"{called(cell)}"
            )


def refuse_marks_left_in(cell: Cell) -> None:
    """For a student's cell, once its answers have been blanked."""
    if cell.cell_type != "code":
        if slip := _IN_TEXT.search(cell.source):
            raise LessonError(
                f"This line would show its answer: {slip[0].strip()}\nNothing in a text cell is "
                "blanked. Move it to a cell of its own, with the tag teacher."
            )
    elif slip := _IN_CODE.search(cell.source):
        raise LessonError(
            f"This line would show its answer: {slip[0].strip()}\nEnd a one-line assignment or "
            "return with # ANSWER, or put the lines between # BEGIN ANSWER and # END ANSWER."
        )


def refuse_keys_by_name(cells: list[Cell]) -> None:
    """`right = 21` and then `answer=right`: sealing the call would leave the 21 in sight."""
    trees = [parsed(cell) for cell in cells if cell.cell_type == "code"]
    secrets = [k for cell in cells for call in calls(cell) for k in call.keywords]
    inside = [n for k in secrets if k.arg in SECRET_ARGUMENTS for n in ast.walk(k.value)]
    only = {node.id for node in inside if isinstance(node, ast.Name)}
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            only -= set() if any(_same_place(node, other) for other in inside) else {node.id}
    for line in (line for tree in trees for line in tree.body if isinstance(line, ast.Assign)):
        names = [node for node in ast.walk(line.value) if isinstance(node, ast.Name)]
        if ast.unparse(line.targets[0]) in only and not names:
            raise LessonError(
                f"This line would show its answer: {ast.unparse(line)[:70]}\nWrite it inside the "
                "question's own brackets, or move it to a cell with the tag teacher."
            )


def _same_place(one: ast.Name, other: ast.AST) -> bool:
    return ast.dump(one, include_attributes=True) == ast.dump(other, include_attributes=True)
