"""What the class is doing, in a child's words."""

from seasonkit.classroom.plans import FREE_PLAY, INVENT, OWN_BOARDS, TABLES, TEAMS, Plan
from seasonkit.core.i18n import N_, _

ACTIVITIES = {  # each one's picture and name
    FREE_PLAY: ("star", N_("Free play")),
    OWN_BOARDS: ("carrot", N_("Own boards")),
    TABLES: ("hands", N_("Tables")),
    TEAMS: ("trophy", N_("One game, in teams")),
    INVENT: ("die-blank", N_("Invent a game")),
}


def task(plan: Plan) -> str:
    if plan.lesson:
        return _("Do the lesson, one step at a time.")
    if plan.activity == INVENT:
        return _("Invent a game, and find out if it is fair.")
    if not plan.has_tables:
        return _("Choose a game, and play.")
    return plan.setup.task()
