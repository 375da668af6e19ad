"""All that a student's device shows in a class: the way in, and then the task alone."""

import time
from collections.abc import Callable
from typing import Any

from seasonkit.classroom.assignments import part_for
from seasonkit.classroom.door import Door
from seasonkit.classroom.plans import FREE_PLAY, INVENT, OWN_BOARDS, TABLES, TEAMS
from seasonkit.classroom.room import Room
from seasonkit.classroom.roster import Student, names
from seasonkit.classroom.screens import join_pages
from seasonkit.classroom.screens.assignment import LessonInClass, type_late
from seasonkit.classroom.screens.class_screen import ClassScreen
from seasonkit.classroom.screens.seats import DevicePlace, holders, seat_name
from seasonkit.classroom.screens.tasks import task
from seasonkit.core.games import NAMES, games
from seasonkit.core.i18n import _
from seasonkit.core.screens.aloud import OWN_WORDS
from seasonkit.core.screens.html import Child, Html, action, button, sprite, tag
from seasonkit.core.screens.screen import LONG_PAUSE, Host, Screen
from seasonkit.harvest.screens.workshop.screen import WorkshopScreen
from seasonkit.lessons.lesson import all_lessons

# Screens that a student has to herself. Each is kept under her id.
OWN_SCREENS: dict[str, Callable[[Host], Screen]] = {
    **{name: game.screen for name, game in games().items()},
    INVENT: WorkshopScreen,
}
OFFERED = {FREE_PLAY: tuple(NAMES), INVENT: (INVENT,)}


class StudentScreen(ClassScreen):
    look = "sk-playroom sk-classroom"

    def __init__(self, host: Host, room: Room, door: Door, device: str) -> None:
        super().__init__(host)
        self._room, self._door, self._device = room, door, device
        self._showing = ""  # "me", "still me", "partner" or "find", in the task's place
        self._task: Screen | None = None
        self._made_for: object = None
        self._seen: object = None  # her stored work, as this screen last left it

    @property
    def group(self) -> list[Student]:
        return self._room.roster.at(self._device)

    @property
    def moment(self) -> object:
        table = self._room.table_at(self._device)
        return self._wanted(), table and table.match.version, self._room.notices.paused

    def spoken_name(self) -> str:
        return self._task.spoken_name() if self._task else _("Our class")

    def keep(self) -> None:
        """Note her own work, then follow the class."""
        if self._stored() == self._seen:
            self._keep_own_work()
        if self._wanted() != self._made_for or self._stored() != self._seen:
            self._made_for, self._task = self._wanted(), None
            try:
                self._task = self._make_task()
            except (ValueError, TypeError, LookupError):
                self.give_up()
                self._task = self._make_task()
            self._keep_own_work()

    def give_up(self) -> None:
        if isinstance(part := self._wanted(), str):
            self._room.work.put_aside(part)

    def draw(self) -> Child:
        if instead := self._instead() or self._late():
            return instead
        return self._top(), self._task.stage() if self._task else None

    def next_by_itself(self) -> tuple[int, str] | None:
        return self._task.next_by_itself() if self._task and not self._instead() else None

    def cover(self) -> None:
        group = self.group
        if group and time.time() - group[0].tapped > LONG_PAUSE and group[0].known:
            self._showing = "still me"
        if self._task:
            self._task.cover()

    def action_for(self, name: str) -> Callable[..., Any] | None:
        if self._stored() != self._seen:
            self.keep()
        own = super().action_for(name)
        found = own or (self._task and not self._instead() and self._task.action_for(name))
        works = name == "typed" or not own
        for student in self.group if found else ():
            if time.time() - student.tapped > 60 or (works and not student.known):
                known = student.known or works
                self._room.roster.change(student, tapped=time.time(), known=known)
        return found or None

    def do_join(self) -> None:
        self._door.join(self._device)
        self._greet()

    def do_add_partner(self) -> None:
        self._door.join(self._device, as_partner=True)
        self._showing = "me"

    def do_claim(self, animal: str) -> None:
        for student in self._room.roster.members:
            if student.animal == animal:
                self._door.claim(self._device, student)
        self._showing = ""

    def do_use_card(self, sharing: int) -> None:
        self._door.use_card(self._device, sharing=bool(sharing))
        self._greet()

    def do_leave(self, animal: str) -> None:
        for student in self.group:
            if student.animal == animal:
                self._room.leave(student)
        self._showing = ""

    def do_come_back(self) -> None:
        for student in self.group:
            self._room.stand_in(student, away=False)

    def do_take_up(self, place: int) -> None:
        """Work that was put aside, or at her own board, a table that she left."""
        room, part = self._room, self._wanted()
        if isinstance(part, str) and 0 <= place < len(room.work.earlier(part)):
            room.work.bring_back(part, place)
        elif room.round.plan.activity == OWN_BOARDS:
            room.take_back(self._device, place)
        self._showing = ""

    def do_typed(
        self, lesson: str, students: str, edition: str, asked: str, fields: dict[str, Any]
    ) -> None:
        """Typing says what it is for, since a page that was offline may deliver it much later."""
        room, screen, typing = self._room, self._task, ("typed", lesson, students, edition)
        if isinstance(screen, LessonInClass) and (box := screen.box_for(typing, asked)):
            box.do_answer_type(asked, fields)
        elif question := room.lessons.as_asked(lesson, asked, edition):
            type_late(self.host, room, self._device, students.split(), lesson, question, fields)

    def do_show(self, page: str) -> None:
        self._door.withdraw(self._device)
        self._showing = page if page in ("me", "partner", "find") else ""

    def do_tab(self, tab: str) -> None:
        if self.group and tab in self._offered and not self._room.notices.paused:
            self._room.roster.change(self.group[0], tab=tab)

    @property
    def _offered(self) -> tuple[str, ...]:
        return OFFERED.get(self._room.round.plan.activity, ())

    def _greet(self) -> None:
        self._showing = ""
        if group := self.group:
            self.host.say(_("You are {names}.").format(names=names(group)))

    def _instead(self) -> Html | None:
        """The page that stands in front of the task, if any does."""
        room, group, showing = self._room, self.group, self._showing
        if group and room.notices.paused:
            return join_pages.paused()
        if claim := self._door.claim_at(self._device):
            return join_pages.claimed(room.roster[claim.student], claim, group)
        if showing == "find":
            return join_pages.find(room, self._device)
        if not group:
            return join_pages.welcome(room)
        if showing == "partner":
            return join_pages.partner(room, group)
        if showing:
            return join_pages.me(group, self._earlier(), after_a_while=showing == "still me")
        return join_pages.away(group) if all(student.away for student in group) else None

    def _late(self) -> Child:
        """In place of the ending of a game that she had no part in."""
        table = self._room.table_at(self._device) if self._room.round.plan.has_tables else None
        if not (table and (place := DevicePlace(self._room, table, self._device)).came_late()):
            return None
        animals = [student.animal for student in self.group]
        where = table.plan.activity == TABLES and _("Table {number}").format(number=table.number)
        ready = place.play_again(_("I am ready"))
        return join_pages.page(animals, _("You are in the next game!"), tag("p", where), ready)

    def _earlier(self) -> list[Html]:
        room, part = self._room, self._wanted()
        offers: dict[int, str] = {}
        if isinstance(part, str):
            offers = {at: piece["summary"] for at, piece in enumerate(room.work.earlier(part))}
        elif room.round.plan.activity == OWN_BOARDS:
            unfinished = _("An unfinished game")
            offers = {t.number: unfinished for t in room.round.waiting_for(self.group[0].id)}
        return [join_pages.earlier(what, action("take_up", at)) for at, what in offers.items()]

    def _stored(self) -> object:
        """If this changes behind the screen's back, the screen is made again and writes nothing."""
        part, stored = self._made_for, self._room.parts.stored
        if not isinstance(part, str):
            return None
        name = part.rpartition("/")[2]
        answers = [(s.id, stored.get(f"answers/{s.id}/{name}")) for s in self.group]
        return stored.get(part), answers if isinstance(self._task, LessonInClass) else None

    def _wanted(self) -> object:
        """Her table, or the name of the part that keeps her own screen."""
        group, offered = self.group, self._offered
        if group and (lesson := self._room.round.plan.lesson):
            return f"work/{group[0].id}/{part_for(lesson)}"
        if not (group and offered):
            return self._room.table_at(self._device)
        if offered == (INVENT,):  # a pair goes on with its game, whichever of them came first today
            parts = [f"work/{student.id}/{INVENT}" for student in group]
            begun = (part for part in parts if self._room.parts.get(part, {}).get("summary"))
            return next(begun, parts[0])
        lead = group[0]
        return f"work/{lead.id}/{lead.tab if lead.tab in offered else offered[0]}"

    def _make_task(self) -> Screen | None:
        room, wanted = self._room, self._made_for
        if isinstance(wanted, str):
            screen = self._own_screen(wanted.rpartition("/")[2])
            if screen and (kept := room.parts.get(wanted)):
                screen.restore(kept["work"])
            return screen
        if table := room.table_at(self._device):
            return DevicePlace(room, table, self._device).screen(self.host)
        return None

    def _own_screen(self, name: str) -> Screen | None:
        """None for a lesson whose file has gone."""
        if name in OWN_SCREENS:
            return OWN_SCREENS[name](self.host)
        lesson = all_lessons().get(self._room.round.plan.lesson)
        if not (lesson and lesson.steps):
            return None
        return LessonInClass(self.host, lesson, self._room, [s.id for s in self.group])

    def _keep_own_work(self) -> None:
        screen, part = self._task, self._made_for
        # If she has gone to another device or been deleted, this copy is no longer hers.
        if screen and isinstance(part, str) and any(s.id in part for s in self.group):
            games, students = [screen], [student.id for student in self.group]
            if isinstance(screen, LessonInClass):
                screen.record()
                games = list(screen.games.values())
            self._room.work.keep(
                part, {"summary": screen.summary(), "work": screen.dump()}, students
            )
            if isinstance(screen, WorkshopScreen):
                stored = self._room.parts.stored
                for student in students:
                    if stored.get(f"work/{student}/{INVENT}") == stored[part]:
                        self._room.inventions.offer(student, screen.invention, screen.way)
            for game in games:
                if hasattr(game, "table") and game.table.finished_here:
                    self._room.count_own_game(self._device, game.table.match)
        self._seen = self._stored()

    def _top(self) -> Html:
        group, tabs = self.group, self._offered
        mine = button(
            action("show", "me"),
            [sprite(student.animal) for student in group],
            tag("span", names(group)),
            look="sk-button.me",
            aria_label=_("You are {names}.").format(names=names(group)),
            data_always=True,
        )
        choices = [
            button(
                action("tab", tab),
                sprite(games()[tab].picture),
                tag("span", _(games()[tab].title)),
                aria_pressed=str(str(self._made_for).endswith(tab)).lower(),
                data_always=True,
            )
            for tab in tabs
            if len(tabs) > 1
        ]
        return tag("nav.sk-tabs", mine, choices or self._where())

    def _where(self) -> Html:
        room, table = self._room, self._room.table_at(self._device)
        activity, place = room.round.plan.activity, ""
        if room.round.plan.lesson:
            missing = _("This lesson is missing. Tell your teacher.")
            return tag("p.task", tag("span", self._task.spoken_name() if self._task else missing))
        if table and activity == TABLES:
            place = _("Table {number}").format(number=table.number)
        elif table and activity == TEAMS:
            place = seat_name(table, holders(room, table, table.seat_of(self.group[0].id) or 0))
        mine = table is not None and not table.one_holds_all and room.may_move(self._device, table)
        turn = mine and tag("b.your-turn", _("Your turn!"))
        return tag(
            "p.task",
            tag(
                "span", place and tag("b", place), " ", task(room.round.plan), data_aloud=OWN_WORDS
            ),
            turn,
        )
