"""Lessons, in no-code mode: a list to choose from, and then the chosen one."""

from collections.abc import Callable
from typing import Any

from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, Html, action, button, picture, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.toolbar import tool, toolbar
from seasonkit.core.screens.unread import unread
from seasonkit.core.types import Json
from seasonkit.lessons.lesson import Lesson, all_lessons, unreadable
from seasonkit.lessons.player.screen import LessonScreen
from seasonkit.lessons.player.with_hand_in import LessonToHandIn


class ShelfScreen(Screen):
    look = "sk-shelf"
    css = LessonScreen.own_css

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._open: LessonScreen | None = None
        # As each was left. So work outlasts a time when its lesson is missing or damaged.
        self._closed: dict[str, Json] = {}

    def spoken_name(self) -> str:
        return self._open.spoken_name() if self._open else _("Lessons")

    def summary(self) -> str:
        begun = any(len(parts) > 1 or parts.get("step") for parts in self._closed.values())
        return (self._open and self._open.summary()) or (_("Lessons are begun.") if begun else "")

    def dump(self) -> Json:
        each = self._closed | ({self._open.lesson.id: self._open.dump()} if self._open else {})
        parts = {f"{name}/{part}": v for name, own in each.items() for part, v in own.items()}
        return parts | {"open": self._open and self._open.lesson.id}

    def restore(self, parts: Json) -> None:
        for path, value in parts.items():
            name, _slash, part = path.partition("/")
            if part:
                self._closed.setdefault(name, {})[part] = value
        self.do_lesson(parts.get("open"))

    def cover(self) -> None:
        if self._open:
            self._open.cover()

    def next_by_itself(self) -> tuple[int, str] | None:
        return self._open.next_by_itself() if self._open else None

    def action_for(self, name: str) -> Callable[..., Any] | None:
        return super().action_for(name) or (self._open.action_for(name) if self._open else None)

    def do_lesson(self, name: str | None) -> None:
        """Open one, or with None go back to the list."""
        if self._open:
            self._open.cover()
            self._closed[self._open.lesson.id], self._open = self._open.dump(), None
        lesson = all_lessons().get(name or "")
        if lesson and lesson.steps:
            screen = LessonToHandIn(self.host, lesson, _tools)
            kept = self._closed.pop(lesson.id, None)
            if kept and (failed := unread(self.host, screen.restore, lesson.id, kept)):
                screen = LessonToHandIn(self.host, lesson, _tools)
                screen.restore(failed)
            self._open = screen

    def draw(self) -> Child:
        if self._open:
            return self._open.stage()
        lessons = all_lessons().values()
        others = [lesson.title for lesson in lessons if not lesson.steps]
        notes = [
            others and _("These need a notebook: {titles}").format(titles=" · ".join(others)),
            *unreadable(),
        ]
        return tag(
            "div.sk-lesson-list",
            toolbar(tag("h2", _("Choose a lesson"), tabindex=-1, data_focus=True)),
            tag("div.sk-covers", (self._cover(lesson) for lesson in lessons if lesson.steps)),
            (tag("p.sk-small", note) for note in notes if note),
        )

    def _cover(self, lesson: Lesson) -> Html:
        step = min(self._closed.get(lesson.id, {}).get("step", 0), len(lesson.steps) - 1)
        place = _("Step {step} of {count}").format(step=step + 1, count=len(lesson.steps))
        lines = [lesson.facts, step and place]
        return button(
            action("lesson", lesson.id),
            tag("b", lesson.title),
            [(" ", tag("span.sk-small", line)) for line in lines if line],
            picture(lesson.picture),
            look="sk-button.sk-cover",
        )


def _tools(screen: LessonScreen) -> Child:
    return tool(action("lesson", None), "close", _("All lessons"))
