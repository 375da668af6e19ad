"""The form on which the teacher plans the next round."""

from dataclasses import replace
from typing import Any

from seasonkit.classroom.plans import TEAMS, Plan
from seasonkit.classroom.screens.tasks import ACTIVITIES, task
from seasonkit.core.games import games
from seasonkit.core.i18n import _
from seasonkit.core.screens.class_table import choice
from seasonkit.core.screens.html import Html, action, sprite, tag

_CHOICES = {
    "activity": ACTIVITIES,
    "game": {name: (game.picture, game.title) for name, game in games().items()},
}


def changed(plan: Plan, field: str, value: Any) -> Plan:
    if str(value) in _CHOICES.get(field, ()):
        return replace(plan, **{field: value})
    setups = {name: setup.changed(field, value) for name, setup in plan.setups.items()}
    return replace(plan, setups=setups)


def described(plan: Plan) -> str:
    if plan.lesson:
        return _("Lesson")
    details = plan.setup.described() if plan.has_tables else []
    return " · ".join([_(ACTIVITIES[plan.activity][1]), *details])


def form(plan: Plan, *, all_rules: bool) -> Html:
    details = plan.setup.form(solo=plan.solo, one_table=plan.activity == TEAMS, all_rules=all_rules)
    return tag(
        "form.plan",
        _choose("activity", plan.activity),
        plan.has_tables and (_choose("game", plan.game), details),
        tag("p.sk-small", _("Students will read: “{task}”").format(task=task(plan))),
        data_live=action("plan"),
    )


def _choose(field: str, chosen: str) -> Html:
    buttons = (
        choice(field, name, name == chosen, sprite(art), _(title))
        for name, (art, title) in _CHOICES[field].items()
    )
    return tag("div.choices", buttons)
