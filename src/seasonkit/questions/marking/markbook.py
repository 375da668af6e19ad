"""Students by questions. The grid, the exports and the DataFrames are all made from this."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from seasonkit.i18n import N_, _
from seasonkit.matches.files import Json
from seasonkit.questions.marks import BLANK, OPEN, RIGHT, UNCLEAR, WRONG, mark
from seasonkit.questions.question import (
    CODE,
    LONGEST_WORDS,
    Answer,
    Answers,
    Entry,
    Question,
    writable,
)
from seasonkit.questions.values import value
from seasonkit.questions.wording import entry_in_words, key_in_words

WHOLE = ""  # in a question's place, for a remark on the whole lesson
LEVELS = {1: N_("limited"), 2: N_("some"), 3: N_("considerable"), 4: N_("thorough")}
VERDICT_NAMES = {
    RIGHT: N_("Right"),
    WRONG: N_("Not yet right"),
    OPEN: N_("Answered"),
    UNCLEAR: N_("Unfinished or unclear"),
    BLANK: N_("No answer"),
}
COLUMNS = (
    *("student", "lesson", "number", "question", "kind", "prompt", "answer", "value"),
    *("verdict", "tries", "level", "comment"),
)


@dataclass(frozen=True)
class Remark:
    comment: str = ""
    level: int | None = None
    about: str = ""  # the `fingerprint` of the entry that she was reading

    def __post_init__(self) -> None:
        if not (isinstance(self.comment, str) and isinstance(self.about, str)):
            raise ValueError(_("A comment is text."))
        if self.level is not None and not (type(self.level) is int and self.level in LEVELS):
            raise ValueError(_("A level is 1, 2, 3 or 4."))
        object.__setattr__(self, "comment", writable(self.comment, LONGEST_WORDS))

    def __bool__(self) -> bool:
        return bool(self.comment or self.level)

    def dump(self) -> Json:
        return asdict(self)


@dataclass(frozen=True)
class Submission:
    student: str  # an id
    name: str
    animal: str
    answers: Answers
    note: str = ""  # where it came from, or where she has got to
    # A live grid is drawn often, so each verdict is kept, with the question that it is for.
    _verdicts: dict[str, tuple[Question, str]] = field(default_factory=dict, compare=False)

    def verdict(self, question: Question) -> str:
        marked, verdict = self._verdicts.get(question.id, (None, BLANK))
        if marked is not question:
            entry = self.answers.get(question.id, Answer()).entry
            verdict = mark(question, entry, self.answers).verdict
            self._verdicts[question.id] = question, verdict
        return verdict


class Marked(NamedTuple):
    """One square of the grid."""

    submission: Submission
    question: Question
    answer: Answer
    verdict: str
    remark: Remark

    @property
    def words(self) -> str:
        return entry_in_words(self.question, self.answer.entry)

    @property
    def has_changed(self) -> bool:
        """Since the teacher's remark."""
        return bool(self.remark) and self.remark.about != fingerprint(self.answer.entry)

    @property
    def is_to_read(self) -> bool:
        written = self.question.kind == "words" and self.verdict in (OPEN, UNCLEAR)
        return self.has_changed or (written and not self.remark)

    def earlier_tries(self) -> list[tuple[str, str]]:
        """The words and the verdict of each kept try, up to the answer as it stands."""
        tries = self.answer.tries[:-1] if self.answer.is_sent else self.answer.tries
        question, others = self.question, self.submission.answers
        return [(entry_in_words(question, e), mark(question, e, others).verdict) for e in tries]


@dataclass(frozen=True)
class Markbook:
    lesson: str
    title: str
    questions: tuple[Question, ...]
    submissions: tuple[Submission, ...]
    remarks: Mapping[str, Mapping[str, Remark]]  # by student, then by question
    strays: frozenset[str] = frozenset()  # questions that only a student's file has
    shows_keys: bool = True

    def question(self, question_id: str) -> Question | None:
        return next((one for one in self.questions if one.id == question_id), None)

    def submission(self, student: str) -> Submission | None:
        return next((one for one in self.submissions if one.student == student), None)

    def number(self, question: Question) -> int:
        return [one.id for one in self.questions].index(question.id) + 1

    def key(self, question: Question) -> str:
        return key_in_words(question, self.questions) if self.shows_keys else ""

    def remark(self, student: str, question_id: str = WHOLE) -> Remark:
        return self.remarks.get(student, {}).get(question_id, Remark())

    def marked(self, submission: Submission, question: Question) -> Marked:
        answer = submission.answers.get(question.id, Answer())
        remark = self.remark(submission.student, question.id)
        return Marked(submission, question, answer, submission.verdict(question), remark)

    def row(self, submission: Submission) -> list[Marked]:
        return [self.marked(submission, question) for question in self.questions]

    def column(self, question: Question) -> list[Marked]:
        return [self.marked(submission, question) for submission in self.submissions]

    def score(self, submission: Submission) -> tuple[int, int]:
        """How many are right, of those that can be."""
        counted = (one for one in self.questions if is_marked(one) and one.id not in self.strays)
        verdicts = Counter(map(submission.verdict, counted))
        return verdicts[RIGHT], verdicts.total()

    def revised(self, student: str, question_id: str, **changes: Any) -> Remark:
        """Her remark with a new comment or level, about the answer as it now stands."""
        submission = self.submission(student)
        if not submission or not (question_id == WHOLE or self.question(question_id)):
            raise ValueError(_("That answer is no longer here."))
        about = fingerprint(submission.answers.get(question_id, Answer()).entry)
        return replace(self.remark(student, question_id), about=about, **changes)

    def records(self, submission: Submission) -> list[Json]:
        """A row of `COLUMNS` for each question, and one more for any remark on the whole lesson."""
        shared = {"student": submission.name, "lesson": self.lesson}
        rows = [
            shared
            | {"number": number, "question": question.id, "kind": question.kind}
            | {"prompt": plain_prompt(question), "answer": square.words}
            | {"value": _value(square), "verdict": square.verdict, "tries": square.answer.tried}
            | {"level": square.remark.level, "comment": square.remark.comment}
            for number, question in enumerate(self.questions, 1)
            for square in [self.marked(submission, question)]
        ]
        if whole := self.remark(submission.student):
            rows.append(shared | {"kind": "lesson", "level": whole.level, "comment": whole.comment})
        return rows


class Exhibit(NamedTuple):
    """With no entries, it is the question's chart. They are by student only so that hers can go."""

    question: str
    entries: dict[str, Entry]


def verdict_in_words(square: Marked) -> str:
    words = _(VERDICT_NAMES[square.verdict])
    recorded = square.question.kind == CODE and square.answer.entry
    return _("{verdict}, as recorded").format(verdict=words) if recorded else words


def is_marked(question: Question) -> bool:
    return question.has_key or question.kind == CODE


def plain_prompt(question: Question) -> str:
    """Without Markdown's marks for bold and code."""
    return re.sub(r"(\*\*|`)(.+?)\1", r"\2", question.prompt)


def fingerprint(entry: Entry) -> str:
    return hashlib.sha256(json.dumps(entry, sort_keys=True).encode()).hexdigest()[:12]


def _value(square: Marked) -> Any:
    if square.verdict == BLANK:
        return None
    return value(square.question, square.answer.entry, square.submission.answers)
