"""The page for the big screen. It has nothing secret, no ranking and no sign of who is stuck."""

from collections.abc import Callable, Iterator
from typing import Any

from seasonkit.classroom.plans import TABLES, TEAMS
from seasonkit.classroom.room import ANSWERS, JOINING, TALLY, TASK, Room
from seasonkit.classroom.school import School
from seasonkit.classroom.screens import join_pages
from seasonkit.classroom.screens.class_screen import ClassScreen
from seasonkit.classroom.screens.invitation import invitation
from seasonkit.classroom.screens.network import Network
from seasonkit.classroom.screens.seats import PROJECTOR, DevicePlace, holders, seat_name
from seasonkit.classroom.screens.tasks import ACTIVITIES, task
from seasonkit.classroom.tables import ClassTable
from seasonkit.core.i18n import _, ngettext
from seasonkit.core.screens.html import Child, Html, sprite, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.slow import Slow
from seasonkit.core.screens.toolbar import aloud_tool, toolbar
from seasonkit.harvest.match.wording import whose_turn
from seasonkit.lessons.marking.screens.bars import exhibit
from seasonkit.lessons.player.projected import ProjectedLesson
from seasonkit.tally.screens.figures import pictures
from seasonkit.tally.screens.wording import game_names
from seasonkit.tally.standings import computers_bars


class ProjectorScreen(ClassScreen):
    look = "sk-playroom sk-classroom sk-projector"

    def __init__(self, host: Host, school: School, network: Network) -> None:
        super().__init__(host)
        self._school, self._network = school, network
        self._seat: Screen | None = None
        self._table: ClassTable | None = None  # the seat's
        self._computer = Slow(host, computers_bars)
        self._lesson: ProjectedLesson | None = None

    def spoken_name(self) -> str:
        return _("Projector")

    def action_for(self, name: str) -> Callable[..., Any] | None:
        """It can turn the pages at a card game's end, and change nothing."""
        seat = self._seat if name == "page" else None
        return seat.action_for(name) if seat else super().action_for(name)

    def do_retry(self) -> None:
        self._computer.retry()

    def draw(self) -> Child:
        room = self._school.current
        projected = room.notices.projected
        table = room.round.tables.get(projected) if isinstance(projected, int) else None
        if table:
            if not self._seat or self._table is not table:
                self._table = table
                self._seat = DevicePlace(room, table, PROJECTOR).screen(self.host)
            return self._top(room, table), self._seat.stage()
        self._seat = None
        if projected == TALLY:
            return self._results(room)
        if projected == ANSWERS and (shown := room.lessons.exhibit()):
            answers = exhibit(room.lessons.book(shown[0]), shown[1])
            return tag("div.sk-stage", toolbar(), answers)
        if projected == TASK and (step := self._step(room)):
            return step
        return self._joining(room) if projected == JOINING else self._task(room)

    def _step(self, room: Room) -> Html | None:
        """The step of a lesson that the teacher is pacing."""
        lesson = room.lessons.assigned().get(room.round.plan.lesson)
        if room.notices.step is None or not (lesson and lesson.steps):
            return None
        if not self._lesson or self._lesson.lesson is not lesson:
            self._lesson = ProjectedLesson(self.host, lesson)
        self._lesson.pace(room.notices.step)
        top = toolbar(tag("p.task", lesson.title), aloud_tool())
        return tag("div.projected-step", top, tag("div", self._lesson.stage(), inert=True))

    def _top(self, room: Room, table: ClassTable) -> Html:
        plan = room.round.plan
        title = plan.activity == TABLES and _("Table {number}").format(number=table.number)
        up = room.up(table) if plan.activity == TEAMS else None
        turn = up is not None and tag("b.your-turn", sprite(up.animal), whose_turn(up.name, False))
        return tag(
            "div.sk-tabs", tag("p.task", tag("span", tag("b", title), " ", task(plan)), turn)
        )

    def _joining(self, room: Room) -> Html:
        if not self._network.is_open:
            return join_pages.page(["fox", "basket", "owl"], _("We will begin soon."))
        friends = [sprite(student.animal) for student in room.roster.members]
        way_in = invitation(self._network.address, room.notices.code)
        return join_pages.page([], _("Join our class"), way_in, tag("div.friends", friends))

    def _task(self, room: Room) -> Html:
        plan = room.round.plan
        tables = plan.activity in (TABLES, TEAMS) and tag("div.seating", self._seating(room))
        late = tag("div.late", invitation(self._network.address, room.notices.code))
        can_join = self._network.is_open and not room.notices.locked
        if lesson := room.lessons.assigned().get(plan.lesson):
            return join_pages.page([lesson.picture], lesson.title, can_join and late)
        art = [] if tables else [ACTIVITIES[plan.activity][0]]
        return join_pages.page(art, task(plan), tables, can_join and late)

    def _seating(self, room: Room) -> Iterator[Child]:
        """So that children can find their tables. It stays the same however they get on."""
        for table in room.round.tables.values():
            seats = [holders(room, table, seat) for seat in range(len(table.seats))]
            title = _("Table {number}").format(number=table.number)
            groups = [(title, [student for seat in seats for student in seat])]
            if table.plan.activity == TEAMS:
                groups = [(seat_name(table, seat), seat) for seat in seats]
            for name, students in groups:
                animals = [tag("span", sprite(s.animal), s.name) for s in students]
                yield bool(students) and tag("div", tag("h3", name), animals)

    def _results(self, room: Room) -> Html:
        ledger = room.results.tally.ledger
        if not ledger.entries:
            return join_pages.page(["basket"], _("No games have finished yet."))
        rules = room.results.charted_rules(room.round.plan)
        totals, computer = ledger.totals[rules], self._computer.get(rules)
        chart = self._computer.note() if computer is None else pictures(rules, totals, computer)
        count = ngettext("{count} game", "{count} games", totals.entries)
        name = game_names([rules], ledger)[rules]
        heading = tag("h2", f"{count.format(count=totals.entries)} · {name}")
        return tag("div.sk-stage.sk-poster", toolbar(heading), chart)
