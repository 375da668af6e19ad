"""`check`, for a teacher's own exercises and for the course's named ones."""

import inspect
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from seasonkit.core.i18n import _
from seasonkit.core.student_sources import sources_of
from seasonkit.core.types import Json
from seasonkit.hosts.notebook import answers, places, sealed_keys
from seasonkit.lessons.builder.cell_outputs import describing
from seasonkit.lessons.exercises import checks, key_table
from seasonkit.lessons.exercises.answers import is_blank
from seasonkit.lessons.exercises.attempt import Tried, attempt, from_its_lesson, unmarked
from seasonkit.lessons.exercises.model import USUAL_SECONDS, key_from, written_cases
from seasonkit.questions import marks
from seasonkit.questions.arguments import written
from seasonkit.questions.entries import Entry, too_long
from seasonkit.questions.keys import unseal
from seasonkit.questions.kinds.code import MOVED, Code

Cases = Iterable[tuple[Any, ...]]


def check(
    exercise: str,
    answer: object,
    *results: object,
    prompt: str = "",
    cases: Cases | None = None,
    hidden: Cases | None = None,
    hints: Mapping[Callable[..., Any], str] | None = None,
    hint: str = "",
    praise: str = "",
    within: float = 0,
    seconds: float = USUAL_SECONDS,
    sealed: bool = False,
) -> None:
    """Try a function on an exercise's cases. In the teacher's copy, her function is the key.

    cases: a tuple of arguments for each. A student sees the first that fails.
    hidden: more of them, which are marked only in the teacher's grid.
    hints: what to say to each known mistake, given as a function; hint is for any other.
    within: how far off a number may be.
    seconds: how long one case may run.

    With no cases, `exercise` is one of the course's own, and `answer` may be a number or words.
    Its `results` are the student's own, when the right answer depends on them.

    The code and what it did are kept, for Hand in.
    """
    if cases is None and not (prompt or hidden or hints or hint or praise or sealed):
        _check_named(exercise, answer, results)
        return
    if results:
        raise ValueError('After the function, name each argument: prompt="...", cases=[...].')
    question = Code(exercise, prompt)
    written(question, {}, ())  # which refuses a bad name or prompt
    in_cell = written_cases(answer, cases, hidden)
    if sealed:
        question = question.with_key(unseal(sealed_keys.find(exercise)))
        key = question.key
        _tell(question, answer, attempt(key, answer, in_cell) if key else unmarked(answer, in_cell))
        return
    key = key_from(
        answer, in_cell, hints=hints, hint=hint, praise=praise, within=within, seconds=seconds
    )
    question = Code(exercise, prompt, key=key)
    show_verdict(question, key_table.as_html(question), key_table.as_text(question), marks.RIGHT)


def _check_named(exercise: str, answer: object, results: tuple[object, ...]) -> None:
    if isinstance(exercise, str) and exercise in MOVED:
        question, key = from_its_lesson(exercise)
        _tell(question, answer, attempt(key, answer, {}))
        return
    feedback = checks.judge(exercise, answer, *results)
    question = Code(exercise, checks.prompt(exercise))
    if not is_blank(answer):
        source = _with_the_cell(answer)
        _record(question, {"source": source, "verdict": feedback.verdict, "said": feedback.text})
    show_verdict(question, feedback.html(), feedback.plain(), feedback.verdict)


def _tell(question: Code, function: object, tried: Tried) -> None:
    verdict, said, _row = tried.mark
    if verdict == marks.BLANK:  # she can hand it in, but Run All is no try
        answers.record(question, {"verdict": verdict}, is_try=False)
    else:
        source = "\n\n".join(sources_of(function).values()) if callable(function) else ""
        entry = {"source": source or _with_the_cell(function), "verdict": verdict, "said": said}
        _record(question, entry | tried.outcomes)
    feedback = checks.Feedback.of(verdict, said)
    show_verdict(
        question.without_key(),
        feedback.html(question.prompt, tried.drawn),
        feedback.plain(),
        feedback.verdict,
    )


def _record(question: Code, entry: Entry) -> None:
    if problem := too_long(entry["source"]):
        print(problem, _("Shorten your code, or it will not be handed in."), file=sys.stderr)
    else:
        answers.record(question, entry)


def show_verdict(question: Code, html: str, text: str, verdict: str) -> None:
    mark: Json = {"shows": {"question": question.dump()}, "verdict": verdict}
    checks.display(
        {"text/html": str(html), "text/plain": text},
        metadata={places.MARK: mark} if describing() else {},
        raw=True,
    )


def _with_the_cell(answer: object) -> str:
    """The running cell, after the function's own code if that is in another."""
    cell, function = str(places.this_request().get("content", {}).get("code", "")), ""
    with suppress(OSError, TypeError):
        function = inspect.getsource(answer) if callable(answer) else ""
    if function.strip() not in cell:
        return f"{function}\n{cell}".strip()
    return cell.strip() or repr(answer)
