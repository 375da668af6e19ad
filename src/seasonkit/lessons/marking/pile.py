"""The files that a teacher has opened, with her remarks on them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from seasonkit.core import json_files
from seasonkit.core.i18n import _, language
from seasonkit.core.i18n.players import tidy_name
from seasonkit.core.spelling import fold
from seasonkit.core.types import Json
from seasonkit.lessons.lesson import Lesson
from seasonkit.lessons.marking.hand_in import HandIn
from seasonkit.lessons.marking.markbook import Markbook, Remark, Submission
from seasonkit.questions.answer import Answer, Answers
from seasonkit.questions.entries import writable

KIND, VERSION = "marking", 2
MOST_PAPERS = 500  # files, earlier ones included
NEW, NEWER, SAME, OLDER, NO_ROOM = "new", "newer", "same", "older", "no room"


class File(NamedTuple):
    work: HandIn
    source: str  # its name

    @property
    def receipt(self) -> str:
        when = f"{self.work.made.astimezone():%Y-%m-%d %H:%M}"
        return _("Handed in {when}, as {file}").format(when=when, file=self.source)

    def dump(self) -> Json:
        return {"work": self.work.dump(), "source": self.source}

    @classmethod
    def load(cls, saved: Json) -> "File":
        return cls(HandIn.load(saved["work"]), writable(saved["source"], 200))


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
        return tidy_name(self.label) or self.work.shown_name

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

    def dump(self) -> Json:
        remarks = {question: remark.dump() for question, remark in self.remarks.items()}
        *earlier, latest = (file.dump() for file in self.files)
        return latest | {"label": self.label, "remarks": remarks, "earlier": earlier}

    @classmethod
    def load(cls, saved: Json) -> Self:
        remarks = {writable(q, 300): Remark(**remark) for q, remark in saved["remarks"].items()}
        earlier = tuple(map(File.load, saved.get("earlier", ())))
        return cls(*File.load(saved), tidy_name(saved["label"]), remarks, earlier)


class Pile:
    def __init__(self, papers: Iterable[Paper] = ()) -> None:
        self.papers: dict[str, Paper] = {}  # by an id for the student
        self._marked: tuple[object, Markbook] | None = None
        for paper in papers:
            self.papers[self._unused_id(paper)] = paper

    def add(self, paper: Paper) -> str:
        """A student's files go together, and the latest counts. Remarks already here stand."""
        student = self._whose(paper)
        old = self.papers.get(student)
        held = old.files if old else ()
        new = [file for file in paper.files if all(file.work != one.work for one in held)]
        if new and len(new) + sum(len(one.files) for one in self.papers.values()) > MOST_PAPERS:
            return NO_ROOM
        if old is None:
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
        papers = {who: one for who, one in self.papers.items() if one.work.lesson == lesson_id}
        made_from = (
            lesson_id,
            lesson,
            language(),
            [(w, p.files, p.name, *p.remarks) for w, p in papers.items()],
        )
        if not self._marked or self._marked[0] != made_from:
            self._marked = made_from, _book(lesson or Lesson(lesson_id, lesson_id), papers)
        remarks = {student: paper.remarks for student, paper in papers.items()}
        return replace(self._marked[1], remarks=remarks)

    def to_file(self) -> bytes:
        return json_files.dump(KIND, VERSION, {"papers": [p.dump() for p in self.papers.values()]})


def in_order(name: str) -> list[str]:
    """So that student 2 comes before student 10."""
    return [part.zfill(40) if part.isdigit() else part for part in re.split(r"(\d+)", fold(name))]


def _book(lesson: Lesson, papers: Mapping[str, Paper]) -> Markbook:
    submissions, named = [], Counter[str]()
    for student, paper in sorted(papers.items(), key=lambda one: in_order(one[1].name)):
        named[fold(paper.name)] += 1
        name = paper.name + (f" ({count})" if (count := named[fold(paper.name)]) > 1 else "")
        note = paper.files[-1].receipt
        submissions.append(Submission(student, name, paper.work.animal, paper.answers(), note))
    remarks = {student: paper.remarks for student, paper in papers.items()}
    asked = (q for paper in papers.values() for file in paper.files for q in file.work.questions)
    return Markbook.of(lesson, submissions, remarks, asked)
