"""The students' invented games, from which the teacher chooses one for the class."""

from seasonkit.classes.plans import Plan
from seasonkit.classes.room import Room
from seasonkit.i18n import _
from seasonkit.i18n.harvest import game_name, strategy_name
from seasonkit.matches.harvest.invention import Invention
from seasonkit.matches.harvest.settings import rough_minutes
from seasonkit.screens.core.html import Child, action, button, sprite, tag
from seasonkit.screens.harvest.faces import whole_die
from seasonkit.screens.teacher.page import card
from seasonkit.screens.teacher.status import titled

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
