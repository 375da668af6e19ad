"""The teacher's page for lessons: assign one, pace it, and watch and mark the answers."""

from collections.abc import Iterable

from seasonkit.classroom.plans import LESSON, Plan
from seasonkit.classroom.room import ANSWERS, TASK, Room
from seasonkit.classroom.roster import Student
from seasonkit.classroom.screens.teacher.status import status
from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, Html, action, button, menu, picture, tag
from seasonkit.core.screens.screen import Host
from seasonkit.core.screens.toolbar import icon
from seasonkit.lessons.lesson import Lesson, all_lessons, unreadable
from seasonkit.lessons.marking.markbook import Exhibit, Markbook, Remark, plain_prompt
from seasonkit.lessons.marking.screens.grid import tally
from seasonkit.lessons.marking.screens.screen import MarkbookScreen


class LessonsPage(MarkbookScreen):
    look = "sk-marking sk-teaching"

    def __init__(self, host: Host, room: Room) -> None:
        super().__init__(host)
        self._room = room
        self._lesson_id = room.round.plan.lesson  # the one that she is looking at
        self._step = 0  # whose notes she reads, while the class is not paced
        self._plan_is_open = False

    def book(self) -> Markbook:
        if not (lesson := self._room.lessons.assigned().get(self._lesson_id)):
            raise Refusal(_("That answer is no longer here."))
        return self._room.lessons.book(lesson, _named, lambda student: self._where(student, lesson))

    def write(self, student: str, question_id: str, remark: Remark) -> None:
        self._room.lessons.write(student, self._lesson_id, question_id, remark)

    def present(self, exhibit: Exhibit) -> None:
        self._room.lessons.present(self._lesson_id, exhibit)
        self._room.announce(projected=ANSWERS)

    def draw(self) -> Child:
        assigned = self._room.lessons.assigned()
        lessons = assigned | {name: one for name, one in all_lessons().items() if one.steps}
        if not (lesson := lessons.get(self._lesson_id)):
            return self._shelf(lessons.values())
        book = self.book() if lesson.id in assigned else None
        page = book and self.open_page(book)
        running = self._is_running(lesson)
        return (
            tag("div", not page and self._heading(lesson)),
            tag("div", running and self._pacer(lesson)),
            tag("div", not page and self._guide(lesson, book)),
            page or (self._answers(book, lesson) if book else None),
            tag("div.on-show", self._on_show()),
        )

    def do_see_lesson(self, lesson_id: str) -> None:
        self._lesson_id, self._step, self._plan_is_open = lesson_id, 0, False
        self.do_look("", "")

    def do_see_plan(self, wanted: int) -> None:
        self._plan_is_open = bool(wanted)

    def do_assign(self, after: int, paced: int) -> None:
        room, lesson = self._room, all_lessons().get(self._lesson_id)
        if after == room.round.number and lesson and lesson.steps:
            room.start(Plan(LESSON, lesson=lesson.id, steps=len(lesson.steps)))
            room.lessons.assign(lesson)
            self._step, self._plan_is_open = self._where_most_are(lesson), False
            self.do_pace(paced)

    def do_pace(self, paced: int) -> None:
        if self._lesson_id == self._room.round.plan.lesson:
            self._step = self._step_in_sight
            self._room.announce(step=self._step if paced else None)

    def do_turn_to(self, step: int) -> None:
        """Paced, the class turns with her, and the projector goes back to the lesson."""
        room, lesson = self._room, all_lessons().get(self._lesson_id)
        if lesson and 0 <= step < len(lesson.steps):
            self._step = step
            if self._is_running(lesson) and room.notices.step is not None:
                room.announce(step=step, projected=TASK)
                self.do_look("", "")

    def do_pick_step(self, fields: dict[str, str]) -> None:
        self.do_turn_to(int(fields["step"]))

    @property
    def _step_in_sight(self) -> int:
        notices, running = self._room.notices, self._lesson_id == self._room.round.plan.lesson
        return notices.step if running and notices.step is not None else self._step

    def _is_running(self, lesson: Lesson) -> bool:
        return self._room.round.plan.lesson == lesson.id and bool(lesson.steps)

    def _where_most_are(self, lesson: Lesson) -> int:
        """So that yesterday's lesson carries on where the class left it."""
        steps = [self._room.lessons.step(s.id, lesson.id) for s in self._room.roster.members]
        opened = sorted(step for step in steps if step is not None) or [0]
        return min(opened[(len(opened) - 1) // 2], len(lesson.steps) - 1)

    def _where(self, student: Student, lesson: Lesson) -> str:
        step, state = self._room.lessons.step(student.id, lesson.id), status(self._room, student)
        place = "" if step is None else _("Step {step}").format(step=step + 1)
        worth_saying = student.removed or (self._is_running(lesson) and state.look != "here")
        return " · ".join(filter(None, [place, state.words if worth_saying else ""]))

    def _shelf(self, lessons: Iterable[Lesson]) -> Child:
        assigned, covers = self._room.lessons.assigned(), []
        for lesson in lessons:
            state = _("The class is doing this now") if self._is_running(lesson) else ""
            lines = lesson.facts, state or (lesson.id in assigned and _("Assigned before"))
            face = tag("b", lesson.title), [(" ", tag("span.sk-small", t)) for t in lines if t]
            do = action("see_lesson", lesson.id)
            covers.append(button(do, face, picture(lesson.picture), look="sk-button.sk-cover"))
        others = _("For lessons done in notebooks, students use Hand in, and you use Marking.")
        return (
            tag("h2", _("Choose a lesson"), tabindex=-1, data_focus=True),
            tag("div.sk-covers", covers),
            (tag("p.sk-small", note) for note in (others, *unreadable())),
        )

    def _heading(self, lesson: Lesson) -> Html:
        back = button(action("see_lesson", ""), icon("undo"), _("All lessons"))
        number, starting = self._room.round.number, not self._is_running(lesson)
        starts = (
            button(action("assign", number, paced), label, look="sk-button.sk-go", data_guard=True)
            for paced, label in ((1, _("Start, at my pace")), (0, _("Start, at their own pace")))
        )
        plan = bool(lesson.plan) and button(
            action("see_plan", int(not self._plan_is_open)),
            _("Lesson plan"),
            aria_expanded=str(self._plan_is_open).lower(),
            data_key="plan",
        )
        was_assigned = lesson.id in self._room.lessons.assigned()
        title = tag("h2", lesson.title, tabindex=-1, data_focus=True)
        can_start = starting and bool(lesson.steps)
        return tag("div.heading", back, title, was_assigned and plan, can_start and starts)

    def _pacer(self, lesson: Lesson) -> Html:
        paced, at = self._room.notices.step is not None, self._step_in_sight

        def turn(to: int, key: str, *face: Child) -> Html:
            there, look = 0 <= to < len(lesson.steps), f"sk-button.{key}"
            return button(action("turn_to", to), face, look=look, disabled=not there, data_key=key)

        paces = (
            button(action("pace", int(on)), label, aria_pressed=str(on == paced).lower())
            for on, label in ((True, _("My pace")), (False, _("Their own pace")))
        )
        titles = {number: f"{number + 1}. {s.title}" for number, s in enumerate(lesson.steps)}
        steps = menu("step", _("Everyone is on") if paced else _("Notes for"), titles, at)
        return tag(
            "div.pacer",
            paces,
            tag("form", steps, data_live=action("pick_step")),
            turn(at - 1, "backward", icon("next"), _("Back")),
            turn(at + 1, "onward", _("Next"), icon("next")),
        )

    def _guide(self, lesson: Lesson, book: Markbook | None) -> Child:
        """The plan; or while the lesson runs, the step in sight beside her notes on it."""
        if self._plan_is_open or not book:
            return tag("section.plan.sk-prose", tag("p", lesson.facts), Html(lesson.plan))
        if not self._is_running(lesson):
            return None
        step = lesson.steps[min(self._step_in_sight, len(lesson.steps) - 1)]
        seen: list[Child] = [Html(block["text"]) for block in step.blocks if "text" in block]
        if any("game" in block for block in step.blocks):
            seen.append(tag("p", _("A game or a tool, which each student has to herself.")))
        if question := book.question(step.question or ""):
            key = question.key_in_words(lesson.questions)
            look = button(action("look", "", question.id), tally(book, question), look="sk-tool")
            answer = key and tag("span", _("Answer key: {key}").format(key=key))
            seen = [tag("p", tag("b", plain_prompt(question))), tag("p.key", look, answer), *seen]
        notes = Html(step.notes) or tag("p.sk-small", _("There are no notes for this step."))
        boxes = (
            tag("section.sk-prose", tag("h3", title), body, tabindex=0, aria_label=title)
            for title, body in ((_("Students see"), seen), (_("Your notes"), notes))
        )
        return tag("div.guide", boxes, data_key=self._step_in_sight)

    def _answers(self, book: Markbook, lesson: Lesson) -> Child:
        if not book.submissions:
            return tag("p", _("Nobody has joined yet."))
        paced = self._is_running(lesson) and self._room.notices.step is not None
        steps = lesson.steps[self._step_in_sight :] if paced else ()
        current = steps[0].question if steps else None
        return tag("div.page", self.grid.draw(book, notes=True, current=current), self.exports())

    def _on_show(self) -> Child:
        shown = self._room.notices.projected == ANSWERS and self._room.lessons.exhibit()
        return shown and (
            tag("p", _("The class’s answers are on the projector, with no names.")),
            button(action("project", TASK), _("Take them down")),
        )


def _named(student: Student) -> str:
    real = student.real_name.strip()
    return f"{real} ({student.name})" if real else student.name
