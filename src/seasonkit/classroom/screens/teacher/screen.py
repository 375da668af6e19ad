"""The teacher's page: her tabs, and the controls that are always at hand."""

from collections.abc import Callable
from typing import Any

from seasonkit.classroom.plans import TABLES
from seasonkit.classroom.room import ANSWERS, JOINING, TALLY, TASK
from seasonkit.classroom.school import School
from seasonkit.classroom.screens.class_screen import ClassScreen
from seasonkit.classroom.screens.network import Network
from seasonkit.classroom.screens.teacher.assignments import LessonsPage
from seasonkit.classroom.screens.teacher.classes import ClassesPage, class_name
from seasonkit.classroom.screens.teacher.rounds import RoundsPage
from seasonkit.classroom.screens.teacher.status import status
from seasonkit.classroom.screens.teacher.students import StudentsPage
from seasonkit.classroom.screens.teacher.tally import TallyPage
from seasonkit.core.i18n import N_, _
from seasonkit.core.i18n.animals import CLASS_ANIMALS
from seasonkit.core.screens.html import Child, Html, action, button, menu, sprite, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.styles import styles
from seasonkit.core.screens.toolbar import toolbar
from seasonkit.lessons.player.screen import LessonScreen

_TABS = {
    "students": ("fox", N_("Students")),
    "rounds": ("basket", N_("Games")),
    "lessons": ("owl", N_("Lessons")),
    "tally": ("hands", N_("Class tally")),
    "classes": ("seasons", N_("Classes")),
}
_PROJECTED = {JOINING: N_("How to join"), TASK: N_("The task"), TALLY: N_("The tally’s chart")}


class TeacherScreen(ClassScreen):
    # One style sheet for all of a class's pages, which says nothing of who sees which.
    css = LessonScreen.css + LessonsPage.own_css  # the first has the games' and the tally's too
    css += styles("harvest/screens/workshop/workshop.css", sprites=["printer"])
    css += styles(
        "playroom/playroom.css",
        "classroom/screens/classroom.css",
        "classroom/screens/teacher/teacher.css",
        "classroom/screens/teacher/assignments.css",
        sprites=list(CLASS_ANIMALS)[6:],  # the games have the first six
    )
    look = "sk-teacher"

    def __init__(
        self, host: Host, school: School, network: Network, folder: str, projector_link: str
    ) -> None:
        super().__init__(host)
        self._school, self._network, self._folder = school, network, folder
        self._projector_link = projector_link
        self._room = school.current
        self._tab = "students" if self._room.round.number == 1 else self._busy_tab()
        self._pages: dict[str, Screen] = {}

    @property
    def moment(self) -> object:
        return self._school.current.id, self._school.current.round.number

    @property
    def page(self) -> Screen:
        if self._room is not self._school.current:
            self._room, self._pages = self._school.current, {}
        if self._tab not in self._pages:
            self._pages[self._tab] = self._make(self._tab)
        return self._pages[self._tab]

    def spoken_name(self) -> str:
        return _("Teacher’s page")

    def keep(self) -> None:
        if self._tab == "tally":
            self._school.current.results.keep()

    def draw(self) -> Child:
        stage = self.page.stage()
        return self._top(), self._tabs(), stage

    def next_by_itself(self) -> tuple[int, str] | None:
        return self.page.next_by_itself()

    def action_for(self, name: str) -> Callable[..., Any] | None:
        return self.page.action_for(name) or super().action_for(name)

    def do_tab(self, tab: str) -> None:
        if tab in _TABS:
            self._tab = tab
            self._pages.pop("tally", None)  # so that it opens on the round's own rules

    def do_open(self, student: str) -> None:
        self._tab = "students"
        self._pages.pop("students", None)
        page = self.page
        assert isinstance(page, StudentsPage)
        page.do_choose(student)

    def do_pause(self, paused: int) -> None:
        self._school.current.pause(bool(paused))

    def do_project(self, what: str | int) -> None:
        room = self._school.current
        if what in _PROJECTED or what in room.round.tables:
            room.announce(projected=what)

    def do_projector(self, fields: dict[str, Any]) -> None:
        for what in map(str, fields.values()):
            self.do_project(int(what) if what.isdecimal() else what)

    def _busy_tab(self) -> str:
        return "lessons" if self._room.round.plan.lesson else "rounds"

    def _make(self, tab: str) -> Screen:
        host, room, school = self.host, self._room, self._school
        if tab == "students":
            return StudentsPage(host, room, school.doors[room.id], self._network)
        if tab == "lessons":
            return LessonsPage(host, room)
        if tab == "classes":
            return ClassesPage(host, room, school, self._folder)
        return RoundsPage(host, room) if tab == "rounds" else TallyPage(host, room)

    def _top(self) -> Html:
        room, members = self._room, self._room.roster.members
        here = _("{count} of {all} here").format(
            count=sum(map(room.is_online, members)), all=len(members)
        )
        paused = room.notices.paused
        pause = button(
            action("pause", int(not paused)),
            _("Resume") if paused else _("Pause everyone"),
            classes={"paused": paused},
            data_key="pause",
        )
        shown: dict[str | int, str] = {what: _(title) for what, title in _PROJECTED.items()}
        if isinstance(number := room.notices.projected, int):
            table = _("Table {number}").format(number=number)
            shown[number] = table if room.round.plan.activity == TABLES else _("The game")
        if room.notices.projected == ANSWERS:
            shown[ANSWERS] = _("Answers")
        projector = menu("projected", _("Projector"), shown, room.notices.projected)
        link = tag(
            "a.sk-tool", _("Open the projector"), href=self._projector_link, target="projector"
        )
        title = tag("h1", class_name(room), " ", tag("small", here))
        return toolbar(title, pause, tag("form", projector, data_live=action("projector")), link)

    def _tabs(self) -> Html:
        room = self._room
        calls = {
            "students": len(self._school.doors[room.id].asking),
            self._busy_tab(): sum(
                status(room, student).needs_her for student in room.roster.members
            ),
        }
        tabs = (
            button(
                action("tab", name),
                sprite(art),
                tag("span", _(title)),
                bool(calls.get(name)) and tag("b.calls", calls[name], title=_("Need you")),
                aria_pressed=str(name == self._tab).lower(),
                data_always=True,
            )
            for name, (art, title) in _TABS.items()
        )
        return tag("nav.tabs", tabs, aria_label=_("Teacher’s page"))
