"""What the teacher's pages share."""

from seasonkit.classroom.room import Room
from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, Html, action, button, tag
from seasonkit.core.screens.screen import Host, Screen


class TeacherPage(Screen):
    """One tab, for one class."""

    look = "sk-desk"

    def __init__(self, host: Host, room: Room) -> None:
        super().__init__(host)
        self.room = room


def card(title: Child, *body: Child, look: str = "") -> Html:
    return tag(".".join(["section.card", *look.split()]), tag("h2", title), body)


def row(*buttons: Child) -> Html:
    return tag("div.row", buttons)


def are_you_sure(question: str, yes: str, do: str) -> Html:
    """Guarded, so that a second tap on Delete does not answer it."""
    return tag(
        "div.sure",
        tag("p", question, role="alert", tabindex=-1, data_focus=True),
        row(button(do, yes, data_guard=True), button(action("ask", ""), _("Cancel"))),
    )
