"""A lesson on a student's device in a class. It knows her answers, and nothing of her marks."""

from collections.abc import Callable
from typing import Any

from seasonkit.classes.room import Room
from seasonkit.matches.files import Json
from seasonkit.questions.lesson import Lesson
from seasonkit.screens.core.html import Child
from seasonkit.screens.core.screen import Host
from seasonkit.screens.lesson.screen import LessonScreen


class LessonInClass(LessonScreen):
    """A pair sees the first one's answers, and whatever they enter together counts for both."""

    def __init__(self, host: Host, lesson: Lesson, room: Room, student: str) -> None:
        super().__init__(host, lesson)
        self._room, self._student = room, student
        self.restore({})

    def dump(self) -> Json:
        """Only its games. The rest is in the class's lessons, where the teacher reads it."""
        return {part: value for part, value in super().dump().items() if part.startswith("game/")}

    def restore(self, parts: Json) -> None:
        lessons, whose = self._room.lessons, (self._student, self.lesson.id)
        answers = {f"answer/{asked}": one.dump() for asked, one in lessons.answers(*whose).items()}
        super().restore(parts | answers | {"step": lessons.step(*whose) or 0})
        self._recorded = dict(self.answers)

    def record(self, students: list[str]) -> None:
        """Follow the teacher's pace, and note what has changed."""
        self._follow()
        changed = {q: one for q, one in self.answers.items() if one != self._recorded.get(q)}
        for student in students:
            self._room.lessons.record(student, self.lesson.id, self.step, changed)
        self._recorded = dict(self.answers)

    def draw(self) -> Child:
        self._follow()
        return super().draw()

    def action_for(self, name: str) -> Callable[..., Any] | None:
        self._follow()  # a tap may get here before the new step is drawn
        return super().action_for(name)

    def _follow(self) -> None:
        if self._room.round.plan.lesson == self.lesson.id:
            self.pace(self._room.notices.step)
