"""What both games show at a class's table, beside the game itself."""

from seasonkit.classroom.plans import TEAMS
from seasonkit.classroom.room import Room
from seasonkit.classroom.roster import names
from seasonkit.classroom.tables import ClassTable
from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Html, action, button, tag
from seasonkit.core.screens.toolbar import aloud_tool, icon, tool, toolbar, undo_tool

PROJECTOR = ""  # in place of a device: it holds no seat


def tools(device: str, can_undo: bool) -> Html:
    if device == PROJECTOR:
        return toolbar(aloud_tool())
    how = tool(action("dialog", "help"), "help", _("How to play"), data_always=True)
    return toolbar(undo_tool(can_undo), how, aloud_tool())


def play_again(room: Room, table: ClassTable, device: str) -> Html:
    """The button, or who is still looking at the result."""
    if device == PROJECTOR:
        return Html()
    if table.plan.activity == TEAMS:
        return tag("p.sk-wait", _("Your teacher starts the next game."))
    if room.roster.at(device)[0].id not in table.ready:
        face = icon("again"), _("Play again")
        return button(action("again"), face, look="sk-button.sk-go", data_guard=True)
    others = [room.roster[other] for other in room.present(table) if other not in table.ready]
    waiting = _("Waiting for {names} to tap Play again.").format(names=names(others))
    return tag("p.sk-wait", bool(others) and waiting, role="status")
