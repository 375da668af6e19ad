"""Seal a teacher's code exercises, for a student's copy.

Her `check` keeps its prompt and visible cases. The key has those cases' results, and what each
known mistake gives; of a hidden case, it has only the arguments.
"""

import ast
import copy
from collections.abc import Callable, Iterator
from dataclasses import replace

from seasonkit.lessons.builder.cell_outputs import Cell, LessonError, called, calls, shown_by, tags
from seasonkit.lessons.builder.definitions import definitions, needed_by, reads, sets, statements
from seasonkit.lessons.builder.mistakes import checked, remove_mistakes
from seasonkit.questions.fields import dumped
from seasonkit.questions.keys import seal
from seasonkit.questions.kinds import load_question
from seasonkit.questions.kinds.code import CodeKey

_SECRET = ("hints", "hint", "praise", "within", "seconds", "sealed")
_WIDEST = 80  # letters in a call that stays on one line


def seal_exercises(cells: list[Cell], unanswered: Callable[[str], str] | None) -> dict[str, str]:
    """Changes the cells that students get, and gives the keys by name.

    unanswered: what blanks her answers. With None, they are meant to be seen.
    """
    keys = {}
    for end, cell in enumerate(cells, 1):
        for name, call, key in _exercises(cell):
            starters = _starters(cells[:end], call, unanswered) if unanswered else ()
            keys[name] = replace(key, starters=starters)
    given = [cell for cell in cells if "teacher" not in tags(cell)]
    if keys:
        remove_mistakes(given)
    private = _names(cells) - _names(_as_given(given, unanswered or str))
    for cell in given:
        for _name, call, key in _exercises(cell):  # each is found in the cell as it then is
            old = ast.get_source_segment(cell.source, call) or ""
            cell.source = cell.source.replace(old, _sealed_call(cell, call, key, private))
    return {name: seal(dumped(key.for_students())) for name, key in keys.items()}


def has_cases(cell: Cell) -> bool:
    return any(k.arg == "cases" for call in calls(cell, ("check",)) for k in call.keywords)


def _exercises(cell: Cell) -> Iterator[tuple[str, ast.Call, CodeKey]]:
    asked = (load_question(one["question"]) for one in shown_by(cell) if one and "question" in one)
    for question in () if "teacher" in tags(cell) else asked:
        if isinstance(question.key, CodeKey):
            found = [call for call in calls(cell, ("check",)) if _name(call) == question.id]
            if len(found) != 1 or not all(k.arg for k in found[0].keywords):
                raise LessonError(
                    f'Write each exercise as one plain call, check("{question.id}", ...), so that '
                    f"its key can be hidden. Change {called(cell)}"
                )
            yield question.id, found[0], question.key


def _name(call: ast.Call) -> object:
    given = [*call.args[:1], *(k.value for k in call.keywords if k.arg == "exercise")]
    return given[0].value if given and isinstance(given[0], ast.Constant) else None


def _as_given(cells: list[Cell], unanswered: Callable[[str], str]) -> list[Cell]:
    given = [copy.copy(cell) for cell in cells if "teacher" not in tags(cell)]
    for cell in given:
        cell.source = unanswered(cell.source)
    return given


def _names(cells: list[Cell]) -> set[str]:
    return {name for line in statements(cells) for name in sets(line)}


def _starters(
    cells: list[Cell], call: ast.Call, unanswered: Callable[[str], str]
) -> tuple[str, ...]:
    """The functions that a student is to finish. `cells` end with the one that checks them."""
    function, given = reads(checked(call)), _as_given(cells, unanswered)
    if missing := sorted(function & (_names(cells) - _names(given))):
        raise LessonError(
            f"Students would have no {missing[0]} to finish. Put its def in one of their cells, "
            f"with # BEGIN ANSWER on the line below it. It is checked in {called(cells[-1])}"
        )
    earlier = {n for cell in cells for one in calls(cell, ("check",)) for n in reads(checked(one))}
    models, blanks = (
        {name: lines[-1:] for name, lines in definitions(some).items()} for some in (cells, given)
    )
    own = {name: lines for name, lines in models.items() if name not in earlier - function}
    starters = [
        blank
        for name in sorted(needed_by(function, own) & own.keys() & blanks.keys())
        for blank in blanks[name]
        if ast.dump(blank) != ast.dump(own[name][0])
    ]
    if not starters:
        raise LessonError(
            f"Students would see your whole solution, {ast.unparse(checked(call))[:40]}. Write it "
            "with def, and put the lines that they are to write between # BEGIN ANSWER and "
            f"# END ANSWER. It is checked in {called(cells[-1])}"
        )
    are_functions = all(isinstance(one, ast.FunctionDef) for one in starters)
    return tuple(map(ast.unparse, starters)) if are_functions else ()


def _sealed_call(cell: Cell, call: ast.Call, key: CodeKey, private: set[str]) -> str:
    """Cases stay as code where the key cannot make them again, and visible ones if they can."""
    kept = []
    for keyword in call.keywords:
        is_hidden, lacking = keyword.arg == "hidden", sorted(reads(keyword) & private)
        in_key = keyword.arg in ("cases", "hidden") and all(
            case.arguments for case in key.answer if case.hidden == is_hidden
        )
        if keyword.arg in _SECRET or (in_key and (is_hidden or lacking)):
            continue
        if lacking:
            raise LessonError(
                f"Students need {lacking[0]} for {keyword.arg}=, but their copy would not have it. "
                f"Define it in one of their cells. It is used in {called(cell)}"
            )
        kept.append(keyword)
    parts = [ast.get_source_segment(cell.source, part) or "" for part in (*call.args, *kept)]
    name, parts = ast.unparse(call.func), [*parts, "sealed=True"]
    if len(line := f"{name}({', '.join(parts)})") <= _WIDEST and "\n" not in line:
        return line
    return f"{name}(\n" + "".join(f"    {part},\n" for part in parts) + ")"
