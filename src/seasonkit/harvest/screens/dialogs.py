"""The pages that take the harvest board's place for a moment: settings, and how to play."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from seasonkit.core.i18n import _
from seasonkit.core.i18n.players import LONGEST_NAME, animal, player_name
from seasonkit.core.screens.html import (
    Child,
    Html,
    action,
    button,
    menu,
    sprite,
    tag,
    text_box,
    tick_box,
)
from seasonkit.core.screens.toolbar import icon
from seasonkit.harvest.match import wording as says
from seasonkit.harvest.match.settings import GARDENS, HELPING, OPTIONS, WHO, Settings
from seasonkit.harvest.rules import CROPS, WINTER, Rules
from seasonkit.harvest.screens.face_pictures import face_picture
from seasonkit.harvest.screens.faces import what_faces_do


def back_button(look: str = "sk-button") -> Html:
    return button(action("dialog", ""), _("Back to the game"), look=look, data_focus=True)


def three_pictures(settings: Settings, planting: bool, *, brief: bool) -> list[Html]:
    """The game in three steps. They tell only the rules that are in play."""
    rules = settings.rules
    helping = settings.helping and rules.seats > 1
    weather = ("die-fall", "leaf") if planting else ("die-winter", "snowflake")
    steps = [
        (
            ("die-carrot", "carrot"),
            _("Roll and plant") if planting else _("Roll and pick"),
            _("Tap the vegetable that the die shows. The star means any one you like."),
        ),
        (
            weather,
            _("Beat Fall") if planting else _("Beat Winter"),
            _("The leaf puts a piece on the picture. Finish every garden before it is covered!")
            if planting
            else _(
                "The snowflake puts a piece on the picture. "
                "Finish every garden before it is covered!"
            ),
        ),
        (
            ("hands" if helping else "basket", "sun"),
            _("Help each other") if helping else _("Finish your garden"),
            _helping(settings, planting),
        ),
    ]
    if rules.invented:
        steps[:2] = _invented_steps(rules, planting)
    return [
        tag(
            "li",
            tag("span.pictures", sprite(cause), icon("next"), sprite(effect)),
            tag("b", title),
            not brief and tag("p", text),
        )
        for (cause, effect), title, text in steps
    ]


def _helping(settings: Settings, planting: bool) -> str:
    rules = settings.rules
    helping_rules = {
        _(says.WAYS[settings.way]) if settings.way else _("You may help in any garden."): (
            settings.helping and rules.seats > 1
        ),
        _(says.WAYS["alone"]): not settings.helping,
        _("When a garden is done, a piece comes off."): rules.finish_bonus,
        _("Once yours is done, the leaf takes a piece off.")
        if planting
        else _("Once yours is done, the snowflake takes a piece off."): rules.snowflake_helps
        and WINTER in rules.die,
    }
    return " ".join(rule for rule, in_play in helping_rules.items() if in_play)


def _invented_steps(rules: Rules, planting: bool) -> list[tuple[tuple[str, str], str, str]]:
    """The first two steps in brief, with faces that this die has."""
    faces = [(name, rules.effects[name]) for name in rules.die]
    steps = []
    for name, face in [(name, face) for name, face in faces if face.picks][:1]:
        crop = face.crop if face.crop in CROPS else "carrot"
        title = _("Roll and plant") if planting else _("Roll and pick")
        steps.append(((face_picture(name, face), crop), title, ""))
    for name, face in [(name, face) for name, face in faces if face.winter > 0][:1]:
        pictures = face_picture(name, face, planting), "leaf" if planting else "snowflake"
        title = _("Beat Fall") if planting else _("Beat Winter")
        steps.append((pictures, title, ""))
    return steps


def how_to_play(settings: Settings, planting: bool) -> Html:
    rules = settings.rules
    told: Child = tag("ol.sk-steps", three_pictures(settings, planting, brief=False))
    if rules.invented:
        aim = _("Finish every garden before the picture is covered!")
        told = what_faces_do(rules, planting), tag("p", aim, " ", _helping(settings, planting))
    return tag(
        "div.sk-dialog",
        tag("h2", _("How to play")),
        told,
        tag("div.sk-buttons", back_button("sk-button.sk-go")),
    )


def option_control(settings: Settings, name: str) -> Html:
    option, value = OPTIONS[name], settings.value(name)
    if not option.most:
        return tick_box(name, _(option.label), value)
    most = settings.rules.gardens if name == "players" else option.most
    counts = {n: str(n) for n in range(1, most + 1)}
    if name == "per_crop" and len(set(rows := settings.rules.rows)) > 1:
        counts[value] = "-".join(map(str, rows))
    return menu(name, _(option.label), counts, value)


class SettingsForm:
    """The settings as they are being changed. Names are held as typed, spaces and all."""

    def __init__(self, settings: Settings) -> None:
        self._chosen, self._names = settings, list(settings.names)

    @property
    def settings(self) -> Settings:
        return replace(self._chosen, names=tuple(self._names))

    def change(self, field: str, value: Any) -> None:
        if field in OPTIONS:
            self._chosen = self._chosen.changed(field, value)
        elif field.startswith("name"):
            self._names[int(field[-1])] = str(value)[:LONGEST_NAME]
        else:
            computers = list(self._chosen.computers)
            computers[int(field[-1])] = value
            self._chosen = replace(self._chosen, computers=tuple(computers))

    def draw(self, strategies: Iterable[str], has_coach: bool) -> Html:
        groups: dict[str, list[Child]] = {WHO: [], GARDENS: [], HELPING: []}
        way = self._chosen.way  # it settles who helps, and leaves a coach nothing to say
        ruled = self._chosen.rules.after_turn is not None
        for name, option in OPTIONS.items():
            if ruled and (option.needs_coach or name == "planting"):
                continue
            if (has_coach and not way) if option.needs_coach else not (way and name == "helping"):
                groups[option.group].append(option_control(self._chosen, name))
        who = {"": _("A person")} | {
            name: _("Computer: {strategy}").format(strategy=says.strategy_name(name))
            for name in strategies
        }
        groups[WHO].insert(1, [self._seat(seat, who) for seat in range(self._chosen.rules.seats)])
        groups[WHO].append(tag("p.sk-small", _("No real names needed.")))
        columns = [tag("fieldset", tag("legend", _(title)), c) for title, c in groups.items()]
        return tag(
            "form.sk-dialog.settings",
            tag("div.columns", columns),
            tag(
                "div.sk-buttons",
                tag("button.sk-button.sk-go", _("Done"), type="submit"),
                button(action("cancel"), _("Cancel"), data_focus=True),
                tag("p.sk-small", _("New rules start a new game. Undo brings the old one back.")),
            ),
            data_do=action("settle"),
            data_live=action("draft"),
            aria_label=_("Settings"),
        )

    def _seat(self, seat: int, who: dict[str, str]) -> Html:
        name = text_box(
            f"name{seat}",
            sprite(animal(seat)),
            self._names[seat],
            placeholder=player_name(seat),
            maxlength=LONGEST_NAME,
            aria_label=_("Name of player {number}").format(number=seat + 1),
        )
        spoken = _("Who plays for player {number}").format(number=seat + 1)
        player = menu(f"computer{seat}", None, who, self._chosen.computers[seat], aria_label=spoken)
        return tag("div.seat", name, player)
