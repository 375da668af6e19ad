"""A lesson on a student's device in a class. It knows her answers, and nothing of her marks."""

from collections.abc import Callable
from typing import Any

from seasonkit.classroom.room import Room
from seasonkit.core.screens.html import Child
from seasonkit.core.screens.screen import Host
from seasonkit.core.types import Json
from seasonkit.lessons.lesson import Lesson
from seasonkit.lessons.player.screen import LessonScreen
from seasonkit.questions.answer import Answer, Attempt
from seasonkit.questions.question import Question
from seasonkit.questions.screens.screen import QuestionScreen

_RECORDED = ("step", "answer")


class LessonInClass(LessonScreen):
    """For a student or a pair. Whatever a pair enters is added to the record of each."""

    def __init__(self, host: Host, lesson: Lesson, room: Room, students: list[str]) -> None:
        super().__init__(host, lesson)
        self._room, self.students = room, students
        self._checked = ""  # the question whose answer has just been sent
        for asked in self._questions.values():
            asked.typing = "typed", lesson.id, " ".join(students), asked.question.edition
        room.lessons.note_edits(lesson)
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

    def box_for(self, typing: tuple[str, ...], asked: str) -> QuestionScreen | None:
        """Any of its questions, since the page may have been turned meanwhile."""
        found = self._questions.get(asked)
        return found if found and found.typing == typing else None

    def record(self) -> None:
        """Follow the teacher's pace, and note what is new."""
        self._follow()
        lessons, lesson_id = self._room.lessons, self.lesson.id
        new = {q: _added(one, self._recorded.get(q, Answer())) for q, one in self.answers.items()}
        if self._checked and not new.get(self._checked):
            # A pair may send an answer that one of them had already, just as it is.
            new[self._checked] = [*self._questions[self._checked].answer.attempts[-1:]]
        for student in self.students:
            lessons.turn_to(student, lesson_id, self.step)
            for asked in filter(new.get, new):
                lessons.add(student, lesson_id, asked, new[asked])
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
    typists: list[str],
    lesson_id: str,
    question: Question,
    fields: dict[str, Any],
) -> None:
    """Typing that arrives after the task has changed, or after those at the device have.

    For one who has moved to another device meanwhile, it replaces no answer.
    """
    found = filter(None, map(room.roster.find, typists))
    students = {s.id: s for s in found if device in (s.device, *s.moved_from) and not s.removed}
    questions = {one.id: one for one in room.lessons.assigned()[lesson_id].questions}
    answers, asked = _answers_shown(room, list(students), lesson_id), question.id
    before = answers.get(asked, Answer())
    QuestionScreen(host, question, questions, answers).do_answer_type(asked, fields)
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
