"""The form on which the teacher plans the next round."""

from dataclasses import replace
from typing import Any

from seasonkit.cards.computer import LEVELS
from seasonkit.cards.match.settings import HOUSE_RULES
from seasonkit.cards.rules import FEWEST_PLAYERS, MOST_PLAYERS
from seasonkit.cards.screens.wording import level_name
from seasonkit.classroom.plans import CARDS, HARVEST, OWN_BOARDS, TEAMS, Plan
from seasonkit.classroom.screens.tasks import ACTIVITIES, task
from seasonkit.classroom.screens.teacher.page import row
from seasonkit.core.i18n import N_, _
from seasonkit.core.screens.html import Child, Html, action, button, menu, sprite, tag, tick_box
from seasonkit.harvest.match.settings import LENGTHS, OPTIONS, at_length
from seasonkit.harvest.match.wording import game_name, strategy_name
from seasonkit.harvest.rules import RULE_NAMES
from seasonkit.harvest.screens.dialogs import option_control
from seasonkit.harvest.screens.faces import whole_die
from seasonkit.harvest.screens.layout import length_face
from seasonkit.tally.entries import WAYS

_GAMES = {HARVEST: ("carrot", N_("Harvest game")), CARDS: ("card-back", N_("Season cards"))}
_RULES = [name for name in OPTIONS if name in RULE_NAMES]
_CHOICES = {"activity": ACTIVITIES, "game": _GAMES, "way": WAYS, "level": LEVELS}


def changed(plan: Plan, field: str, value: Any) -> Plan:
    if field in _CHOICES and str(value) in _CHOICES[field]:
        return replace(plan, **{field: value})
    if field == "same_dice":
        return replace(plan, same_dice=bool(value))
    if field == "length" and str(value) in LENGTHS:
        plan = plan.without_invention()
        return replace(plan, board=replace(plan.board, rules=at_length(plan.board.rules, value)))
    if field in _RULES:
        return replace(plan, board=plan.board.changed(field, value))
    if field == "card_players":
        return replace(plan, cards=replace(plan.cards, players=int(value)))
    if field in HOUSE_RULES:
        return replace(plan, cards=replace(plan.cards, **{field: value}))
    return plan


def described(plan: Plan) -> str:
    if plan.lesson:
        return _("Lesson")
    parts = [_(ACTIVITIES[plan.activity][1])]
    if plan.has_tables and plan.game == CARDS:
        parts += [_(_GAMES[CARDS][1])]
        parts += [_(HOUSE_RULES[name][0]) for name in HOUSE_RULES if getattr(plan.cards, name)]
    elif plan.has_tables:
        parts += [plan.board.title or game_name(plan.board.rules), strategy_name(plan.way)]
        parts += [_("Same dice")] * plan.same_dice
    return " · ".join(parts)


def form(plan: Plan, *, all_rules: bool) -> Html:
    details = _cards(plan) if plan.game == CARDS else _harvest(plan, all_rules)
    return tag(
        "form.plan",
        _choose("activity", ACTIVITIES, plan.activity),
        plan.has_tables and (_choose("game", _GAMES, plan.game), details),
        tag("p.sk-small", _("Students will read: “{task}”").format(task=task(plan))),
        data_live=action("plan"),
    )


def _choose(field: str, choices: dict[str, tuple[str, str]], chosen: str) -> Html:
    buttons = (
        _choice(field, name, name == chosen, sprite(art), _(title))
        for name, (art, title) in choices.items()
    )
    return tag("div.choices", buttons)


def _choice(field: str, value: str, chosen: bool, *face: Child) -> Html:
    do = action("pick", field, value)
    return button(do, face, aria_pressed=str(chosen).lower(), data_always=True)


def _harvest(plan: Plan, all_rules: bool) -> Child:
    rules, lengths = plan.board.rules, []
    for length in LENGTHS:
        offered = at_length(plan.without_invention().board.rules, length)
        face = tag("span", length_face(length, offered))
        lengths.append(_choice("length", length, offered == rules and not plan.inventor, face))
    more = button(action("all_rules"), _("More rules"), aria_expanded=str(all_rules).lower())
    luck = _("Every table then has the same luck, so the tally has only one game’s worth of it.")
    return (
        tag("div.choices", lengths),
        plan.inventor and tag("p.invented", tag("b", plan.board.title), whole_die(rules)),
        menu("way", _("Way to play"), {way: strategy_name(way) for way in WAYS}, plan.way),
        plan.activity != TEAMS and tick_box("same_dice", _("Same dice for all"), plan.same_dice),
        plan.activity != TEAMS and plan.same_dice and tag("p.sk-small", luck),
        row(more, not plan.inventor and tag("p.sk-small", game_name(rules))),
        all_rules and [option_control(plan.board, name) for name in _RULES],
    )


def _cards(plan: Plan) -> Child:
    sizes = {n: str(n) for n in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)}
    return (
        plan.activity != OWN_BOARDS
        and menu("card_players", _("Players or teams"), sizes, plan.cards.players),
        menu("level", _("Computers"), {level: level_name(level) for level in LEVELS}, plan.level),
        [
            tick_box(name, _(HOUSE_RULES[name][0]), getattr(plan.cards, name))
            for name in HOUSE_RULES
        ],
    )
