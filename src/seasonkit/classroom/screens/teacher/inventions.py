"""The students' invented games, from which the teacher chooses one for the class."""

from seasonkit.classroom.plans import Plan
from seasonkit.classroom.room import Room
from seasonkit.classroom.screens.teacher.page import card
from seasonkit.classroom.screens.teacher.status import titled
from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, action, button, sprite, tag
from seasonkit.harvest.match.invention import Invention
from seasonkit.harvest.match.settings import rough_minutes
from seasonkit.harvest.match.wording import game_name, strategy_name
from seasonkit.harvest.screens.faces import whole_die

Offers = dict[str, tuple[Invention, str]]  # each inventor's game and way of playing


def inventions(room: Room, offers: Offers, plan: Plan) -> Child:
    tiles = []
    for student in room.roster.members:
        if student.id in offers:
            invention, way = offers[student.id]
            minutes = _("about {minutes} min").format(minutes=rough_minutes(invention.rules))
            facts = game_name(invention.rules), strategy_name(way), minutes
            tiles.append(
                button(
                    action("use_invention", student.id),
                    tag("b", invention.name or _("No name yet")),
                    tag("span", sprite(student.animal), " ", titled(student)),
                    whole_die(invention.rules),
                    tag("small", " · ".join(facts)),
                    look="sk-button.invention",
                    aria_pressed=str(plan.inventor == student.id).lower(),
                )
            )
    note = _("Tap one to make it the next round. Until you start it, no other student sees it.")
    return tiles and card(_("Invented games"), tag("p.sk-small", note), tag("div.tables", tiles))
