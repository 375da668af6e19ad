"""Try a student's function on an exercise's cases: what she is told, and what is handed in."""

import ast
import textwrap
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from seasonkit.core.i18n import _, ngettext
from seasonkit.core.student_sources import sources_of
from seasonkit.lessons.exercises.cases import Arguments, remade
from seasonkit.lessons.exercises.model import USUAL_SECONDS
from seasonkit.lessons.exercises.running import Run, run
from seasonkit.questions.cases.outcome import CRASHED, ENDLESS, Outcome
from seasonkit.questions.entries import Entry
from seasonkit.questions.kinds.code import Case, Code, CodeKey
from seasonkit.questions.marks import BLANK, OPEN, RIGHT, UNCLEAR, WRONG, Mark


class Tried(NamedTuple):
    mark: Mark
    outcomes: Entry  # by each case's field


def attempt(key: CodeKey, function: object, written: Mapping[Case, Arguments]) -> Tried:
    """`written` are the cases in her cell, for those that the key cannot make again."""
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
        begin = _("Write your code, then run the cell again.")
        return Tried(Mark(BLANK, begin), {})
    failed = runs[next(one.case for one in question.findings(outcomes) if one.verdict == WRONG)]
    if _met_dots(failed.outcome):
        return Tried(
            Mark(UNCLEAR, _("Replace each ... with your own code, then run the cell.")), {}
        )
    if failed.printed.strip() and (failed.outcome.trouble or failed.outcome.result is not None):
        printed = "\n".join(failed.printed.strip("\n").split("\n")[:10])
        mark = mark._replace(hint="\n".join([mark.hint, _("It printed:"), printed]))
    return Tried(mark, outcomes)


def unmarked(function: object, written: Mapping[Case, Arguments]) -> Tried:
    """With the key lost, her results can still be marked when they are handed in."""
    if not callable(function):
        return _no_function()
    runs = _run_all(function, written, USUAL_SECONDS)
    told = (one.outcome.in_words(case.call) for case, one in runs.items() if not case.hidden)
    outcomes = {case.field: one.outcome.dump() for case, one in runs.items()}
    return Tried(Mark(UNCLEAR, "\n".join(told)), outcomes)


def _no_function() -> Tried:
    told = _("Give check the name of your function, with no brackets or quotes.")
    return Tried(Mark(UNCLEAR, told), {})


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
    passes = ngettext("It passes {count} case.", "It passes all {count} cases.", seen)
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
