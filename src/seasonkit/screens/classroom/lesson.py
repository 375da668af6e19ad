"""A lesson on a student's device in a class. It knows her answers, and nothing of her marks."""

from collections.abc import Callable
from typing import Any

from seasonkit.classes.room import Room
from seasonkit.matches.files import Json
from seasonkit.questions.lesson import Lesson
from seasonkit.questions.question import Answer, Attempt
from seasonkit.screens.core.html import Child
from seasonkit.screens.core.screen import Host
from seasonkit.screens.lesson.question import QuestionScreen
from seasonkit.screens.lesson.screen import LessonScreen

_RECORDED = ("step", "answer")


class LessonInClass(LessonScreen):
    """For a student or a pair. Whatever a pair enters is added to the record of each."""

    def __init__(self, host: Host, lesson: Lesson, room: Room, students: list[str]) -> None:
        super().__init__(host, lesson)
        self._room, self.students = room, students
        self._checked = ""  # the question whose answer has just been sent
        for question in self._questions.values():
            question.typing = "typed", lesson.id, " ".join(students)
        self.restore({})

    def dump(self) -> Json:
        """All but the step and the answers, which are kept where the teacher reads them."""
        parts = super().dump().items()
        return {part: value for part, value in parts if part.split("/")[0] not in _RECORDED}

    def restore(self, parts: Json) -> None:
        shown = _answers_shown(self._room, self.students, self.lesson.id)
        step = self._room.lessons.step(self.students[0], self.lesson.id) or 0
        answers = {f"answer/{asked}": one.dump() for asked, one in shown.items()}
        super().restore(parts | answers | {"step": step})
        self._recorded = dict(self.answers)

    def type(self, asked: str, fields: dict[str, Any]) -> None:
        """Into any of its questions, since the page may have been turned meanwhile."""
        if asked in self._questions:
            self._questions[asked].do_answer_type(asked, fields)

    def record(self) -> None:
        """Follow the teacher's pace, and note what is new."""
        self._follow()
        lessons, lesson_id = self._room.lessons, self.lesson.id
        for student in self.students:
            lessons.turn_to(student, lesson_id, self.step)
            for asked, answer in self.answers.items():
                new = _added(answer, self._recorded.get(asked, Answer()))
                # A pair may send an answer that one of them had already, just as it is.
                if new := new or [*answer.attempts[-1:]] * (asked == self._checked):
                    lessons.add(student, lesson_id, asked, new)
        self._recorded, self._checked = dict(self.answers), ""

    def draw(self) -> Child:
        self._follow()
        return super().draw()

    def action_for(self, name: str) -> Callable[..., Any] | None:
        self._follow()  # a tap may get here before the new step is drawn
        if name in ("answer_send", "answer_choose"):
            self._checked = self.lesson.steps[self.step].question or ""
        return super().action_for(name)

    def _follow(self) -> None:
        if self._room.round.plan.lesson == self.lesson.id:
            self.pace(self._room.notices.step)


def type_late(
    host: Host,
    room: Room,
    device: str,
    lesson_id: str,
    typists: list[str],
    asked: str,
    fields: dict[str, Any],
) -> None:
    """Typing that arrives after the task has changed, or after those at the device have.

    For one who has moved to another device meanwhile, it replaces no answer.
    """
    lesson = room.lessons.assigned().get(lesson_id)
    questions = {question.id: question for question in lesson.questions} if lesson else {}
    found = (room.roster.find(typist) for typist in dict.fromkeys(typists))
    students = {s.id: s for s in found if s and device in (s.device, *s.moved_from)}
    if asked not in questions or not students:
        return
    answers = _answers_shown(room, list(students), lesson_id)
    before = answers.get(asked, Answer())
    QuestionScreen(host, questions[asked], questions, answers).do_answer_type(asked, fields)
    if new := _added(answers.get(asked, Answer()), before):
        for student in students.values():
            room.roster.change(student, known=True)
            if student.device == device:
                room.lessons.add(student.id, lesson_id, asked, new)
            else:
                room.lessons.add_earlier(student.id, lesson_id, asked, Answer((*new,)))


def _answers_shown(room: Room, students: list[str], lesson_id: str) -> dict[str, Answer]:
    """A pair sees the first one's answers, and her partner's where she has none."""
    records = (room.lessons.answers(student, lesson_id) for student in reversed(students))
    return {asked: answer for answers in records for asked, answer in answers.items()}


def _added(answer: Answer, before: Answer) -> list[Attempt]:
    if answer is before:
        return []
    known = {(one.id, one.edits, one.sent) for one in before.attempts}
    return [one for one in answer.attempts if (one.id, one.edits, one.sent) not in known]
