"""The pages on which a device finds out who is at it. None needs any typing."""

from seasonkit.classroom.door import Claim
from seasonkit.classroom.room import Room
from seasonkit.classroom.roster import MOST_AT_A_DEVICE, Student, names
from seasonkit.core.i18n import _
from seasonkit.core.screens.aloud import OWN_WORDS
from seasonkit.core.screens.html import Child, Html, action, button, sprite, tag
from seasonkit.core.screens.toolbar import aloud_tool, icon, toolbar

_GO = "sk-button.sk-go"


def page(pictures: list[str], heading: str, *rest: Child) -> Html:
    faces = tag("div.faces", map(sprite, pictures))
    title = tag("h2", heading, tabindex=-1, data_focus=True, data_aloud=OWN_WORDS)
    return tag(
        "div.sk-stage.sk-poster", toolbar(aloud_tool()), tag("div.poster", faces, title, rest)
    )


def _buttons(*buttons: Child) -> Html:
    return tag("div.sk-buttons", buttons)


def _back() -> Html:
    return button(action("show", ""), icon("undo"), _("Back"))


def _been_here(label: str) -> Html:
    return button(action("show", "find"), label)


def welcome(room: Room) -> Html:
    locked = room.notices.locked
    join = button(action("join"), _("Join"), icon("next"), look=f"{_GO}.big")
    return page(
        ["fox", "basket", "owl"],
        _("Welcome!"),
        tag("p", _("The door is locked. Ask your teacher to open it.")) if locked else join,
        bool(room.roster.members) and _buttons(_been_here(_("I already have an animal"))),
    )


def find(room: Room, device: str) -> Html:
    others = (student for student in room.roster.members if student.device != device)
    animals = [
        button(action("claim", s.animal), sprite(s.animal), tag("span", s.name)) for s in others
    ]
    return page([], _("Tap your animal."), tag("div.animals", animals), _buttons(_back()))


def claimed(student: Student, claim: Claim, here: list[Student]) -> Html:
    if not claim.proved:
        heading = _("Show your teacher this number.")
        animal = [] if student.removed else [student.animal]
        return page(animal, heading, tag("p.number", claim.number), _buttons(_back()))
    share = _("{name} and {other} share this device")
    return page(
        [student.animal],
        _("Hello, {name}!").format(name=student.name),
        button(action("use_card", 0), _("Join"), icon("next"), look=f"{_GO}.big"),
        _buttons(
            bool(here)
            and button(
                action("use_card", 1),
                sprite(student.animal),
                sprite(here[0].animal),
                share.format(name=student.name, other=here[0].name),
            ),
            _back(),
        ),
    )


def earlier(summary: str, do: str) -> Html:
    words = tag("span", _("Earlier: {work}").format(work=summary))
    return button(do, icon("undo"), words, data_guard=True)


def me(group: list[Student], work: list[Html], *, after_a_while: bool) -> Html:
    """Who is here, and their earlier `work`. After a while, the device may have changed hands."""
    heading = _("Is this you, {names}?") if after_a_while else _("You are {names}.")
    # Guarded, so that a second tap on her animal does not give it up.
    leave = [
        button(
            action("leave", student.animal),
            sprite(student.animal),
            _("{name} is not here").format(name=student.name),
            data_guard=True,
        )
        for student in group
    ]
    room_for_more = len(group) < MOST_AT_A_DEVICE and not after_a_while
    partner = button(action("show", "partner"), sprite("hands"), _("Add a partner"))
    return page(
        [student.animal for student in group],
        heading.format(names=names(group)),
        button(action("show", ""), _("Carry on"), icon("next"), look=f"{_GO}.big"),
        _buttons(room_for_more and partner, leave),
        bool(work) and not after_a_while and _buttons(work),
    )


def partner(room: Room, group: list[Student]) -> Html:
    new = button(action("add_partner"), _("My partner is new"), look=_GO, data_guard=True)
    return page(
        [group[0].animal, "hands"],
        _("Add a partner"),
        _buttons(not room.notices.locked and new, _been_here(_("My partner has an animal"))),
        _buttons(_back()),
    )


def paused() -> Html:
    return page(["sun"], _("Pause. Look at your teacher."), tag("p", _("Your game will wait.")))


def away(group: list[Student]) -> Html:
    back = button(action("come_back"), _("I am back"), icon("next"), look=f"{_GO}.big")
    return page([group[0].animal, "robot"], _("A computer is keeping your seat."), back)
