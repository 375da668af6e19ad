"""Rewrite a question's call for a student's copy, with `sealed=True` in place of its key."""

import ast

from seasonkit.lessons.builder.cell_outputs import Cell, LessonError, called, calls, shown_by, tags
from seasonkit.questions.keys import SECRET_ARGUMENTS, seal
from seasonkit.questions.kinds import load_question

OWN_DATA = "own-data"  # the tag for a key that follows the notebook's data, and so stays as code
_IMPLIED = ("share", "short")  # by a key. A copy that loses its keys must ask the same question


def sealed(cell: Cell) -> tuple[str, dict[str, str]]:
    """The student's code, and by name the keys that go in her notebook's metadata."""
    source: str = cell.source
    found = list(calls(cell))
    shown = (load_question(s["question"]) for s in shown_by(cell) if s and "question" in s)
    asked = [question for question in shown if not question.is_code]
    if not found and not any(question.key for question in asked):
        return source, {}
    if len(found) != 1 or len(asked) != 1 or any(k.arg is None for k in found[0].keywords):
        raise LessonError(
            "A cell can ask one question, by a plain call such as ask_number(...), so that its key "
            f"can be hidden. Change {called(cell)}"
        )
    (call,), key = found, asked[0].dump()["key"]
    public = [k for k in call.keywords if k.arg not in (*SECRET_ARGUMENTS, "sealed")]
    if len(public) == len(call.keywords):
        return source, {}
    if OWN_DATA in tags(cell):
        public = [k for k in call.keywords if k.arg not in ("example", "sealed")]
        _refuse_a_plain_key(cell, public)
    arguments = [ast.get_source_segment(source, part) or "" for part in (*call.args, *public)]
    settings, given = asked[0].dump()["settings"], {k.arg for k in public}
    arguments += [f"{name}=True" for name in _IMPLIED if settings.get(name) and name not in given]
    arguments += ["sealed=True"] if key else []
    inside = "".join(f"    {argument},\n" for argument in arguments)
    old = ast.get_source_segment(source, call) or ""
    source = source.replace(old, f"{ast.unparse(call.func)}(\n{inside})")
    return source, {asked[0].id: seal(key)} if key else {}


def _refuse_a_plain_key(cell: Cell, keywords: list[ast.keyword]) -> None:
    inside = (node for k in keywords if k.arg == "answer" for node in ast.walk(k.value))
    if not any(isinstance(node, ast.Name) for node in inside):
        raise LessonError(
            f"With the tag {OWN_DATA}, this answer would show. Work it out from the notebook's "
            f"data, or take the tag off {called(cell)}"
        )
