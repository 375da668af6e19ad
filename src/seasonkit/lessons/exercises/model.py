"""Make an exercise's key from the teacher's model solution. One that cannot be right is refused."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from math import isfinite
from typing import Any

from seasonkit.core.student_code import name_of
from seasonkit.lessons.exercises.cases import LARGEST_ARGUMENT, Arguments, named_cases
from seasonkit.lessons.exercises.running import run
from seasonkit.questions.cases.outcome import ENDLESS, HUGE, Outcome
from seasonkit.questions.cases.plain import TooBig
from seasonkit.questions.kinds.code import Case, CodeKey, failures

Function = Callable[..., Any]

MOST_CASES = 40
USUAL_SECONDS, MOST_SECONDS = 3, 60
LARGEST_RESULT = 10_000  # characters of JSON. A student's may be twice that


def written_cases(function: object, cases: object, hidden: object) -> dict[Case, Arguments]:
    visible, others = _tuples("cases", cases), _tuples("hidden", hidden)
    if len(visible) + len(others) > MOST_CASES:
        raise ValueError(f"An exercise can have {MOST_CASES} cases, with the hidden ones.")
    try:
        return named_cases(function, visible, others)
    except TooBig:
        raise ValueError(
            f"An argument can hold {LARGEST_ARGUMENT:,} numbers and letters. Use a smaller case."
        ) from None


def key_from(
    model: object,
    cases: Mapping[Case, Arguments],
    *,
    hints: object,
    hint: str,
    praise: str,
    within: float,
    seconds: float,
) -> CodeKey:
    if not callable(model):
        raise ValueError("After its name, check needs your function, with no brackets or quotes.")
    if all(case.hidden for case in cases):
        raise ValueError("An exercise needs cases that students can see: cases=[(1, 2), (3, 4)].")
    if not (_is_amount(seconds) and 0 < seconds <= MOST_SECONDS):
        raise ValueError(f"seconds must be more than 0, and at most {MOST_SECONDS}.")
    if not (_is_amount(within) and within >= 0):
        raise ValueError("within must be a number, such as 0.01.")
    wanted = {case: _wanted(model, case, cases[case], seconds, within) for case in cases}
    if all(outcome.result in (None, {"other": "ellipsis"}) for outcome in wanted.values()):
        raise ValueError(f"Your own {name_of(model)} is the key, but it returns nothing.")
    answer = tuple(replace(case, wanted=outcome.dump()) for case, outcome in wanted.items())
    key = CodeKey(answer=answer, hint=str(hint), praise=str(praise), within=within, seconds=seconds)
    visible = [cases[case] for case in cases if not case.hidden]
    known = (_mistake(key, wrong, str(words), visible) for wrong, words in _mistakes(hints))
    return _with_hints(key, known)


def _is_amount(given: object) -> bool:
    return isinstance(given, int | float) and not isinstance(given, bool) and isfinite(given)


def _tuples(name: str, given: object) -> list[Arguments]:
    if given is None:
        return []
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        raise ValueError(f"{name} is a list of tuples of arguments: {name}=[(1, 2), (3, 4)].")
    cases = [case for case, _room in zip(given, range(MOST_CASES + 1), strict=False)]
    for case in cases:
        if type(case) is not tuple:
            raise ValueError(
                f"Each of {name} is a tuple of arguments. For one argument, keep the comma: "
                f"({case!r:.60},)"
            )
    return cases


def _wanted(
    model: Function, case: Case, arguments: Arguments, seconds: float, within: float
) -> Outcome:
    outcome = run(model, arguments, seconds).outcome
    if outcome.trouble == HUGE or len(outcome.dump()) > LARGEST_RESULT:
        problem = f"{case.call} gives over {LARGEST_RESULT:,} characters. Use a smaller case."
    elif outcome.trouble:
        problem = f"{outcome.in_words(case.call)} {outcome.advice()}"
    elif '{"other":' in outcome.dump().replace('{"other":"ellipsis"}', ""):
        problem = (
            f"{outcome.in_words(case.call)} That cannot be compared. Return numbers, text, lists, "
            "dictionaries, a Series or a DataFrame."
        )
    elif not run(model, arguments, seconds).outcome.is_like(outcome, within):
        problem = f"{case.call} gives something else each time. Make its seed an argument."
    else:
        return Outcome(outcome.result)
    raise ValueError(f"Your own function is the key, but {problem}".strip())


def _mistakes(hints: object) -> Iterable[tuple[Function, object]]:
    given = {} if hints is None else hints
    if not (isinstance(given, Mapping) and all(map(callable, given))):
        raise ValueError(
            'hints maps each wrong function to what to say: hints={sum: "Now divide."}'
        )
    return given.items()


def _mistake(
    key: CodeKey, wrong: Function, hint: str, visible: list[Arguments]
) -> tuple[tuple[str, ...], str]:
    outcomes = []
    for arguments in visible:
        outcome = run(wrong, arguments, key.seconds).outcome
        outcomes.append(outcome.bare().dump())
        if outcome.trouble == ENDLESS:
            break
    if not failures(key, outcomes):
        raise ValueError(
            f"The mistake for “{hint}” passes every case that students see, so nobody would get "
            "that hint. Add a case that it fails."
        )
    return tuple(outcomes), hint


def _with_hints(key: CodeKey, known: Iterable[tuple[tuple[str, ...], str]]) -> CodeKey:
    hints: dict[tuple[str, ...], str] = {}
    for outcomes, hint in known:
        if hints.setdefault(outcomes, hint) != hint:
            raise ValueError(
                f"The mistakes for “{hints[outcomes]}” and “{hint}” do the same in every case "
                "that students see. Add a case that tells them apart."
            )
    return replace(key, hints=tuple(hints.items()))
