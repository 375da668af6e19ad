"""Students by questions. The grid, the exports and the DataFrames are all made from this."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import N_, _
from seasonkit.core.types import Json
from seasonkit.lessons.lesson import Lesson
from seasonkit.lessons.marking.hand_in import MOST_QUESTIONS
from seasonkit.lessons.marking.report.contents import NotebookReport
from seasonkit.lessons.marking.rubric import RUBRIC, Criterion, criteria
from seasonkit.questions.answer import Answer, Answers, Attempt
from seasonkit.questions.entries import Entry, writable
from seasonkit.questions.kinds.code import Code
from seasonkit.questions.kinds.tournament import TournamentEntry
from seasonkit.questions.marks import BLANK, OPEN, RIGHT, UNCLEAR, WRONG
from seasonkit.questions.question import OTHER_DATA, Question
from seasonkit.questions.spread import Response, Spread
from seasonkit.questions.verdicts import as_recorded, judged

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
    about: str = ""  # the `fingerprint` of the entry that she was reading, or the report's digest

    def __post_init__(self) -> None:
        if not (isinstance(self.comment, str) and isinstance(self.about, str)):
            raise Refusal(_("A comment is text."))
        if self.level is not None and not (type(self.level) is int and self.level in LEVELS):
            raise Refusal(_("A level is 1, 2, 3 or 4."))
        object.__setattr__(self, "comment", writable(self.comment, len(self.comment)))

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
    report: NotebookReport | None = None
    # A live grid is drawn often, so each square is kept, with the column that it is for.
    _squares: dict[str, tuple[Question, Answer, str]] = field(default_factory=dict, compare=False)

    def read(self, column: Question, name: str) -> tuple[Answer, str]:
        """Her answer and its verdict, in a column for the question of this name."""
        kept = self._squares.get(column.id)
        if not kept or (kept[0] is not column and kept[0] != column):
            answer = self.answers.get(name, Answer()).to(column)
            kept = column, answer, self.verdict(answer.latest, column, name)
            self._squares[column.id] = kept
        return kept[1:]

    def verdict(self, attempt: Attempt, column: Question, name: str) -> str:
        """By the lesson's key as it is now; or for a question that it lacks, as recorded."""
        if name == column.id or (column.is_code and column.key):
            return judged(attempt, column, self.answers).verdict
        return as_recorded(attempt, column, self.answers)


class Marked(NamedTuple):
    """One square of the grid."""

    submission: Submission
    question: Question
    answer: Answer
    verdict: str
    remark: Remark
    name: str  # the question's, in the lesson. A stray's column has another id

    @property
    def is_stray(self) -> bool:
        return self.name != self.question.id

    @property
    def is_empty(self) -> bool:
        return not (self.remark or any(one.entry for one in self.answer.attempts))

    @property
    def told(self) -> str:
        """The verdict by the key that she had, which may since have been mended."""
        return as_recorded(self.answer.latest, self.question, self.submission.answers)

    @property
    def words(self) -> str:
        return self.question.in_words(self.answer.entry)

    @property
    def value(self) -> Any:
        others = self.answer.latest.among(self.submission.answers)
        return None if self.verdict == BLANK else self.question.value(self.answer.entry, others)

    @property
    def has_changed(self) -> bool:
        """Since the teacher's remark."""
        return bool(self.remark) and self.remark.about != fingerprint(self.answer.entry)

    @property
    def is_to_read(self) -> bool:
        written = self.question.is_prose and self.verdict in (OPEN, UNCLEAR)
        return self.has_changed or (written and not self.remark)

    def findings(self, *, with_key: bool) -> list[str]:
        """For the exports: a strategy's chance, or the first few details that are not right."""
        if isinstance(self.question, TournamentEntry):
            return [*filter(None, [self.question.mark(self.answer.entry).hint])]
        details = self.question.details(self.answer.entry, with_key=with_key)
        return [one.words for one in details if one.verdict in (WRONG, UNCLEAR)][:3]

    def earlier_tries(self) -> list[tuple[str, str]]:
        """The words and the verdict of each try, and of each draft that was not carried on with."""
        worded = [(one, self.question.in_words(one.entry)) for one in self.answer.attempts]
        return [
            (words, self.submission.verdict(one, self.question, self.name))
            for (one, words), (_next, following) in pairwise(worded)
            if one.sent or not following.startswith(words)
        ]


@dataclass(frozen=True)
class Markbook:
    """A stray is a question that was answered, but is not in the lesson as it now stands.

    It has been edited, renamed or removed; or a student's own data made it. It has its own column.
    """

    lesson: str
    title: str
    questions: tuple[Question, ...]  # the columns: the lesson's, and then the strays
    submissions: tuple[Submission, ...]
    remarks: Mapping[str, Mapping[str, Remark]]  # by student, then by `filed_under`
    strays: Mapping[str, str] = field(default_factory=dict)  # each one's name, by its column's id
    rubric: tuple[Criterion, ...] = ()  # none, if there are no reports
    shows_keys: bool = True
    # What is worked out from the whole class. These outlast a new remark, which changes neither.
    _counts: dict[str, Counter[str]] = field(default_factory=dict, compare=False)
    _spreads: dict[str, list[Spread]] = field(default_factory=dict, compare=False)

    @classmethod
    def of(
        cls,
        lesson: Lesson,
        submissions: Iterable[Submission],
        remarks: Mapping[str, Mapping[str, Remark]],
        once_asked: Iterable[Question],
    ) -> "Markbook":
        """Of those `once_asked`, one that nobody answered is a stray only if it has a remark."""
        students, remarked = tuple(submissions), {key for own in remarks.values() for key in own}
        answered = (q for one in students for a in one.answers.values() for q in a.editions())
        noted = (q for q in once_asked if not remarked.isdisjoint((q.id, _full_id(q))))
        found = {_full_id(question): question for question in (*answered, *noted)}
        for question in lesson.questions:
            found.pop(_full_id(question), None)
        keys = {question.id: question.key for question in lesson.questions}
        strays = [
            replace(one.lent(keys.get(one.id)) if isinstance(one, Code) else one, id=full)
            for full, one in found.items()
        ][:MOST_QUESTIONS]
        names = {one.id: found[one.id].id for one in strays}
        is_used = any(one.report for one in students) or any(k.startswith(RUBRIC) for k in remarked)
        rubric = criteria(lesson.rubric, remarked) if is_used else ()
        columns = (*lesson.questions, *strays)
        return cls(lesson.id, lesson.title, columns, students, remarks, names, rubric)

    def question(self, question_id: str) -> Question | None:
        return next((one for one in self.questions if one.id == question_id), None)

    def submission(self, student: str) -> Submission | None:
        return next((one for one in self.submissions if one.student == student), None)

    def number(self, question: Question) -> int:
        return [one.id for one in self.questions].index(question.id) + 1

    def key(self, question: Question) -> str:
        return question.key_in_words(self.questions) if self.shows_keys else ""

    def aside(self, question: Question) -> str:
        """Why a stray is here."""
        if question.id not in self.strays or len(self.strays) == len(self.questions):
            return ""
        own_data = self.strays[question.id].endswith(OTHER_DATA)
        return _("With other data") if own_data else _("Another version")

    def heading(self, question: Question) -> str:
        aside = self.aside(question)
        return f"({aside}) " * bool(aside) + plain_prompt(question)

    def filed_under(self, submission: Submission, question: Question | None) -> str:
        """A remark goes with one edition of a question. Version 1 filed it by the name alone."""
        if question is None:
            return WHOLE
        name = self.strays.get(question.id, question.id)
        if name in self.remarks.get(submission.student, ()):
            first = submission.answers.get(name, Answer()).attempts[:1]
            if first[0].is_to(question) if first else question == (self.question(name) or question):
                return name
        return question.id if question.id in self.strays else _full_id(question)

    def remark(self, student: str, question_id: str = WHOLE) -> Remark:
        """On an answer, on a criterion of the rubric, or on the whole lesson."""
        if not (own := self.remarks.get(student)):
            return Remark()
        if question := self.question(question_id):
            submission = self.submission(student)
            return self.marked(submission, question).remark if submission else Remark()
        return own.get(question_id, Remark())

    def levels(self, submission: Submission) -> list[int | None]:
        """Her report's, for each criterion."""
        own = self.remarks.get(submission.student, {})
        return [own[one.id].level if one.id in own else None for one in self.rubric]

    def report_has_changed(self, submission: Submission) -> bool:
        """Since the teacher last gave it a level."""
        own = self.remarks.get(submission.student, {})
        read = {own[one.id].about for one in self.rubric if one.id in own}
        return bool(read and submission.report and submission.report.digest not in read)

    def marked(self, submission: Submission, question: Question) -> Marked:
        name, own = self.strays.get(question.id, question.id), self.remarks.get(submission.student)
        remark = (own and own.get(self.filed_under(submission, question))) or Remark()
        return Marked(submission, question, *submission.read(question, name), remark, name)

    def row(self, submission: Submission) -> list[Marked]:
        return [self.marked(submission, question) for question in self.questions]

    def column(self, question: Question, among: Iterable[Submission] | None = None) -> list[Marked]:
        """A stray's has only those who were asked it."""
        students = self.submissions if among is None else among
        squares = (self.marked(submission, question) for submission in students)
        return [one for one in squares if not (one.is_stray and one.is_empty)]

    def counts(self, question: Question) -> Counter[str]:
        """Of each verdict in its column."""
        if question.id not in self._counts:
            self._counts[question.id] = Counter(one.verdict for one in self.column(question))
        return self._counts[question.id]

    def spreads(self, question: Question) -> list[Spread]:
        """How the class answered. There are none for words and code, or before anyone has."""
        if question.id not in self._spreads:
            left_out = (BLANK,) if question.charts_unfinished else (BLANK, UNCLEAR)
            counted = (one for one in self.column(question) if one.verdict not in left_out)
            responses = [Response(one.answer.entry, one.value) for one in counted]
            self._spreads[question.id] = question.spreads(responses) if responses else []
        return self._spreads[question.id]

    def squares(self, submission: Submission) -> list[Marked]:
        """Her row, without what she was not asked."""
        row = self.row(submission)
        strays = [one for one in row if one.is_stray and not one.is_empty]
        asked = (one for one in row if not one.is_stray)
        return [
            *(one for one in asked if not one.is_empty or _counted(one, strays) is one),
            *strays,
        ]

    def score(self, submission: Submission) -> tuple[int, int]:
        """How many are right, of those that can be."""
        row = self.row(submission)
        strays = [one for one in row if one.is_stray]
        own = (one for one in row if not one.is_stray and is_marked(one.question))
        verdicts = [_counted(one, strays).verdict for one in own]
        return verdicts.count(RIGHT), len(verdicts) - verdicts.count(OPEN)

    def revised(self, student: str, question_id: str, **changes: Any) -> tuple[str, Remark]:
        """Where her remark is filed, and it with a new comment or level, as the answer stands."""
        submission, question = self.submission(student), self.question(question_id)
        if submission and any(one.id == question_id for one in self.rubric):
            read = submission.report.digest if submission.report else ""
            return question_id, replace(self.remark(student, question_id), about=read, **changes)
        if not submission or not (question or question_id == WHOLE):
            raise Refusal(_("That answer is no longer here."))
        about = fingerprint(self.marked(submission, question).answer.entry if question else {})
        remark = replace(self.remark(student, question_id), about=about, **changes)
        return self.filed_under(submission, question), remark

    def records(self, submission: Submission) -> list[Json]:
        """A row of `COLUMNS` for each question and criterion, and any remark on the lesson."""
        shared = {"student": submission.name, "lesson": self.lesson}
        rows = [
            shared
            | {"number": self.number(question), "question": square.name, "kind": question.kind}
            | {"prompt": plain_prompt(question), "answer": square.words}
            | {"value": square.value, "verdict": square.verdict, "tries": square.answer.tried}
            | {"level": square.remark.level, "comment": square.remark.comment}
            for square in self.squares(submission)
            for question in [square.question]
        ]
        for criterion, level in zip(self.rubric, self.levels(submission), strict=True):
            named = {"question": criterion.id.removeprefix(RUBRIC), "prompt": criterion.name}
            rows.append(shared | named | {"kind": "criterion", "level": level})
        if whole := self.remark(submission.student):
            rows.append(shared | {"kind": "lesson", "level": whole.level, "comment": whole.comment})
        return rows


class Exhibit(NamedTuple):
    """With no entries, it is the question's chart. They are by student only so that hers can go."""

    question: str
    entries: dict[str, Entry]


def verdict_in_words(square: Marked) -> str:
    words = _(VERDICT_NAMES[square.verdict])
    question, entry = square.question, square.answer.entry
    unchecked = question.is_as_recorded(entry) if question.is_code else square.is_stray
    recorded = unchecked and square.verdict not in (BLANK, OPEN)
    return _("{verdict}, as recorded").format(verdict=words) if recorded else words


def is_marked(question: Question) -> bool:
    return bool(question.key) or question.is_code


def plain_prompt(question: Question) -> str:
    """Without Markdown's marks for bold and code."""
    return re.sub(r"(\*\*|`)(.+?)\1", r"\2", question.prompt)


def fingerprint(entry: Entry) -> str:
    return hashlib.sha256(json.dumps(entry, sort_keys=True).encode()).hexdigest()[:12]


def _full_id(question: Question) -> str:
    return f"{question.id} ({question.edition})"


def _counted(square: Marked, strays: list[Marked]) -> Marked:
    """Her answer to one of the lesson's questions, or else to the last stray in its place."""
    asked = square.question
    in_its_place = (
        one
        for one in reversed(strays)
        if one.name.removesuffix(OTHER_DATA) == asked.id or one.question.edition == asked.edition
        if one.verdict != BLANK and one.question.is_code == asked.is_code
    )
    return next(in_its_place, square) if square.verdict == BLANK else square
