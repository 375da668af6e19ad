"""What a teacher writes in an `ask_` call. A key that cannot be right is refused at once.

Each call takes a lasting `name` and a `prompt`, and most of these:

    answer      the key. Without one, the answer is kept for the teacher to read
    hints       what to say to each usual wrong answer; hint to any other; praise to a right one
    about       pictures of what it asks about, for those who do not read yet
    beside      earlier questions, whose answers are shown again with this one
    example     an answer for the teacher's copy, so that later cells have something to draw
    sealed      in a student's copy, stands for all of the key, unless that is given too. In her
                cell it is True, and the notebook's host passes on the text from its metadata
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from seasonkit.core import art
from seasonkit.core.art.produce_names import drawn_as
from seasonkit.core.errors import whole_number
from seasonkit.questions.entries import Entry, Others
from seasonkit.questions.keys import OwnResult, as_mapping, unseal
from seasonkit.questions.marks import RIGHT
from seasonkit.questions.question import OTHER_DATA, Question, Row

MOST_ROWS = 12

Labels = Iterable[Any] | Mapping[Any, str]  # with the name of a picture for each, if a mapping


class Written(NamedTuple):
    question: Question
    example: Entry  # empty in a student's copy
    is_sealed: bool = False

    def check_key(self, examples: Others) -> None:
        """The key, entered as a student would enter it, must be marked right."""
        question, entry = self.question, self.example
        if question.key and entry and (found := question.mark(entry, examples)).verdict != RIGHT:
            raise ValueError(
                f"The question {question.id!r} marks its own key or example wrong: "
                f"{question.in_words(entry)}. It says: {found.hint}"
            )


def written(
    question: Question,
    example: Entry,
    beside: Any,
    sealed: str = "",
    answer: Any = None,
    about: Any = (),
    **rest: Any,
) -> Written:
    """The end of every call. `answer` and the `rest` are the fields of the question's key."""
    name, prompt = question.id, question.prompt
    if not (isinstance(name, str) and re.fullmatch(r"\w[\w -]{0,59}", name)):
        raise ValueError(f'Begin with a short name, like "how-many", then the question: {name!r}')
    if not (isinstance(prompt, str) and prompt.strip()):
        raise ValueError(f"After its name, {name!r} needs the question, in quotes.")
    earlier = tuple(_asked("beside", one).id for one in listed(beside))
    question = replace(question, beside=earlier, about=_pictures(about))
    key = {field: part for field, part in rest.items() if part}
    if answer is None and key:
        raise ValueError(f"{name!r} has hints or praise, but no answer to go with them.")
    if answer is None:
        key = unseal(sealed) if sealed else {}
    else:
        key |= {field: str(key[field]) for field in ("hint", "praise") if field in key}
        key["answer"] = answer
        if sealed and answer != unseal(sealed).get("answer"):
            # Its data have been changed, so the teacher's own key must not mark it when handed in.
            question = replace(question, id=name + OTHER_DATA)
    return Written(question.with_key(key), {} if sealed else example, bool(sealed))


def as_rows(name: str, labels: Labels, most: int = MOST_ROWS, fewest: int = 1) -> tuple[Row, ...]:
    """Plain labels get pictures if every one of them names a picture, or a food."""
    texts = [str(label) for label in listed(labels)]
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


def row_id(rows: Sequence[Row], given: object) -> str:
    if str(given) not in (ids := [row.id for row in rows]):
        raise ValueError(f"{given!r} is not one of: {', '.join(ids)}. Spell it the same way.")
    return str(given)


def each_row(rows: Sequence[Row], name: str, given: Any) -> dict[str, Any]:
    """From a dictionary, a list in order, or an earlier table of the student's own."""
    if given is None:
        return {}
    if hasattr(given, "question"):
        earlier = _asked(name, given)
        given = {row.id: OwnResult(["of", earlier.id, row.id]) for row in earlier.rows}
    if hasattr(given, "items"):
        by_row = {row_id(rows, row): one for row, one in given.items()}
    else:
        given = listed(given)
        by_row = {
            row.id: one for row, one in zip(rows, given, strict=False) if len(given) == len(rows)
        }
    if len(by_row) != len(rows):
        raise ValueError(f"{name} needs one for each of: {', '.join(row.id for row in rows)}.")
    return {row.id: by_row[row.id] for row in rows}


def as_hints(hints: Any, slip: Callable[[Any], Any] = str) -> list[tuple[Any, str]]:
    return [(slip(about), str(text)) for about, text in as_mapping("hints", hints).items()]


def row_hints(hints: Any, rows: Sequence[Row]) -> list[tuple[Any, str]]:
    return as_hints(hints, lambda row: row_id(rows, row))


def limit(name: str, given: int | None) -> int | None:
    return None if given is None else whole_number(name, given, 1)


def listed(given: Any) -> list[Any]:
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _pictures(given: Any) -> tuple[str, ...]:
    """Each is a picture's name, or a food."""
    names = [
        name if name in art.names() else drawn_as(name) or name for name in map(str, listed(given))
    ]
    if len(names) > MOST_ROWS:
        raise ValueError(f"about takes at most {MOST_ROWS} pictures.")
    for name in names:
        art.svg(name)
    return tuple(names)


def _asked(argument: str, given: Any) -> Question:
    if not isinstance(question := getattr(given, "question", None), Question):
        raise ValueError(f"{argument} takes what an earlier ask_… gave, not {given!r}.")
    return question
