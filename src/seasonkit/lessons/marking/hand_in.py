"""The file that a student hands in. Anyone can edit one, so nothing in it is trusted."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, Self

from seasonkit.core import json_files
from seasonkit.core.i18n import _
from seasonkit.core.i18n.animals import CLASS_ANIMALS
from seasonkit.core.i18n.players import tidy_name
from seasonkit.core.spelling import fold
from seasonkit.core.types import Json
from seasonkit.lessons.marking.report.contents import NotebookReport
from seasonkit.questions.answer import Answer, Answers
from seasonkit.questions.entries import whole_text
from seasonkit.questions.kinds import load_question
from seasonkit.questions.kinds.words import Words
from seasonkit.questions.question import Question
from seasonkit.questions.verdicts import without_keys

KIND, VERSION = "answers", 2
MOST_QUESTIONS = 200


@dataclass(frozen=True)
class HandIn:
    """`id` stays the same when she hands the same work in again."""

    id: str
    name: str  # as typed; "" if she chose only an animal
    animal: str
    lesson: str
    made: datetime
    questions: tuple[Question, ...]  # as she was asked them, with no keys
    answers: Answers  # with any to a question that the lesson no longer has
    number: int = 0  # 1 for her first hand-in. Version 1 did not count
    report: NotebookReport | None = None

    @classmethod
    def now(
        cls,
        work_id: str,
        name: str,
        animal: str,
        lesson: str,
        questions: Mapping[str, Question],
        answers: Answers,
        number: int = 0,
    ) -> Self:
        kept = {
            asked: Answer.load(without_keys(noted, answers).dump(), _question)
            for asked, answer in answers.items()
            for noted in [answer.asked_as(questions.get(asked) or Words(asked, asked))]
            if noted.editions()
        }
        asked = tuple(_question(question.dump()) for question in questions.values())
        made = datetime.now(UTC)
        return cls(work_id, tidy_name(name), animal, lesson, made, asked, kept, number)

    @property
    def student(self) -> str:
        """Two who share a device may hand in under one id, so the name counts too."""
        whose = self.lesson, self.id, fold(self.name), self.animal
        return hashlib.sha256(ascii(whose).encode()).hexdigest()[:16]

    @property
    def progress(self) -> tuple[int, int, int, datetime]:
        """Greater in her later file. The clock, which may be wrong, only breaks a tie."""
        answers = self.answers.values()
        typed = sum(1 + one.edits for answer in answers for one in answer.attempts)
        return self.number, sum(answer.tried for answer in answers), typed, self.made

    def may_be_by(self, other: "HandIn") -> bool:
        """The same work and signature, though a name or an animal may have been added to it."""
        pairs = (fold(self.name), fold(other.name)), (self.animal, other.animal)
        agree = [ours == theirs for ours, theirs in pairs if ours and theirs]
        return (self.lesson, self.id) == (other.lesson, other.id) and bool(agree) and all(agree)

    @property
    def shown_name(self) -> str:
        return self.name or _(CLASS_ANIMALS[self.animal])

    @property
    def filename(self) -> str:
        return f"{file_stem(self.lesson, self.shown_name)}.json"

    def to_file(self) -> bytes:
        return json_files.dump(KIND, VERSION, self.dump())

    def dump(self, *, apart: bool = False) -> Json:
        """With `apart`, its report is only named, by its digest."""
        report = self.report and (self.report.digest if apart else self.report.dump())
        asked = [question.brief() for question in self.questions]
        listed = {question.id: question for question in self.questions}
        return {
            **{name: getattr(self, name) for name in ("id", "name", "animal", "lesson", "number")},
            "made": self.made.isoformat(),
            "questions": [{k: v for k, v in one.items() if k != "key"} for one in asked],
            "answers": {q: _dumped(one, listed.get(q)) for q, one in self.answers.items()},
            **({"report": report} if report else {}),
        }

    @classmethod
    def load(cls, saved: Json, apart: Mapping[str, NotebookReport] | None = None) -> Self:
        name = tidy_name(saved["name"])
        animal = saved["animal"] if saved["animal"] in CLASS_ANIMALS else ""
        questions = {one.id: one for one in map(_question, saved["questions"])}
        answers = {asked: Answer.load(one, _question) for asked, one in saved["answers"].items()}
        answers |= {q: answers[q].asked_as(questions[q]) for q in answers.keys() & questions}
        unasked = any(
            not one.question or one.question.id != asked
            for asked, answer in answers.items()
            for one in answer.attempts
        )
        if not (name or animal) or len(questions.keys() | answers) > MOST_QUESTIONS or unasked:
            raise ValueError("These answers are nobody's, or to no question.")
        made = datetime.fromisoformat(saved["made"]).astimezone(UTC)
        if not 2000 < made.year < 3000:
            raise ValueError("This is no date.")
        work_id, lesson = _text(saved["id"]), _text(saved["lesson"])
        if type(number := saved.get("number", 0)) is not int:
            raise ValueError("This is no count.")
        report = None
        if held := saved.get("report"):
            report = NotebookReport.load(held) if apart is None else apart.get(held)
        listed = tuple(questions.values())
        return cls(work_id, name, animal, lesson, made, listed, answers, number, report)


def file_stem(*words: str) -> str:
    """A name that any computer will take for a file."""
    return "-".join(re.findall(r"[^\W_]+", " ".join(word[:50] for word in words))) or KIND


def _dumped(answer: Answer, listed: Question | None) -> Json:
    """An attempt need not repeat the question that its file lists."""
    attempts = (replace(a, question=None) if a.question == listed else a for a in answer.attempts)
    return replace(answer, attempts=tuple(attempts)).dump(brief=True)


def _question(saved: Json) -> Question:
    """Only what it takes to show an answer, each part checked. Never a key."""
    return load_question(load_question(saved | {"beside": [], "key": {}}).brief())


def _text(saved: Any) -> str:
    if not isinstance(saved, str):
        raise TypeError("This is not text.")
    return whole_text(saved)
