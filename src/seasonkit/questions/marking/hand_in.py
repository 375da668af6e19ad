"""The file that a student hands in. Anyone can edit one, so nothing in it is trusted."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Self

from seasonkit.i18n import _
from seasonkit.i18n.animals import CLASS_ANIMALS
from seasonkit.i18n.players import tidy_name
from seasonkit.matches import files
from seasonkit.matches.files import Json
from seasonkit.matches.harvest.settings import OPTIONS
from seasonkit.produce.spelling import fold
from seasonkit.questions.question import (
    CODE,
    KINDS,
    MOST_FIELDS,
    Answer,
    Answers,
    Question,
    Row,
    writable,
)
from seasonkit.questions.verdicts import without_keys

KIND, VERSION = "answers", 2
MOST_QUESTIONS = 200
_LONGEST_ID, _LONGEST_PROMPT = 200, 2000
_FORMS = ("choice", "number", "words", "counts")


@dataclass(frozen=True)
class HandIn:
    """`id` stays the same when she hands the same work in again."""

    id: str
    name: str  # as typed; "" if she chose only an animal
    animal: str
    lesson: str
    made: datetime
    questions: tuple[Question, ...]  # as she was asked them, with no keys
    answers: Answers

    @classmethod
    def now(
        cls,
        work_id: str,
        name: str,
        animal: str,
        lesson: str,
        questions: Mapping[str, Question],
        answers: Answers,
    ) -> Self:
        kept = {
            asked: Answer.load(without_keys(answer, answers).dump(), _question)
            for asked, answer in answers.items()
            if asked in questions and (answer.entry or answer.tries)
        }
        asked = tuple(_question(question.dump()) for question in questions.values())
        return cls(work_id, tidy_name(name), animal, lesson, datetime.now(UTC), asked, kept)

    @property
    def student(self) -> str:
        """Two who share a device hand in under one id, so the name counts too."""
        whose = self.lesson, self.id, fold(self.name), self.animal
        return hashlib.sha256(ascii(whose).encode()).hexdigest()[:16]

    @property
    def shown_name(self) -> str:
        return self.name or _(CLASS_ANIMALS[self.animal])

    @property
    def filename(self) -> str:
        return f"{file_stem(self.lesson, self.shown_name)}.json"

    def to_file(self) -> bytes:
        return files.dump(KIND, VERSION, self.dump())

    def dump(self) -> Json:
        asked = [question.dump() for question in self.questions]
        return {
            **{name: getattr(self, name) for name in ("id", "name", "animal", "lesson")},
            "made": self.made.isoformat(),
            "questions": [{k: v for k, v in one.items() if k != "key"} for one in asked],
            "answers": {asked: answer.dump() for asked, answer in self.answers.items()},
        }

    @classmethod
    def load(cls, saved: Json) -> Self:
        name = tidy_name(saved["name"])
        animal = saved["animal"] if saved["animal"] in CLASS_ANIMALS else ""
        questions = {one.id: one for one in map(_question, saved["questions"])}
        answers = {asked: Answer.load(one, _question) for asked, one in saved["answers"].items()}
        if not (name or animal) or len(questions) > MOST_QUESTIONS or answers.keys() - questions:
            raise ValueError("These answers are nobody's, or to no question.")
        made = datetime.fromisoformat(saved["made"]).astimezone(UTC)
        if not 2000 < made.year < 3000:
            raise ValueError("This is no date.")
        work_id, lesson = _text(saved["id"]), _text(saved["lesson"])
        return cls(work_id, name, animal, lesson, made, tuple(questions.values()), answers)


def file_stem(*words: str) -> str:
    """A name that any computer will take for a file."""
    return "-".join(re.findall(r"[^\W_]+", " ".join(word[:50] for word in words))) or KIND


def _question(saved: Json) -> Question:
    """Only what it takes to show an answer, each part checked. Never a key."""
    kind, given = saved["kind"], saved["settings"]
    if kind not in (*KINDS, CODE) or len(saved["rows"]) > MOST_FIELDS or not saved["id"]:
        raise ValueError("This is not a question.")
    settings: Json = {name: True for name in ("share", "games") if given.get(name)}
    for name in ("several", "most", "total"):
        if isinstance(given.get(name), int | float) and 0 < given[name] < 10**9:
            settings[name] = given[name]
    if change := [name for name in OPTIONS if name in given.get("change", ())]:
        settings["change"] = change
    if kind == "prediction":
        settings["form"] = _FORMS[_FORMS.index(given["form"])]
    if kind == "line":
        settings["marks"] = [_text(label) for label in given["marks"]]
        if not 2 <= len(settings["marks"]) <= MOST_FIELDS + 1:
            raise ValueError("This is not a line.")
    rows = (
        Row(*(_text(row[part]) for part in ("id", "label", "picture"))) for row in saved["rows"]
    )
    prompt = _text(saved["prompt"], _LONGEST_PROMPT)
    return Question(_text(saved["id"]), kind, prompt, tuple(rows), settings)


def _text(saved: Any, longest: int = _LONGEST_ID) -> str:
    if not isinstance(saved, str):
        raise TypeError("This is not text.")
    return writable(saved, longest)
