"""A lesson on a class's big screen, where it is nobody's, and so has no answers to show again."""

from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, tag
from seasonkit.lessons.lesson import LessonStep
from seasonkit.lessons.player.screen import LessonScreen


class ProjectedLesson(LessonScreen):
    recalls = False

    def _shown(self, step: LessonStep) -> list[Child]:
        asked = step.question and self.lesson.question(step.question)
        looks_back = (asked and asked.beside) or any("recall" in block for block in step.blocks)
        note = tag("p.sk-small", _("Look at your earlier work, on your own screen."))
        return [*super()._shown(step), *[note] * bool(looks_back)]
