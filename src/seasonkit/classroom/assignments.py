"""A class's lessons: each student's answers, and the teacher's remarks, which no student is sent.

Every part that is one student's has her id in its name, so it goes when she is deleted.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from urllib.parse import quote

from seasonkit.classroom.parts import Parts
from seasonkit.classroom.roster import Roster, Student
from seasonkit.core.i18n import _
from seasonkit.lessons.lesson import Lesson, all_lessons
from seasonkit.lessons.marking.markbook import Exhibit, Markbook, Remark, Submission
from seasonkit.lessons.marking.pile import in_order
from seasonkit.questions.answer import Answer, Attempt
from seasonkit.questions.kinds import load_question
from seasonkit.questions.question import Question


def part_for(lesson_id: str) -> str:
    """One step of a part's name, whatever the lesson is called."""
    return f"lesson {quote(lesson_id, safe='')}"


def _joined(older: Remark, newer: Remark) -> Remark:
    """An answer has one level, so one that is replaced is noted in the comment."""
    level, comments = newer.level or older.level, [older.comment, newer.comment]
    if older.level not in (None, level):
        comments.insert(1, _("(Earlier level: {level})").format(level=older.level))
    return replace(newer, level=level, comment=" ".join(dict.fromkeys(filter(None, comments))))


class ClassLessons:
    def __init__(self, parts: Parts, roster: Roster) -> None:
        self._parts, self._roster = parts, roster
        self._as_assigned = {
            saved["id"]: Lesson.load(saved) for saved in parts.under("assigned").values()
        }
        self._replaced = {  # each lesson's questions before it was edited, oldest first
            name: [*map(load_question, parts.get(f"replaced/{part_for(name)}", ()))]
            for name in self._as_assigned
        }
        self._read: dict[str, tuple[str | None, Submission]] = {}  # the last book's, by student

    def assign(self, lesson: Lesson) -> None:
        """Its questions are kept, so that the answers can be read even if its file is lost."""
        now = {(question.id, question.edition) for question in lesson.questions}
        asked = {(one.id, one.edition): one for one in self._once_asked(lesson.id)}
        if not now.issuperset(asked):
            self._replaced[lesson.id] = [*asked.values()]
            self._parts.put(f"replaced/{part_for(lesson.id)}", [q.dump() for q in asked.values()])
        self._as_assigned[lesson.id] = kept = replace(lesson, plan="", steps=())
        self._parts.put(f"assigned/{part_for(lesson.id)}", kept.dump())

    def note_edits(self, lesson: Lesson) -> None:
        """A lesson may be edited while the class is at it."""
        if not all(self.as_asked(lesson.id, one.id, one.edition) for one in lesson.questions):
            self.assign(lesson)

    def as_asked(self, lesson_id: str, name: str, edition: str) -> Question | None:
        asked = reversed(self._once_asked(lesson_id))
        return next((one for one in asked if (one.id, one.edition) == (name, edition)), None)

    def assigned(self) -> dict[str, Lesson]:
        """Each as it is now, so that a mended key marks every answer again."""
        known = all_lessons() if self._as_assigned else {}
        return {name: known.get(name, kept) for name, kept in sorted(self._as_assigned.items())}

    def step(self, student: str, lesson_id: str) -> int | None:
        """None, if she has not opened it."""
        step: int | None = self._parts.get(f"step/{student}/{part_for(lesson_id)}")
        return step

    def answers(self, student: str, lesson_id: str) -> dict[str, Answer]:
        saved = self._parts.get(f"answers/{student}/{part_for(lesson_id)}", {})
        found = {asked: Answer.load(answer) for asked, answer in saved.items()}
        for question in self._once_asked(lesson_id):  # version 1 did not note them in the answers
            if question.id in found:
                found[question.id] = found[question.id].asked_as(question)
        return found

    def turn_to(self, student: str, lesson_id: str, step: int) -> None:
        self._parts.put(f"step/{student}/{part_for(lesson_id)}", step)

    def add(self, student: str, lesson_id: str, asked: str, new: Sequence[Attempt]) -> None:
        """They go at the end of her record, so the last of them is her answer."""
        old = self.answers(student, lesson_id).get(asked, Answer())
        kept = (one for one in old.attempts if not any(added.covers(one) for added in new))
        self._put(student, lesson_id, asked, replace(old, attempts=(*kept, *new)))

    def add_earlier(self, student: str, lesson_id: str, asked: str, answer: Answer) -> None:
        """It joins her record, and any answer that she has stands."""
        own = self.answers(student, lesson_id).get(asked, Answer())
        self._put(student, lesson_id, asked, own.merged(answer))

    def hand_over(self, giver: str, student: str) -> None:
        """What she did under the wrong animal is the newer. What it replaces stays on record."""
        for lesson_id in self._as_assigned:
            part, own = part_for(lesson_id), self.answers(student, lesson_id)
            given = self.answers(giver, lesson_id)
            if (step := self.step(giver, lesson_id)) is not None:
                self.turn_to(student, lesson_id, max(step, self.step(student, lesson_id) or 0))
            for asked, answer in given.items():
                self._put(student, lesson_id, asked, answer.merged(own.get(asked, Answer())))
            remarks = self._parts.get(f"remarks/{student}/{part}", {})
            for asked, remark in self._parts.get(f"remarks/{giver}/{part}", {}).items():
                both = _joined(Remark(**remarks.get(asked, {})), Remark(**remark))
                self.write(student, lesson_id, asked, both)
        if shown := self._parts.get(f"exhibit/{giver}"):
            self._parts.put(f"exhibit/{student}", shown)

    def write(self, student: str, lesson_id: str, question_id: str, remark: Remark) -> None:
        self._roster.change(self._roster[student], known=True)  # so that it outlasts her leaving
        self.note_edits(self.assigned()[lesson_id])
        part = f"remarks/{student}/{part_for(lesson_id)}"
        remarks = self._parts.get(part, {}) | {question_id: remark.dump()}
        self._parts.put(part, {asked: one for asked, one in remarks.items() if Remark(**one)})

    def book(
        self,
        lesson: Lesson,
        named: Callable[[Student], str] = lambda student: student.name,
        noted: Callable[[Student], str] = lambda _student: "",
    ) -> Markbook:
        """Every member, and anyone who has answers or remarks but was removed."""
        part, stored = part_for(lesson.id), self._parts.stored
        students = [
            student
            for student in self._roster.students.values()
            if not student.removed
            or any(f"{kind}/{student.id}/{part}" in stored for kind in ("answers", "remarks"))
        ]
        self._read = {s.id: self._submission(s, lesson, named(s), noted(s)) for s in students}
        submissions = sorted(
            (one for _, one in self._read.values()), key=lambda s: in_order(s.name)
        )
        remarks = {
            student.id: {asked: Remark(**one) for asked, one in json.loads(saved).items()}
            for student in students
            if (saved := stored.get(f"remarks/{student.id}/{part}"))
        }
        return Markbook.of(lesson, submissions, remarks, self._once_asked(lesson.id))

    def books(self) -> Iterable[Markbook]:
        return map(self.book, self.assigned().values())

    def present(self, lesson_id: str, exhibit: Exhibit) -> None:
        self._parts.drop("exhibit")
        shown = {"lesson": lesson_id, "question": exhibit.question, "chart": not exhibit.entries}
        self._parts.put("exhibit", shown)
        for place, (student, entry) in enumerate(exhibit.entries.items()):
            self._parts.put(f"exhibit/{student}", [place, entry])

    def exhibit(self) -> tuple[Lesson, Exhibit] | None:
        """None, too, once all those whose answers were chosen have been deleted."""
        shown = self._parts.get("exhibit")
        if not shown:
            return None
        chosen = sorted(self._parts.under("exhibit").items(), key=lambda one: one[1][0])
        exhibit = Exhibit(shown["question"], {student: entry for student, (_, entry) in chosen})
        return (self.assigned()[shown["lesson"]], exhibit) if chosen or shown["chart"] else None

    def _once_asked(self, lesson_id: str) -> list[Question]:
        kept = self._as_assigned.get(lesson_id)
        return [*self._replaced.get(lesson_id, ()), *(kept.questions if kept else ())]

    def _put(self, student: str, lesson_id: str, asked: str, answer: Answer) -> None:
        part = f"answers/{student}/{part_for(lesson_id)}"
        self._parts.put(part, self._parts.get(part, {}) | {asked: answer.dump()})

    def _submission(
        self, student: Student, lesson: Lesson, name: str, note: str
    ) -> tuple[str | None, Submission]:
        """Only answers that have changed are read and marked again."""
        saved = self._parts.stored.get(f"answers/{student.id}/{part_for(lesson.id)}")
        if (known := self._read.get(student.id)) and known[0] == saved:
            return saved, replace(known[1], name=name, note=note)
        answers = self.answers(student.id, lesson.id)
        return saved, Submission(student.id, name, student.animal, answers, note)
