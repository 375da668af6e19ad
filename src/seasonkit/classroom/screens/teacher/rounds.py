"""The teacher's page for play: the next round, and every table at a glance."""

from collections.abc import Iterator
from typing import Any

from seasonkit.classroom.inventions import planned
from seasonkit.classroom.plans import HARVEST, INVENT, OWN_BOARDS, TABLES, TEAMS, Plan
from seasonkit.classroom.room import Room
from seasonkit.classroom.roster import Student
from seasonkit.classroom.screens.seats import holders, seat_name
from seasonkit.classroom.screens.teacher import plan_form
from seasonkit.classroom.screens.teacher.inventions import Offers, inventions
from seasonkit.classroom.screens.teacher.page import TeacherPage, are_you_sure, card, row
from seasonkit.classroom.screens.teacher.status import chip, progress, status
from seasonkit.classroom.tables import ClassTable
from seasonkit.core.i18n import _
from seasonkit.core.i18n.players import games_finished
from seasonkit.core.screens.html import Child, Html, action, button, sprite, tag
from seasonkit.core.screens.screen import Host
from seasonkit.core.screens.toolbar import icon


class RoundsPage(TeacherPage):
    def __init__(self, host: Host, room: Room) -> None:
        super().__init__(host, room)
        self.plan = Plan() if room.round.plan.lesson else room.round.plan
        self._all_rules = False
        self._offers: Offers = {}  # as last drawn, so that she gets the game that she has read
        self._chosen = ""  # the student who is being moved
        self._asking = ""  # about deleting this round

    def draw(self) -> Child:
        room, this = self.room, self.room.round
        self._drop_deleted_invention()
        self._offers = {student: (game, way) for student, game, way in room.inventions.on_offer()}
        # Its key changes with the round, so the guard keeps a second tap from starting another.
        start = button(
            action("start", this.number),
            _("Start this round"),
            icon("next"),
            look="sk-button.sk-go",
            data_guard=True,
        )
        planning = card(
            _("Next round"), plan_form.form(self.plan, all_rules=self._all_rules), start
        )
        title = _("Round {number}").format(number=this.number)
        count = room.results.by_round[this.number]
        seated = this.plan.activity in (TABLES, TEAMS)
        how = seated and _("To move a student, tap the animal and then a seat.")
        now = card(
            f"{title}: {plan_form.described(this.plan)}",
            tag("div.row.moving", self._moving() or tag("p", games_finished(count), " ", how)),
            tag("div.tables", self._tables() if this.plan.has_tables else self._own_work()),
        )
        invented = inventions(room, self._offers, self.plan)
        parts = (invented, now) if this.plan.activity == INVENT else (now, invented)
        return tag("div.columns", planning, tag("div.stack", parts, self._earlier()))

    def do_pick(self, field: str, value: str) -> None:
        self.do_plan({field: value})

    def do_plan(self, fields: dict[str, Any]) -> None:
        for field, value in fields.items():
            self.plan = plan_form.changed(self.plan, field, value)

    def do_use_invention(self, student: str) -> None:
        if student in self._offers:
            self.plan = planned(self.plan, student, *self._offers[student])

    def do_all_rules(self) -> None:
        self._all_rules = not self._all_rules

    def do_start(self, after: int) -> None:
        if after == self.room.round.number:
            self._drop_deleted_invention()
            plan = self.plan
            plays_it = plan.has_tables and plan.game == HARVEST
            self.room.start(plan if plays_it else plan.without_invention())
            self._chosen = ""

    def do_go_back(self, number: int) -> None:
        self.room.go_back(number)

    def do_ask(self, question: str) -> None:
        self._asking = question

    def do_delete_round(self, number: int) -> None:
        self.room.delete_round(number)
        self._asking = ""

    def do_choose(self, student: str) -> None:
        self._chosen = "" if student == self._chosen else student

    def do_move(self, table: int | None, seat: int) -> None:
        chosen, self._chosen = self._chosen, ""
        self.room.move_seat(self.room.roster[chosen], table, seat)

    def do_stand_in(self, student: str, away: int) -> None:
        self.room.stand_in(self.room.roster[student], bool(away))
        self._chosen = ""

    def do_next_game(self, table: int) -> None:
        self.room.next_game(self.room.round.tables[table])

    def _drop_deleted_invention(self) -> None:
        if self.plan.inventor not in self.room.roster.students:
            self.plan = self.plan.without_invention()

    def _earlier(self) -> Child:
        rows = []
        for number, one in reversed(self.room.rounds.items()):
            if self._asking == one.path:
                question = _(
                    "Delete round {number}, with its unfinished games? This cannot be undone."
                )
                do = action("delete_round", number)
                rows.append(are_you_sure(question.format(number=number), _("Delete for good"), do))
            elif one is not self.room.round:
                label = _("Go back to round {number}").format(number=number)
                back = button(action("go_back", number), icon("undo"), label, data_guard=True)
                delete = button(action("ask", one.path), _("Delete for good…"), look="sk-tool")
                described = tag("p", plan_form.described(one.plan))
                rows.append(row(back, described, one.plan.has_tables and delete))
        return bool(rows) and card(_("Earlier rounds"), rows)

    def _moving(self) -> Child:
        student, activity = (
            self.room.roster.students.get(self._chosen),
            self.room.round.plan.activity,
        )
        if not student or activity not in (TABLES, TEAMS):
            return None
        return (
            sprite(student.animal),
            tag("p", _("Tap a seat to move {name} there.").format(name=student.name)),
            activity == TABLES and button(action("move", None, 0), _("To a new table")),
            _stand_in_button(student),
            button(action("choose", ""), _("Cancel")),
        )

    def _own_work(self) -> Iterator[Child]:
        room = self.room
        for student in room.roster.members:
            lead = next(iter(room.roster.at(student.device)), student)
            work = " ".join(
                kept["summary"] for kept in room.parts.under(f"work/{lead.id}").values()
            )
            yield tag("div.own", chip(room, student, action("open", student.id)), tag("p", work))
        yield not room.roster.members and tag("p", _("Nobody has joined yet."))

    def _tables(self) -> Child:
        """A game that everyone has left is shown too, so that someone can be seated at it."""
        this = self.room.round
        tables = [
            self._table(table)
            for table in this.tables.values()
            if table.students or (table.is_under_way and this.plan.activity == TABLES)
        ]
        return tables or tag("p", _("Students get a seat as they arrive."))

    def _table(self, table: ClassTable) -> Html:
        room, activity = self.room, table.plan.activity
        title = _("Table {number}").format(number=table.number) if activity == TABLES else ""
        students = [room.roster[student] for student in table.students]
        held_up = [student for student in students if status(room, student).needs_her]
        showing, own = room.notices.projected == table.number, activity == OWN_BOARDS
        project = button(
            action("project", table.number),
            _("On the projector") if showing else _("Project"),
            look="sk-tool",
            aria_pressed=str(showing).lower(),
        )
        seats = [self._seat(table, seat) for seat in range(len(table.seats))]
        return tag(
            "div.table",
            tag("div.head", tag("h3", title) if title else seats if own else None, project),
            not own and tag("div.seats", seats),
            progress(table),
            table.match.over and button(action("next_game", table.number), _("Next game")),
            not (own or table.match.over) and map(_stand_in_button, held_up),
            classes={"calling": bool(held_up), "wide": activity == TEAMS},
            data_key=table.number,
        )

    def _seat(self, table: ClassTable, seat: int) -> Html:
        room, activity, students = self.room, table.plan.activity, holders(self.room, table, seat)
        here = action("move", table.number, seat)
        moving = self._chosen in room.roster.students and self._chosen not in table.seats[seat]

        def tapped(student: Student) -> str:
            if activity == OWN_BOARDS:
                return action("open", student.id)
            return here if moving else action("choose", student.id)

        chips = [chip(room, s, tapped(s), chosen=s.id == self._chosen) for s in students]
        empty = button(
            here, sprite("robot"), _("Computer"), look="sk-button.student.gone", disabled=not moving
        )
        team = activity == TEAMS and tag("h3", seat_name(table, students))
        return tag("div.seat", team, chips or empty)


def _stand_in_button(student: Student) -> Html:
    label = _("Give the seat back to {name}") if student.away else _("Computer plays for {name}")
    do = action("stand_in", student.id, int(not student.away))
    return button(do, sprite("robot"), label.format(name=student.name), look="sk-button.stand-in")
