"""The eight questions, from what a teacher writes. A key that cannot be right is refused at once.

Each takes a lasting `name` and a `prompt`, and most of these:

    answer      the key. Without one, the answer is kept for the teacher to read
    hints       what to say to each usual wrong answer; hint to any other; praise to a right one
    beside      earlier questions, whose answers are shown again with this one
    example     an answer for the teacher's copy, so that later cells have something to draw
    sealed      in a student's copy, stands for all of the key, unless that is given too
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from seasonkit.core import art
from seasonkit.core.art.produce_names import drawn_as
from seasonkit.core.errors import whole_number
from seasonkit.core.i18n import _
from seasonkit.core.types import Json
from seasonkit.harvest.match.settings import OPTIONS, Settings
from seasonkit.harvest.match.wording import strategy_name
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.strategies import SIMPLE
from seasonkit.questions import experiments
from seasonkit.questions.keys import OwnResult, as_formula, as_mapping, as_number, unseal
from seasonkit.questions.marks import RIGHT, mark
from seasonkit.questions.question import ANSWER, OTHER_DATA, Entry, Question, Row
from seasonkit.questions.scales import scale
from seasonkit.questions.wording import entry_in_words

MOST_OPTIONS, MOST_ROWS, MOST_BOXES = 40, 12, 20
CHANGEABLE = ("gardens", "crops", "per_crop", "winter_pieces")
CHANGEABLE_TOO = ("finish_bonus", "snowflake_helps", "planting")
SHAPES = ("bars", "histogram", "line")
EXAMPLE_SEED = 1

Labels = Iterable[Any] | Mapping[Any, str]  # with the name of a picture for each, if a mapping


class Written(NamedTuple):
    question: Question
    example: Entry  # empty in a student's copy
    is_sealed: bool = False


def ask_choice(
    name: str,
    prompt: str,
    options: Labels,
    *,
    several: bool | int = False,
    answer: Any = None,
    needs: Mapping[str, Iterable[Any]] | None = None,
    hints: Mapping[Any, str] | None = None,
    hint: str = "",
    praise: str = "",
    beside: Any = (),
    example: Any = None,
    sealed: str = "",
) -> Written:
    """Options to tap. `.value` is the chosen one, or with `several` a list of them.

    options: words or numbers; or a dictionary from each to one of the kit's pictures.
    several: True to find all that are right, or how many to choose from those that are.
    answer: the right option, or a list of them.
    needs: with `several`, a hint for each group of options that must have one chosen.
    """
    rows = _rows("options", options, MOST_OPTIONS, fewest=2)
    if not isinstance(several, bool):
        several = whole_number("several", several, 1, len(rows))
    key = _key(hint, praise, [[_row_id(rows, o), text] for o, text in _hints(hints)])
    right = [_row_id(rows, option) for option in _listed(answer)]
    groups = [
        [[_row_id(rows, o) for o in ids], why] for why, ids in as_mapping("needs", needs).items()
    ]
    key |= ({"answer": right} if right else {}) | ({"needs": groups} if groups else {})
    ids = [_row_id(rows, option) for option in _listed(example)]
    if not ids:  # the fewest that meet every need, and then any others
        ids = [*dict.fromkeys([*(one for g, _why in groups for one in g[:1]), *right])]
        ids = ids if several is True else ids[: several or 1]
    entry = dict.fromkeys(ids, "yes") if several else {ANSWER: ids[0]} if ids else {}
    question = Question(name, "choice", prompt, rows, {"several": several} if several else {})
    return _written(question, key, entry, beside, sealed)


def ask_number(
    name: str,
    prompt: str,
    *,
    share: bool = False,
    unit: str = "",
    most: int | None = None,
    answer: Any = None,
    within: float = 0,
    hints: Mapping[Any, str] | None = None,
    hint: str = "",
    praise: str = "",
    beside: Any = (),
    example: Any = None,
    sealed: str = "",
) -> Written:
    """A number to type, in any usual way. `.value` is an int or a float.

    share: it is a chance or a share, so a bare 75 means 75%. An answer like "75%" implies this.
    answer: 21, 0.5, "1/6", or a sum made from an earlier question's `.result()`.
    most: the greatest that it can be. A greater number is asked for again.
    within: how far off still counts, but for a fraction. Rounding to two figures always does.
    """
    key = _key(hint, praise, [[as_formula(slip), text] for slip, text in _hints(hints)])
    if answer is not None:
        key |= {"answer": as_formula(answer)} | _within(within)
        key |= {"share": True} if "%" in str(answer) and not share else {}
        example = answer if example is None and not isinstance(answer, OwnResult) else example
    share = share or (unseal(sealed) if sealed else key).get("share", False)
    settings = {"share": bool(share), "unit": str(unit)} | _most(most)
    question = Question(name, "number", prompt, (), settings)
    text = f"{example:.12f}".rstrip("0").rstrip(".") if isinstance(example, float) else example
    return _written(question, key, _typed(text), beside, sealed)


def ask_words(
    name: str,
    prompt: str,
    *,
    short: bool = False,
    answer: str | Iterable[str] | None = None,
    hints: Mapping[str, str] | None = None,
    hint: str = "",
    praise: str = "",
    beside: Any = (),
    example: str | None = None,
    sealed: str = "",
) -> Written:
    """Words to type. `.value` is the text, or the key's first spelling once it is right.

    short: one line, not a paragraph.
    answer: a word or two, or a list of wordings. Leave it out for a sentence, which you read.
    """
    key = _key(hint, praise, [[str(slip), text] for slip, text in _hints(hints)])
    if wordings := [str(one) for one in _listed(answer)]:
        key["answer"] = wordings
    short = short or "answer" in (unseal(sealed) if sealed else key)
    entry = _typed(example or next(iter(wordings), None))
    return _written(
        Question(name, "words", prompt, (), {"short": short}), key, entry, beside, sealed
    )


def ask_prediction(
    name: str,
    prompt: str,
    options: Labels | None = None,
    *,
    each: Labels | None = None,
    most: int | None = None,
    share: bool = False,
    unit: str = "",
    beside: Any = (),
    example: Any = None,
) -> Written:
    """A guess, which is never marked. Give it as `beside` to the question that has the result.

    It is one of `options`; a number up to `most`, or a `share`; a count for `each`; or else words.
    """
    if options is not None:
        question, entry, _sealed = ask_choice(name, prompt, options, example=example)
    elif each is not None:
        question, entry, _sealed = ask_counts(name, prompt, each, example=example)
    elif most is not None or share:
        question, entry, _sealed = ask_number(name, prompt, share=share, unit=unit, example=example)
    else:
        question, entry, _sealed = ask_words(name, prompt, example=example)
    settings = question.settings | {"form": question.kind} | _most(most)
    return _written(replace(question, kind="prediction", settings=settings), {}, entry, beside, "")


def ask_counts(
    name: str,
    prompt: str,
    rows: Labels,
    *,
    total: int | None = None,
    most: int | None = None,
    shape: str = "bars",
    title: str = "",
    across: str = "",
    up: str = "",
    answer: Any = None,
    hints: Mapping[Any, str] | None = None,
    hint: str = "",
    praise: str = "",
    beside: Any = (),
    example: Any = None,
    sealed: str = "",
) -> Written:
    """A table of counts to tally or type, which draws its own bars. `.value` is a count by row.

    total: what they should add up to. most: the greatest that one can be.
    across, up: the axes' titles.
    shape: "histogram" for rows that are intervals, or "line" for a broken-line graph, whose
        `.value` has only the rows that are filled in.
    title: the graph's, where it is shown beside a later question.
    answer, example: a count by row, or a list of them in order. hints: by row.
    """
    named = _rows("rows", rows, MOST_ROWS)
    if shape not in SHAPES:
        raise ValueError(f"shape must be one of {', '.join(SHAPES)}, not {shape!r}.")
    settings = _titles(title, across, up) | _most(most)
    settings |= {} if shape == "bars" else {"shape": shape}
    settings |= {} if total is None else {"total": whole_number("total", total, 1)}
    key, entry = _by_row(named, answer, example, hints, hint, praise)
    return _written(Question(name, "counts", prompt, named, settings), key, entry, beside, sealed)


def ask_line(
    name: str,
    prompt: str,
    events: Labels,
    *,
    marks: int | Sequence[str] = 6,
    answer: Any = None,
    hints: Mapping[Any, str] | None = None,
    hint: str = "",
    praise: str = "",
    beside: Any = (),
    example: Any = None,
    sealed: str = "",
) -> Written:
    """Events to place on a probability line. `.value` is a chance by event, for those placed.

    marks: how many equal parts the line has, or a label for each mark from impossible to certain.
    answer, example: a chance such as "1/6", or a mark's label, by event. hints: by event.
    """
    rows = _rows("events", events, MOST_ROWS)
    if isinstance(marks, Iterable):
        labels = [row.label for row in _rows("marks", marks, 11, fewest=2)]
    else:
        parts = whole_number("marks", marks, 1, 10)
        labels = ["0\n" + _("impossible"), *(f"{n}/{parts}" for n in range(1, parts))]
        labels.append("1\n" + _("certain"))
    last = len(labels) - 1

    def place(chance: Any) -> int:
        exact = Fraction(labels.index(chance) if chance in labels else as_number(chance) * last)
        if abs(exact - round(exact)) > 1e-6 or not 0 <= round(exact) <= last:
            raise ValueError(f"{chance!r} is not at one of the line's marks. Change it, or marks.")
        return round(exact)

    key = _key(hint, praise, [[_row_id(rows, row), text] for row, text in _hints(hints)])
    right = {row: place(chance) for row, chance in _each_row(rows, "answer", answer).items()}
    key |= {"answer": {row: at / last for row, at in right.items()}} if right else {}
    given = {row: place(chance) for row, chance in _each_row(rows, "example", example).items()}
    entry = {row: str(at) for row, at in (given or right).items()}
    question = Question(name, "line", prompt, rows, {"marks": labels})
    return _written(question, key, entry, beside, sealed)


def ask_graph(
    name: str,
    prompt: str,
    bars: Labels,
    *,
    top: int = 10,
    step: int | None = None,
    pictures: bool = False,
    title: str = "",
    across: str = "",
    up: str = "",
    answer: Any = None,
    within: float = 0,
    hints: Mapping[Any, str] | None = None,
    hint: str = "",
    praise: str = "",
    beside: Any = (),
    example: Any = None,
    sealed: str = "",
) -> Written:
    """A graph to build by tapping. `.value` is a height by bar.

    top, step: the scale. pictures: a picture in each box, in place of bars.
    answer: a height by bar, a list of them, or an earlier table of the student's own counts.
    """
    rows, top = _rows("bars", bars, MOST_ROWS), whole_number("top", top, 1)
    step = whole_number("step", scale(top, 10)[1] if step is None else step, 1, top)
    top = -(-top // step) * step
    if top // step > MOST_BOXES or (pictures and step > 1):
        raise ValueError(
            f"A graph is at most {MOST_BOXES} boxes high, and with pictures each box is one. "
            "Change top or step."
        )
    settings = {"top": top, "step": step, "pictures": bool(pictures)} | _titles(title, across, up)
    key, entry = _by_row(rows, answer, example, hints, hint, praise)
    if any(as_number(height) > top for height in entry.values()):
        raise ValueError(f"A bar is taller than the graph, which ends at {top}. Raise top.")
    question = Question(name, "graph", prompt, rows, settings)
    return _written(question, key | _within(within), entry, beside, sealed)


def ask_experiment(
    name: str,
    prompt: str,
    faces: Labels | None = None,
    *,
    times: int | Iterable[int] = 30,
    dice: int = 1,
    strategies: str | Iterable[str] | None = None,
    rules: Rules | None = None,
    change: Iterable[str] = (),
    title: str = "",
    across: str = "",
    answer: Sequence[Any] | None = None,
    hints: Mapping[str, str] | None = None,
    praise: str = "",
    beside: Any = (),
    example: Any = None,
    sealed: str = "",
) -> Written:
    """Rolls or harvest games, with fresh dice at each tap. `.value` is a count by outcome.

    faces: the die's; a face may repeat. Two `dice` are added up if numbered, and paired if not.
    times: how many rolls or games, or a list for a button each.
    strategies: in place of faces, the computer plays these under `rules`, and counts whole crops.
    change: the rules that the student may set. `.rules` is her choice.
    answer: with `change`, the lowest and highest share to aim for. hints: for "low" and "high".
    example: how many times to run it; or with `change`, rules that reach the answer.
    """
    sizes = [whole_number("times", n, 1, experiments.MOST_TRIALS) for n in _listed(times)]
    if not sizes or (faces is None) == (strategies is None):
        raise ValueError('Give times, and either faces or strategies, as in faces=["H", "T"].')
    if faces is None:
        rows, settings = _games(_listed(strategies), rules or Rules(), _listed(change))
    else:
        rows, settings = _dice(faces, whole_number("dice", dice, 1, 2))
    settings |= {"sizes": sizes} | _titles(title, across, "")
    question = Question(name, "experiment", prompt, rows, settings)

    key = _key("", praise, [[side, text] for side, text in _hints(hints)])
    if answer is not None:
        if len(_listed(answer)) != 2 or not settings.get("change") or example is None:
            raise ValueError(
                'An experiment\'s answer is a target, like ("47%", "53%"). It needs change, and '
                'an example of rules that reach it, like example={"per_crop": 5}.'
            )
        key["answer"] = [as_number(share) for share in answer]
    entry: Entry = {}
    if example is not None:
        changes = example if isinstance(example, Mapping) else {}
        size = sizes[-1] if changes else whole_number("example", example, 1, max(sizes))
        entry = experiments.run(question, _chosen_rules(question, changes), size, EXAMPLE_SEED)
    return _written(question, key, entry, beside, sealed)


def _dice(faces: Labels, dice: int) -> tuple[tuple[Row, ...], Json]:
    listed = [str(face) for face in _listed(faces)]
    sides = _rows("faces", faces if hasattr(faces, "items") else [*dict.fromkeys(listed)], 20, 2)
    throws = product([side.id for side in sides], repeat=dice)
    names = list(dict.fromkeys(map(experiments.outcome, throws)))
    pictures = {side.id: side.picture for side in sides}
    if all(name.isdecimal() for name in names):
        names.sort(key=int)
    rows = _rows("outcomes", {name: pictures.get(name, "") for name in names}, 20)
    return rows, {"faces": listed, "dice": dice, "up": _("Times rolled")}


def _games(strategies: list[str], rules: Rules, change: list[str]) -> tuple[tuple[Row, ...], Json]:
    if not strategies or not set(strategies) <= SIMPLE.keys():
        raise ValueError(f"strategies must be among {', '.join(SIMPLE)}, not {strategies}.")
    allowed = (*CHANGEABLE, *CHANGEABLE_TOO)
    if not set(change) <= set(allowed) or (change and len(strategies) > 1):
        raise ValueError(f"change needs one strategy, and rules among {', '.join(allowed)}.")
    usual, rules = Rules(), Settings(rules).rules
    own = {
        n: getattr(rules, n)
        for n in (*allowed, "players")
        if getattr(rules, n) != getattr(usual, n)
    }
    if Rules(**own) != rules or not isinstance(rules.per_crop, int):
        raise ValueError("An experiment uses the usual die, and the same number in every row.")
    rows = tuple(Row(name, strategy_name(name)) for name in dict.fromkeys(strategies))
    games = {row.id: {"strategy": row.id, "rules": own} for row in rows}
    return rows, {"games": games, "change": change, "up": _("Games won")}


def _chosen_rules(question: Question, changes: Mapping[str, Any]) -> Entry:
    for name, value in changes.items():
        if name not in question.settings.get("change", ()):
            raise ValueError(
                f"The example changes {name}, which students cannot. Add it to change."
            )
        if OPTIONS[name].most:
            whole_number(name, value, 1, OPTIONS[name].most)
    return {f"#{name}": str(value) for name, value in changes.items()}


def _written(question: Question, key: Json, example: Entry, beside: Any, sealed: str) -> Written:
    name, prompt = question.id, question.prompt
    if not (isinstance(name, str) and re.fullmatch(r"\w[\w -]{0,59}", name)):
        raise ValueError(f'Begin with a short name, like "how-many", then the question: {name!r}')
    if not (isinstance(prompt, str) and prompt.strip()):
        raise ValueError(f"After its name, {name!r} needs the question, in quotes.")
    earlier = tuple(_asked("beside", one).id for one in _listed(beside))
    question = replace(question, beside=earlier, key=key or (unseal(sealed) if sealed else {}))
    if sealed and key.get("answer") not in (None, unseal(sealed).get("answer")):
        # Its data have been changed, so the teacher's own key must not mark it when handed in.
        question = replace(question, id=name + OTHER_DATA)
    if key and not question.has_key:
        raise ValueError(f"{name!r} has hints or praise, but no answer to go with them.")
    return Written(question, {} if sealed else example, bool(sealed))


def check_key(written: Written, examples: Any) -> None:
    """The key, entered as a student would enter it, must be marked right."""
    question, entry = written.question, written.example
    if question.has_key and entry and (found := mark(question, entry, examples)).verdict != RIGHT:
        raise ValueError(
            f"The question {question.id!r} marks its own key or example wrong: "
            f"{entry_in_words(question, entry)}. It says: {found.hint}"
        )


def _asked(argument: str, given: Any) -> Question:
    if not isinstance(question := getattr(given, "question", None), Question):
        raise ValueError(f"{argument} takes what an earlier ask_… gave, not {given!r}.")
    return question


def _rows(name: str, labels: Labels, most: int, fewest: int = 1) -> tuple[Row, ...]:
    """Plain labels get pictures if every one of them names a picture, or a food."""
    texts = [str(label) for label in _listed(labels)]
    if not fewest <= len(texts) <= most or len(set(texts)) < len(texts) or not all(texts):
        raise ValueError(f"{name} must be a list of {fewest} to {most}, all different: {labels!r}")
    pictures = [text.lower() for text in texts]
    if isinstance(labels, Mapping):
        pictures = [picture or "" for picture in labels.values()]
        for picture in filter(None, pictures):
            art.svg(picture)
    elif not art.names().issuperset(pictures):
        pictures = [drawn_as(text.partition(" · ")[0]) or "" for text in texts]
        pictures = pictures if all(pictures) else [""] * len(texts)
    return tuple(Row(text, text, picture) for text, picture in zip(texts, pictures, strict=True))


def _row_id(rows: Sequence[Row], given: object) -> str:
    if str(given) not in (ids := [row.id for row in rows]):
        raise ValueError(f"{given!r} is not one of: {', '.join(ids)}. Spell it the same way.")
    return str(given)


def _each_row(rows: Sequence[Row], name: str, given: Any) -> dict[str, Any]:
    if given is None:
        return {}
    if hasattr(given, "question"):
        earlier = _asked(name, given)
        given = {row.id: OwnResult(["of", earlier.id, row.id]) for row in earlier.rows}
    if hasattr(given, "items"):
        by_row = {_row_id(rows, row): one for row, one in given.items()}
    else:
        listed = _listed(given)
        by_row = {
            row.id: one for row, one in zip(rows, listed, strict=False) if len(listed) == len(rows)
        }
    if len(by_row) != len(rows):
        raise ValueError(f"{name} needs one for each of: {', '.join(row.id for row in rows)}.")
    return {row.id: by_row[row.id] for row in rows}


def _by_row(
    rows: Sequence[Row], answer: Any, example: Any, hints: Any, hint: str, praise: str
) -> tuple[Json, Entry]:
    key = _key(hint, praise, [[_row_id(rows, row), text] for row, text in _hints(hints)])
    right = {row: as_formula(one) for row, one in _each_row(rows, "answer", answer).items()}
    key |= {"answer": right} if right else {}
    fixed = {} if any(isinstance(one, list) for one in right.values()) else right
    given = _each_row(rows, "example", example) or {row: round(n) for row, n in fixed.items()}
    return key, {row: str(count) for row, count in given.items()}


def _key(hint: str, praise: str, hints: list[list[Any]]) -> Json:
    parts = {"hint": str(hint), "praise": str(praise), "hints": hints}
    return {name: part for name, part in parts.items() if part}


def _hints(hints: Any) -> list[tuple[Any, str]]:
    return [(slip, str(text)) for slip, text in as_mapping("hints", hints).items()]


def _within(within: float) -> Json:
    return {"within": abs(as_number(within))} if within else {}


def _most(most: int | None) -> Json:
    return {} if most is None else {"most": whole_number("most", most, 1)}


def _titles(title: str, across: str, up: str) -> Json:
    titles = {"title": title, "across": across, "up": up}
    return {name: str(text) for name, text in titles.items() if text}


def _typed(example: object) -> Entry:
    return {} if example is None else {ANSWER: str(example)}


def _listed(given: Any) -> list[Any]:
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
