"""The pages that take the harvest board's place for a moment: settings, and how to play."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from seasonkit.harvest.rules import Rules
from seasonkit.i18n import _
from seasonkit.i18n import harvest as says
from seasonkit.i18n.players import LONGEST_NAME, animal, player_name
from seasonkit.matches.harvest.match import Setup
from seasonkit.matches.harvest.results import MOST_PER_CROP, MOST_WINTER_PIECES, plain
from seasonkit.screens.core.html import (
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
from seasonkit.screens.core.toolbar import icon

_COUNTS = ("gardens", "players", "crops", "per_crop", "winter_pieces")
_SWITCHES = ("finish_bonus", "snowflake_helps", "planting")


def back_button(look: str = "sk-button") -> Html:
    return button(action("dialog", ""), _("Back to the game"), look=look, data_focus=True)


def three_pictures(setup: Setup, planting: bool, *, brief: bool) -> list[Html]:
    """The game in three steps. They tell only the rules that are in play."""
    helping = setup.helping and setup.rules.seats > 1
    helping_rules = {
        _("You may help in any garden."): helping,
        _("This time, stay in your own garden."): not setup.helping,
        _("When a garden is done, a piece comes off."): setup.rules.finish_bonus,
        _("Once yours is done, white takes a piece off."): setup.rules.snowflake_helps,
    }
    white, token = ("die-fall", "leaf") if planting else ("die-winter", "snowflake")
    steps = [
        (
            ("die-carrot", "carrot"),
            _("Roll and plant") if planting else _("Roll and pick"),
            _("Tap the vegetable that the die shows. Black means any one you like."),
        ),
        (
            (white, token),
            _("Beat Fall") if planting else _("Beat Winter"),
            _("White puts a piece on the picture. Finish every garden before it is covered!"),
        ),
        (
            ("hands" if helping else "basket", "sun"),
            _("Help each other") if helping else _("Finish your garden"),
            " ".join(rule for rule, in_play in helping_rules.items() if in_play),
        ),
    ]
    return [
        tag(
            "li",
            tag("span.pictures", sprite(cause), icon("next"), sprite(effect)),
            tag("b", title),
            not brief and tag("p", text),
        )
        for (cause, effect), title, text in steps
    ]


def how_to_play(setup: Setup, planting: bool) -> Html:
    return tag(
        "div.sk-dialog",
        tag("h2", _("How to play")),
        tag("ol.sk-steps", three_pictures(setup, planting, brief=False)),
        tag("div.sk-buttons", back_button("sk-button.sk-go")),
    )


def settings(setup: Setup, strategies: Iterable[str], coaching: dict[str, bool] | None) -> Html:
    """`coaching` is None where there is no NumPy, and so no coach."""
    rules = setup.rules

    def count(name: str, label: str, most: int, chosen: int) -> Html:
        return menu(name, label, {n: str(n) for n in range(1, most + 1)}, chosen)

    who = {"": _("A person")} | {
        name: _("Computer: {strategy}").format(strategy=says.strategy_name(name))
        for name in strategies
    }
    seats = [
        tag(
            "div.seat",
            text_box(
                f"name{player}",
                sprite(animal(player)),
                setup.names[player],
                placeholder=player_name(player),
                maxlength=LONGEST_NAME,
                aria_label=_("Name of player {number}").format(number=player + 1),
            ),
            menu(
                f"computer{player}",
                None,
                who,
                setup.computers[player],
                aria_label=_("Who plays for player {number}").format(number=player + 1),
            ),
        )
        for player in range(rules.seats)
    ]
    columns: dict[str, Child] = {
        _("Who is playing"): [
            count("players", _("Players or teams"), rules.gardens, rules.seats),
            seats,
            tick_box("teams", _("Teams: remind us to take turns"), setup.teams),
            tag("p.sk-small", _("No real names needed.")),
        ],
        _("The gardens"): [
            count("gardens", _("Gardens"), 4, rules.gardens),
            count("crops", _("Kinds of vegetable"), 4, rules.crops),
            count("per_crop", _("Vegetables in a row"), MOST_PER_CROP, rules.per_crop),
            count("winter_pieces", _("Winter pieces"), MOST_WINTER_PIECES, rules.winter_pieces),
            tick_box("planting", _("Plant first, then harvest"), rules.planting),
            tick_box("real_die", _("We roll a real die"), setup.real_die),
        ],
        _("Helping"): [
            tick_box("no_helping", _("No-helping round"), not setup.helping),
            tick_box("finish_bonus", _("Finishing a garden takes a piece off"), rules.finish_bonus),
            tick_box(
                "snowflake_helps",
                _("Once finished, white takes a piece off"),
                rules.snowflake_helps,
            ),
            coaching and tick_box("hints", _("Hint button"), coaching["hints"]),
            coaching and tick_box("meter", _("Chance to beat Winter"), coaching["meter"]),
        ],
    }
    return tag(
        "form.sk-dialog.settings",
        tag("div.columns", [tag("fieldset", tag("legend", h), c) for h, c in columns.items()]),
        tag(
            "div.sk-buttons",
            tag("button.sk-button.sk-go", _("Done"), type="submit"),
            button(action("dialog", ""), _("Cancel"), data_focus=True),
            tag("p.sk-small", _("New rules start a new game. Undo brings the old one back.")),
        ),
        data_do=action("settle"),
        data_live=action("draft"),
        aria_label=_("Settings"),
    )


def read_settings(old: Setup, fields: dict[str, Any]) -> Setup:
    counts: dict[str, Any] = {name: int(fields[name]) for name in _COUNTS}
    # With a garden each, a change in gardens takes the players along.
    follows = counts["players"] == old.rules.seats == old.rules.gardens
    counts["players"] = counts["gardens"] if follows else min(counts["players"], counts["gardens"])
    return replace(
        old,
        rules=plain(Rules(**counts, **{name: fields[name] for name in _SWITCHES})),
        names=tuple(fields.get(f"name{n}", name) for n, name in enumerate(old.names)),
        computers=tuple(fields.get(f"computer{n}", c) for n, c in enumerate(old.computers)),
        teams=fields["teams"],
        helping=not fields["no_helping"],
        real_die=fields["real_die"],
    )
