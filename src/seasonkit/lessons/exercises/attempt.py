"""Try a student's function on an exercise's cases: what she is told, and what is handed in."""

import ast
import textwrap
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from seasonkit.core.i18n import _, ngettext
from seasonkit.core.screens.html import Html, join
from seasonkit.core.student_sources import sources_of
from seasonkit.lessons.exercises.answers import is_blank
from seasonkit.lessons.exercises.cases import Arguments, remade
from seasonkit.lessons.exercises.model import USUAL_SECONDS
from seasonkit.lessons.exercises.running import Run, run
from seasonkit.lessons.lesson import all_lessons
from seasonkit.questions.cases.outcome import CRASHED, ENDLESS, Outcome
from seasonkit.questions.entries import Entry
from seasonkit.questions.kinds.code import MOVED, Case, Code, CodeKey, Help, MarkedCase, help_with
from seasonkit.questions.marks import BLANK, OPEN, RIGHT, UNCLEAR, WRONG, Mark

_LINES = 5  # of what she printed


class Tried(NamedTuple):
    mark: Mark
    outcomes: Entry  # by each case's field
    drawn: Html | None = None  # the mark's words, where they are better with tables


def from_its_lesson(name: str) -> tuple[Code, CodeKey]:
    """For a notebook that asks by name alone, and so has no hidden cases."""
    question = all_lessons()[MOVED[name]].question(name)
    assert isinstance(question, Code) and question.key
    key = replace(question.key, answer=tuple(replace(c, hidden=False) for c in question.key.answer))
    return replace(question, key=key), key


def attempt(key: CodeKey, function: object, written: Mapping[Case, Arguments]) -> Tried:
    """`written` are the cases in her cell, for those that the key cannot make again."""
    if is_blank(function):
        return _not_begun()
    if not callable(function):
        return _no_function()
    in_cell = {case.id: arguments for case, arguments in written.items()}
    if lost := next((c for c in key.answer if not (c.arguments or c.id in in_cell)), None):
        told = _(
            "The case {call} has changed, or the data in it. Undo that, and run the notebook again "
            "from the top."
        )
        return Tried(Mark(UNCLEAR, told.format(call=lost.call)), {})
    cases = {c: remade(c.arguments) if c.arguments else in_cell[c.id] for c in key.answer}
    runs = _run_all(function, cases, key.seconds)
    outcomes = {case.field: one.outcome.dump() for case, one in runs.items()}
    question = Code("", "", key=key)
    mark = question.mark(outcomes)
    if mark.verdict in (RIGHT, OPEN):
        return Tried(mark._replace(hint=_passed(key)), outcomes)
    if _is_untouched(function, key.starters):
        return _not_begun()
    found = question.findings(outcomes)
    failed = next(one for one in found if one.verdict == WRONG)
    outcome, printed = runs[failed.case]
    if _met_dots(outcome):
        unfinished = _("Replace each ... with your own code, then run the cell.")
        return Tried(Mark(UNCLEAR, unfinished), {})
    more = ""
    if printed.strip() and (outcome.trouble or outcome.result is not None):
        more = "\n".join(["", _("It printed:"), *printed.strip("\n").split("\n")[:_LINES]])
    tables = _as_tables(failed, help_with(key, failed, found))
    return Tried(mark._replace(hint=mark.hint + more), outcomes, tables and join(tables, more))


def _as_tables(failed: MarkedCase, given: Help) -> Html | None:
    tables = failed.tables(with_key=given.with_key)
    which = _("Look at {call}.").format(call=failed.case.call)
    return tables and join(f"{which} {given.advice}", tables)


def unmarked(function: object, written: Mapping[Case, Arguments]) -> Tried:
    """With the key lost, her results can still be marked when they are handed in."""
    if not callable(function):
        return _no_function()
    runs = _run_all(function, written, USUAL_SECONDS)
    told = (one.outcome.in_words(case.call) for case, one in runs.items() if not case.hidden)
    outcomes = {case.field: one.outcome.dump() for case, one in runs.items()}
    return Tried(Mark(UNCLEAR, "\n".join(told)), outcomes)


def _not_begun() -> Tried:
    return Tried(Mark(BLANK, _("Write your code, then run the cell again.")), {})


def _no_function() -> Tried:
    told = _("Give check the name of your function, with no brackets or quotes.")
    return Tried(Mark(WRONG, told), {})


def _run_all(
    function: Callable[..., Any], cases: Mapping[Case, Arguments], seconds: float
) -> dict[Case, Run]:
    """Up to the first that runs out of time, so that she waits only once."""
    runs = {}
    for case, arguments in cases.items():
        runs[case] = run(function, arguments, seconds)
        if runs[case].outcome.trouble == ENDLESS:
            break
    return runs


def _passed(key: CodeKey) -> str:
    hidden = sum(case.hidden for case in key.answer)
    seen = len(key.answer) - hidden
    passes = ngettext("It passes {count} case.", "It passes {count} cases.", seen)
    more = ngettext(
        "Your teacher will mark {count} hidden case when you hand in.",
        "Your teacher will mark {count} hidden cases when you hand in.",
        hidden,
    )
    words = [passes.format(count=seen), key.praise, more.format(count=hidden) * bool(hidden)]
    return " ".join(filter(None, words))


def _met_dots(outcome: Outcome) -> bool:
    if outcome.trouble == CRASHED:
        return "ellipsis" in outcome.detail.lower()
    return '{"other":"ellipsis"}' in outcome.dump()


def _is_untouched(function: object, starters: Iterable[str]) -> bool:
    """Is it as it was handed out, or empty?"""
    hers = [_steps(source) for source in sources_of(function).values()]
    given = [*map(_steps, starters)]
    return hers[:1] == [[]] or (bool(given) and all(one in hers for one in given))


def _steps(source: str) -> list[str] | None:
    """The lines of a function that do something, however they are spaced or commented."""
    with suppress(SyntaxError):
        match ast.parse(textwrap.dedent(source)).body:
            case [ast.FunctionDef(body=lines), *_]:
                return [ast.dump(line) for line in lines if not _is_filler(line)]
    return None


def _is_filler(line: ast.stmt) -> bool:
    match line:
        case ast.Pass() | ast.Expr(value=ast.Constant()):
            return True
    return ast.unparse(line).startswith(("return ...", "raise NotImplementedError"))
