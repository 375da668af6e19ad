"""The files that a teacher has opened, with her remarks on them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from seasonkit.i18n import _, language
from seasonkit.i18n.players import tidy_name
from seasonkit.matches import files
from seasonkit.matches.files import Json
from seasonkit.produce.spelling import fold
from seasonkit.questions.lesson import Lesson
from seasonkit.questions.marking.hand_in import MOST_QUESTIONS, HandIn
from seasonkit.questions.marking.markbook import Markbook, Remark, Submission
from seasonkit.questions.question import Answer, Question, writable

KIND, VERSION = "marking", 1
MOST_PAPERS = 500
NEW, NEWER, SAME, OLDER, NO_ROOM = "new", "newer", "same", "older", "no room"


@dataclass(frozen=True)
class Paper:
    """One student's file, and what the teacher has written on it."""

    work: HandIn
    source: str  # the file's name
    label: str = ""  # her own name for the student
    remarks: Mapping[str, Remark] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return tidy_name(self.label) or self.work.shown_name

    def dump(self) -> Json:
        remarks = {question: remark.dump() for question, remark in self.remarks.items()}
        written = {"source": self.source, "label": self.label, "remarks": remarks}
        return {"work": self.work.dump()} | written

    @classmethod
    def load(cls, saved: Json) -> Self:
        remarks = {writable(q, 300): Remark(**remark) for q, remark in saved["remarks"].items()}
        source, label = writable(saved["source"], 200), tidy_name(saved["label"])
        return cls(HandIn.load(saved["work"]), source, label, remarks)


class Pile:
    def __init__(self, papers: Iterable[Paper] = ()) -> None:
        self.papers = {paper.work.student: paper for paper in papers}
        self._marked: tuple[object, Markbook] | None = None

    def add(self, paper: Paper) -> str:
        """A student's later file replaces her earlier one. Remarks already here are never lost."""
        student, old = paper.work.student, self.papers.get(paper.work.student)
        if old is None:
            if len(self.papers) >= MOST_PAPERS:
                return NO_ROOM
            self.papers[student] = paper
            return NEW
        latest = paper if paper.work.made > old.work.made else old
        remarks = {**paper.remarks, **old.remarks}
        self.papers[student] = replace(latest, label=old.label or paper.label, remarks=remarks)
        return NEWER if latest is paper else OLDER if paper.work.made < old.work.made else SAME

    def write(self, student: str, question_id: str, remark: Remark) -> None:
        remarks = {**self.papers[student].remarks, question_id: remark}
        kept = {question: remark for question, remark in remarks.items() if remark}
        self.papers[student] = replace(self.papers[student], remarks=kept)

    def rename(self, student: str, label: str) -> None:
        tidy_name(label)  # refuses a long one; a space that was just typed must stay
        self.papers[student] = replace(self.papers[student], label=writable(label, 100))

    def lessons(self) -> Counter[str]:
        return Counter(paper.work.lesson for paper in self.papers.values())

    def book(self, lesson_id: str, lesson: Lesson | None) -> Markbook:
        """Marked with the teacher's own copy of the lesson, if she has one."""
        papers = [paper for paper in self.papers.values() if paper.work.lesson == lesson_id]
        made_from = lesson_id, lesson, language(), [(p.work, p.name) for p in papers]
        if not self._marked or self._marked[0] != made_from:
            self._marked = made_from, _book(lesson_id, lesson, papers)
        return replace(self._marked[1], remarks={p.work.student: p.remarks for p in papers})

    def to_file(self) -> bytes:
        return files.dump(KIND, VERSION, {"papers": [p.dump() for p in self.papers.values()]})


def in_order(name: str) -> list[str]:
    """So that student 2 comes before student 10."""
    return [part.zfill(40) if part.isdigit() else part for part in re.split(r"(\d+)", fold(name))]


def _book(lesson_id: str, lesson: Lesson | None, papers: list[Paper]) -> Markbook:
    questions = {question.id: question for question in lesson.questions} if lesson else {}
    submissions, named = [], Counter[str]()
    for paper in sorted(papers, key=lambda paper: in_order(paper.name)):
        work, answers = paper.work, dict[str, Answer]()
        for asked in work.questions:
            if asked.id in work.answers or not lesson:
                column = _column_for(asked, questions)
                answers |= {column: work.answers[asked.id]} if asked.id in work.answers else {}
        named[fold(paper.name)] += 1
        name = paper.name + (f" ({count})" if (count := named[fold(paper.name)]) > 1 else "")
        when = f"{work.made.astimezone():%Y-%m-%d %H:%M}"
        note = _("Handed in {when}, as {file}").format(when=when, file=paper.source)
        submissions.append(Submission(work.student, name, work.animal, answers, note))
    columns = tuple(questions.values())[:MOST_QUESTIONS]
    if not lesson:
        return Markbook(lesson_id, lesson_id, columns, (*submissions,), {})
    strays = frozenset(questions) - {question.id for question in lesson.questions}
    return Markbook(lesson_id, lesson.title, columns, (*submissions,), {}, strays)


def _column_for(asked: Question, questions: dict[str, Question]) -> str:
    """A question that the lesson lacks, or now asks in another form, gets a column with no key."""
    if questions.setdefault(asked.id, asked).form == asked.form:
        return asked.id
    other = f"{asked.id} ({asked.form})"
    return questions.setdefault(other, replace(asked, id=other)).id
