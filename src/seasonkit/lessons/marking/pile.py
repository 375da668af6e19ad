"""The files that a teacher has opened, with her remarks on them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import NamedTuple, Self

from seasonkit.core import json_files
from seasonkit.core.i18n import _, language
from seasonkit.core.i18n.players import tidy_name
from seasonkit.core.progress import counted
from seasonkit.core.spelling import fold
from seasonkit.core.types import Json
from seasonkit.lessons.lesson import Lesson
from seasonkit.lessons.marking.hand_in import HandIn
from seasonkit.lessons.marking.markbook import Markbook, Remark, Submission
from seasonkit.lessons.marking.report.contents import NotebookReport
from seasonkit.questions.answer import Answer, Answers
from seasonkit.questions.entries import writable

KIND, VERSION = "marking", 2
MOST_PAPERS = 500  # files, earlier ones included
NEW, NEWER, SAME, OLDER, NO_ROOM = "new", "newer", "same", "older", "no room"
Reports = Mapping[str, NotebookReport]  # by digest


class File(NamedTuple):
    work: HandIn
    source: str  # its name

    @property
    def receipt(self) -> str:
        when = f"{self.work.made.astimezone():%Y-%m-%d %H:%M}"
        return _("Handed in {when}, as {file}").format(when=when, file=self.source)

    def dump(self, *, apart: bool) -> Json:
        return {"work": self.work.dump(apart=apart), "source": self.source}

    @classmethod
    def load(cls, saved: Json, apart: Reports | None) -> "File":
        return cls(HandIn.load(saved["work"], apart), writable(saved["source"], 200))


@dataclass(frozen=True)
class Paper:
    """One student's latest file, her earlier ones, and what the teacher has written on them."""

    work: HandIn
    source: str  # the file's name
    label: str = ""  # her own name for the student
    remarks: Mapping[str, Remark] = field(default_factory=dict)
    earlier: tuple[File, ...] = ()  # oldest first

    @property
    def name(self) -> str:
        return (self.label and tidy_name(self.label)) or self.work.shown_name

    @property
    def files(self) -> tuple[File, ...]:
        return *self.earlier, File(self.work, self.source)

    def answers(self) -> Answers:
        """Her latest, with whatever only an earlier file has."""
        found: dict[str, Answer] = {}
        for file in reversed(self.files):
            for asked, answer in file.work.answers.items():
                found[asked] = found.get(asked, Answer()).merged(answer)
        return found

    @cached_property
    def reports(self) -> Reports:
        """Newest first."""
        found = (file.work.report for file in reversed(self.files))
        return {report.digest: report for report in found if report}

    @cached_property
    def kept(self) -> tuple[Json]:
        """A tuple, which is stored only when it is a new one. Its reports are stored apart."""
        return (self.dump(apart=True),)

    def dump(self, *, apart: bool = False) -> Json:
        remarks = {question: remark.dump() for question, remark in self.remarks.items()}
        *earlier, latest = (file.dump(apart=apart) for file in self.files)
        return latest | {"label": self.label, "remarks": remarks, "earlier": earlier}

    @classmethod
    def load(cls, saved: Json, apart: Reports | None = None) -> Self:
        remarks = {writable(q, 300): Remark(**remark) for q, remark in saved["remarks"].items()}
        earlier = tuple(File.load(file, apart) for file in saved.get("earlier", ()))
        return cls(*File.load(saved, apart), tidy_name(saved["label"]), remarks, earlier)


class Pile:
    """A remark or a name, which is typed a key at a time, never has the pile marked again."""

    def __init__(self, papers: Iterable[Paper] = ()) -> None:
        self.papers: dict[str, Paper] = {}  # by an id for the student
        self._books: dict[str, Markbook] = {}  # by lesson
        self._marked_with: dict[str, tuple[Lesson | None, str]] = {}  # and in which language
        self._names: dict[str, str] = {}  # each student's in her book, with no number after it
        for paper in papers:
            self.papers[self._unused_id(paper)] = paper
        self._lessons = Counter(paper.work.lesson for paper in self.papers.values())

    def add(self, paper: Paper) -> str:
        """A student's files go together, and the latest counts. Remarks already here stand."""
        student = self._whose(paper)
        old = self.papers.get(student)
        held = old.files if old else ()
        new = [file for file in paper.files if all(file.work != one.work for one in held)]
        count = len(self.papers) + sum(len(one.earlier) for one in self.papers.values())
        if new and len(new) + count > MOST_PAPERS:
            return NO_ROOM
        self._books.pop(paper.work.lesson, None)
        if old is None:
            self._lessons[paper.work.lesson] += 1
            self.papers[student] = paper
            return NEW
        *earlier, latest = sorted((*new, *held), key=lambda file: file.work.progress)
        remarks = {**paper.remarks, **old.remarks}
        self.papers[student] = Paper(*latest, old.label or paper.label, remarks, (*earlier,))
        return NEWER if latest.work != old.work else OLDER if new else SAME

    def _whose(self, paper: Paper) -> str:
        """Two rows that were marked differently stay two, unless they are signed just alike."""
        work, likely = paper.work, []
        for student, old in self.papers.items():
            if old.work.id != work.id:
                continue
            if any(file.work.student == work.student for file in old.files):
                return student
            agree = all(old.remarks.get(asked, one) == one for asked, one in paper.remarks.items())
            if agree and all(file.work.may_be_by(work) for file in old.files):
                likely.append(student)
        return likely[0] if likely else self._unused_id(paper)

    def _unused_id(self, paper: Paper) -> str:
        student = paper.files[0].work.student
        while student in self.papers:
            student += "+"
        return student

    def remove(self, student: str) -> Paper:
        paper = self.papers.pop(student)
        self._books.pop(paper.work.lesson, None)
        self._lessons -= Counter([paper.work.lesson])
        return paper

    def write(self, student: str, question_id: str, remark: Remark) -> None:
        remarks = {**self.papers[student].remarks, question_id: remark}
        kept = {question: remark for question, remark in remarks.items() if remark}
        self.papers[student] = paper = replace(self.papers[student], remarks=kept)
        book = self._books.pop(paper.work.lesson, None)
        if book and (remark or question_id not in book.strays):  # or its column may go with it
            self._books[book.lesson] = replace(book, remarks={**book.remarks, student: kept})

    def rename(self, student: str, label: str) -> None:
        tidy_name(label)  # refuses a long one; a space that was just typed must stay
        self.papers[student] = paper = replace(self.papers[student], label=writable(label, 100))
        book = self._books.pop(paper.work.lesson, None)
        if book and self._marked_with[book.lesson][1] == language():
            self._names[student] = paper.name
            self._books[book.lesson] = replace(book, submissions=self._listed(book.submissions))

    def lessons(self) -> Counter[str]:
        return self._lessons.copy()

    def book(self, lesson_id: str, lesson: Lesson | None) -> Markbook:
        """Marked with the teacher's own copy of the lesson, if she has one."""
        if lesson_id not in self._books or self._marked_with[lesson_id] != (lesson, language()):
            self._marked_with[lesson_id] = lesson, language()
            self._books[lesson_id] = self._marked(lesson or Lesson(lesson_id, lesson_id))
        return self._books[lesson_id]

    def _marked(self, lesson: Lesson) -> Markbook:
        papers = {who: one for who, one in self.papers.items() if one.work.lesson == lesson.id}
        self._names |= {student: paper.name for student, paper in papers.items()}
        submissions = self._listed(_submission(*pair) for pair in papers.items())
        remarks = {student: paper.remarks for student, paper in papers.items()}
        asked = (q for one in papers.values() for file in one.files for q in file.work.questions)
        return Markbook.of(lesson, submissions, remarks, asked)

    def _listed(self, submissions: Iterable[Submission]) -> tuple[Submission, ...]:
        """By name. Of two with one name, the second to arrive has a number after it."""
        given = {one.student: one for one in submissions}
        rows = [(in_order(self._names[who]), who) for who in self.papers if who in given]
        listed, before, count = [], None, 0
        for place, student in sorted(rows, key=itemgetter(0)):
            before, count = place, count + 1 if place == before else 1
            name, one = self._names[student], given[student]
            name = f"{name} ({count})" if count > 1 else name
            listed.append(one if one.name == name else replace(one, name=name))
        return tuple(listed)

    def to_file(self) -> bytes:
        return marking_file(list(self.papers.values()))


def marking_file(papers: list[Paper]) -> bytes:
    return json_files.dump(KIND, VERSION, {"papers": [paper.dump() for paper in counted(papers)]})


@lru_cache(maxsize=2 * MOST_PAPERS)
def in_order(name: str) -> tuple[str, ...]:
    """So that student 2 comes before student 10."""
    parts = re.split(r"(\d+)", folded := fold(name))
    return *(part.zfill(40) if part.isdigit() else part for part in parts), "", folded


def _submission(student: str, paper: Paper) -> Submission:
    note, report = paper.files[-1].receipt, next(iter(paper.reports.values()), None)
    return Submission(student, paper.name, paper.work.animal, paper.answers(), note, report)
