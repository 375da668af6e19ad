"""The teacher's page for her classes: naming, switching, exporting and deleting."""

from functools import partial
from typing import Any

from seasonkit.classroom.room import Room
from seasonkit.classroom.school import School
from seasonkit.classroom.screens.teacher.page import TeacherPage, are_you_sure, card, row
from seasonkit.classroom.screens.teacher.status import as_typed
from seasonkit.classroom.sheets import export, export_name
from seasonkit.core.i18n import _, ngettext
from seasonkit.core.i18n.players import LONGEST_NAME
from seasonkit.core.screens.html import Child, action, button, tag, text_box
from seasonkit.core.screens.screen import Host
from seasonkit.core.screens.toolbar import icon


def class_name(room: Room) -> str:
    return room.notices.name.strip() or room.notices.code


class ClassesPage(TeacherPage):
    def __init__(self, host: Host, room: Room, school: School, folder: str) -> None:
        super().__init__(host, room)
        self._school, self._folder, self._asking = school, folder, ""

    def draw(self) -> Child:
        room = self.room
        box = text_box(f"name {room.id}", _("Name"), room.notices.name, maxlength=LONGEST_NAME)
        question = _("Delete {name}, with all its students and games? This cannot be undone.")
        sure = (
            question.format(name=class_name(room)),
            _("Delete for good"),
            action("delete", room.id),
        )
        this = card(
            _("This class"),
            tag("form", box, data_live=action("name")),
            button(action("export"), icon("save"), _("Export everything")),
            tag(
                "p.sk-small", _("Spreadsheets of students and games, with any real names in them.")
            ),
            are_you_sure(*sure)
            if self._asking
            else button(action("ask", "delete"), _("Delete this class for good…")),
        )
        kept = _(
            "Everything is kept on this computer, in {folder}, until you delete it. Nothing is "
            "sent beyond the class’s own devices."
        )
        new = button(action("add", len(self._school.rooms)), _("New class"), data_guard=True)
        every = card(
            _("Your classes"),
            tag("div.roster", map(self._class, self._school.rooms.values())),
            row(new),
            tag("p.sk-small", kept.format(folder=self._folder)),
        )
        return tag("div.columns", this, every)

    def do_name(self, fields: dict[str, Any]) -> None:
        for value in fields.values():
            self.room.announce(name=as_typed(value))

    def do_export(self) -> None:
        job = partial(export, self.room.id, dict(self.room.parts.stored))
        self.host.work(job, partial(self.host.download, export_name(self.room)))

    def do_ask(self, question: str) -> None:
        self._asking = question

    def do_delete(self, room: str) -> None:
        if room == self.room.id:
            self._school.delete(self.room)

    def do_add(self, count: int) -> None:
        if count == len(self._school.rooms):
            self._school.add()

    def do_switch(self, room: str) -> None:
        self._school.open(room)

    def _class(self, room: Room) -> Child:
        count = len(room.roster.members)
        size = ngettext("{count} student", "{count} students", count).format(count=count)
        face = tag("span", tag("b", class_name(room)), " ", tag("small", size))
        pressed = str(room is self.room).lower()
        return button(
            action("switch", room.id), face, look="sk-button.student", aria_pressed=pressed
        )
