"""A step-by-step lesson outside a class, where Hand in is how the teacher gets the answers."""

from collections.abc import Callable
from typing import Any

from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, action, button, tag
from seasonkit.core.screens.screen import Host
from seasonkit.core.screens.toolbar import icon, page_tools, tool
from seasonkit.core.types import Json
from seasonkit.lessons.lesson import Lesson
from seasonkit.lessons.marking.screens.hand_in import HandInScreen
from seasonkit.lessons.player.screen import LessonScreen
from seasonkit.lessons.units import step_since_version_1


class LessonToHandIn(LessonScreen):
    def __init__(
        self, host: Host, lesson: Lesson, tools: Callable[[LessonScreen], Child] | None = None
    ) -> None:
        super().__init__(host, lesson, lambda screen: (self._tool(), tools and tools(screen)))
        self._form = HandInScreen(host, lambda: (lesson.id, self._asked, self.answers))
        self._handing_in = False

    def dump(self) -> Json:
        return super().dump() | {"version": 2} | (self._form.dump() if self.answers else {})

    def restore(self, parts: Json) -> None:
        if "version" not in parts:
            parts = parts | {"step": step_since_version_1(self.lesson.id, parts.get("step", 0))}
        super().restore(parts)
        if "signed" in parts:
            self._form.restore(parts)

    def draw(self) -> Child:
        if not self._handing_in:
            return super().draw()
        face = icon("next"), _("Back to the lesson")
        back = button(action("handing_in", 0), face, look="sk-button.sk-back")
        tools = tag("span.sk-gap"), tag("div.sk-lesson-tools", page_tools())
        return tag("div.sk-handing-in", self._form.stage()), tag("nav.sk-lesson-bar", back, tools)

    def next_by_itself(self) -> tuple[int, str] | None:
        return None if self._handing_in else super().next_by_itself()

    def action_for(self, name: str) -> Callable[..., Any] | None:
        return (self._handing_in and self._form.action_for(name)) or super().action_for(name)

    def do_handing_in(self, wanted: int) -> None:
        self.cover()
        self._form.cover()
        self._handing_in = bool(wanted)

    def _tool(self) -> Child:
        do, label = action("handing_in", 1), _("Hand in")
        if self.step == len(self.lesson.steps) - 1:
            return button(do, icon("save"), label, look="sk-button.sk-go")
        return tool(do, "save", label)
