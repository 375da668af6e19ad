"""The teacher's first page: the way in, who is asking at the door, and the roster."""

from typing import Any

from seasonkit.classroom.door import Door
from seasonkit.classroom.room import Room
from seasonkit.classroom.roster import Student
from seasonkit.classroom.screens.network import Network
from seasonkit.classroom.screens.teacher.page import TeacherPage, are_you_sure, card, row
from seasonkit.classroom.screens.teacher.status import as_typed, chip, titled
from seasonkit.classroom.screens.teacher.way_in import first_steps, way_in, what_to_try
from seasonkit.core.i18n import _, ngettext
from seasonkit.core.i18n.players import LONGEST_NAME
from seasonkit.core.screens.html import Child, Html, action, button, sprite, tag, text_box
from seasonkit.core.screens.screen import Host


class StudentsPage(TeacherPage):
    def __init__(self, host: Host, room: Room, door: Door, network: Network) -> None:
        super().__init__(host, room)
        self._door, self._network = door, network
        self._chosen = self._asking = ""
        self._helping = False

    def draw(self) -> Child:
        room, chosen = self.room, self.room.roster.students.get(self._chosen)
        removed = [student for student in room.roster.students.values() if student.removed]
        chips = [
            chip(room, student, action("choose", student.id), chosen=student is chosen)
            for student in (*room.roster.members, *removed)
        ]
        cards = tag("a.sk-button", _("Print animal cards"), href="cards", target="_blank")
        roster = card(
            _("Students"),
            tag("div.roster", chips) if chips else first_steps(self._network),
            bool(chips)
            and row(cards, tag("p.sk-small", _("Tap a student to add a real name, or for more."))),
        )
        beside = (
            self._details(chosen) if chosen else way_in(room, self._network, helping=self._helping)
        )
        advice = self._helping and self._network.is_open and what_to_try(self._network)
        stack = tag("div.stack", tag("div", self._claims()), tag("div", advice), roster)
        return tag("div.columns", beside, stack)

    def do_let_in(self, ip: str) -> None:
        self._network.open(ip)

    def do_shut_out(self) -> None:
        self._network.close()

    def do_help(self) -> None:
        self._helping = not self._helping

    def do_lock(self, locked: int) -> None:
        self.room.announce(locked=bool(locked))

    def do_answer(self, student: str, number: int, yes: int) -> None:
        self._door.answer(student, number, yes=bool(yes))

    def do_choose(self, student: str) -> None:
        self._chosen, self._asking = "" if student == self._chosen else student, ""

    def do_ask(self, question: str) -> None:
        self._asking = question

    def do_name(self, student: str, fields: dict[str, Any]) -> None:
        for value in fields.values():
            self.room.roster.change(
                self.room.roster[student], real_name=as_typed(value), known=True
            )

    def do_remove(self, student: str) -> None:
        self.room.remove(self.room.roster[student])

    def do_put_back(self, student: str) -> None:
        self.room.roster.change(self.room.roster[student], removed=False)

    def do_really(self, mistaken: str, student: str) -> None:
        self.room.merge(self.room.roster[mistaken], self.room.roster[student])
        self._chosen, self._asking = student, ""

    def do_delete(self, student: str) -> None:
        self.room.delete(self.room.roster[student])
        self._chosen = self._asking = ""

    def do_clear(self, student: str) -> None:
        self.room.work.delete_put_aside(self.room.roster[student].id)
        self._asking = ""

    def _claims(self) -> Child:
        rows = []
        for student_id, _device, number, _proved in self._door.asking:
            student = self.room.roster[student_id]
            says = _("The device that shows {number} says that it is {name}.")
            if student.removed:
                says = _(
                    "You removed {name} from the device that shows {number}. "
                    "May it join as a new animal?"
                )
            taken = _("{name} is online on another device.").format(name=student.name)
            words = tag(
                "p",
                says.format(number=number, name=titled(student)),
                self.room.is_online(student) and (" ", tag("b", taken)),
            )
            yes = button(action("answer", student_id, number, 1), _("Yes"), look="sk-button.sk-go")
            no = button(action("answer", student_id, number, 0), _("No"))
            rows.append(tag("div.row.claim", sprite(student.animal), words, yes, no))
        return bool(rows) and card(_("At the door"), rows, look="calling")

    def _details(self, student: Student) -> Html:
        box = text_box(
            f"name {student.id}", _("Real name"), student.real_name, maxlength=LONGEST_NAME
        )
        close = action("choose", student.id)
        return card(
            (sprite(student.animal), student.name),
            tag("form", box, data_live=action("name", student.id), data_do=close),
            tag("p.sk-small", _("It is optional, and stays on this page and in your exports.")),
            self._question(student) or self._choices(student),
            button(close, _("Done"), look="sk-button.sk-go", data_key="done"),
        )

    def _choices(self, student: Student) -> Child:
        return (
            button(action("ask", "really"), _("This is really another animal…")),
            button(action("put_back", student.id), _("Put back in the class"), data_guard=True)
            if student.removed
            else button(action("remove", student.id), _("Remove from the class"), data_guard=True),
            bool(self.room.work.count_put_aside(student.id))
            and button(action("ask", "clear"), _("Delete set-aside work…")),
            button(action("ask", "delete"), _("Delete for good…")),
        )

    def _question(self, student: Student) -> Child:
        room = self.room
        if self._asking == "delete":
            question = _(
                "Delete {name}, with any real name, own games and work? This cannot be undone."
            )
            do = action("delete", student.id)
            return are_you_sure(question.format(name=titled(student)), _("Delete for good"), do)
        if self._asking == "clear":
            count = room.work.count_put_aside(student.id)
            question = ngettext(
                "Delete {count} piece of set-aside work? Answers and results stay.",
                "Delete {count} pieces of set-aside work? Answers and results stay.",
                count,
            )
            return are_you_sure(
                question.format(count=count), _("Delete"), action("clear", student.id)
            )
        if first := room.roster.students.get(self._asking):
            question = _(
                "Give {name}’s work to {other}, and keep only {other}? This cannot be undone."
            )
            asked = question.format(name=titled(student), other=titled(first))
            return are_you_sure(asked, _("Yes"), action("really", student.id, first.id))
        if self._asking != "really":
            return None
        others = [other for other in room.roster.members if other is not student]
        if room.is_online(student):  # one child is not at two devices
            others = [o for o in others if o.device == student.device or not room.is_online(o)]
        return (
            tag("p", _("Tap the animal that this student had before.")),
            [chip(room, other, action("ask", other.id)) for other in others],
            button(action("ask", ""), _("Cancel")),
        )
