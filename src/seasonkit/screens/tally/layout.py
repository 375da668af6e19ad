"""Draws the class tally's forms and its list of games."""

from collections.abc import Sequence

from seasonkit.harvest.rules import Rules
from seasonkit.i18n import _, ngettext
from seasonkit.i18n.harvest import game_name, strategy_name
from seasonkit.i18n.players import LONGEST_NAME
from seasonkit.matches.tally.entries import WAYS, Entry
from seasonkit.screens.core.html import Child, Html, action, button, menu, picture, tag, text_box
from seasonkit.screens.core.toolbar import open_tool, tool, toolbar

_LISTED = 200


def tools(can_undo: bool) -> Html:
    return toolbar(
        tool(action("undo"), "undo", _("Undo"), disabled=not can_undo),
        tool(action("save"), "save", _("Save")),
        open_tool(action("open"), _("Open games or a tally"), ".json,.csv,.xlsx", several=True),
    )


def waiting() -> Html:
    text = _("Enter the first result. The chart will put our games beside the computer’s.")
    return tag("p.empty", picture("basket"), text)


def choices(games: Sequence[Rules], rules: Rules, way: str) -> Html:
    return tag(
        "form",
        menu("game", _("Game"), dict(enumerate(map(game_name, games))), games.index(rules)),
        menu("way", _("How we played"), {way: strategy_name(way) for way in WAYS}, way),
        data_live=action("choose"),
    )


def entry_form(fixing: Entry | None, typed: dict[str, str]) -> Html:
    outcomes = {"won": ("sun", _("We beat Winter")), "lost": ("snowflake", _("Winter came"))}
    if fixing:
        last_row: Child = tag(
            "div.sk-buttons",
            button(action("remove", fixing.id), _("Remove this game")),
            button(action("fix", ""), _("Cancel")),
        )
    else:
        last_row = tag(
            "div.by-code",
            text_box(
                "code",
                _("Or its code"),
                typed["code"],
                spellcheck="false",
                autocapitalize="characters",
            ),
            tag("button.sk-button", _("Add"), type="submit"),
        )
    return tag(
        "form",
        bool(fixing) and tag("p", tag("b", _("Make your changes, then tap the right result."))),
        text_box("team", _("Team (optional)"), typed["team"], maxlength=LONGEST_NAME),
        text_box("picked", _("Vegetables (optional)"), typed["picked"], inputmode="numeric"),
        tag(
            "div.outcomes",
            [
                button(action("result", outcome), picture(art), text, data_focus=True)
                for outcome, (art, text) in outcomes.items()
            ],
        ),
        last_row,
        classes={"fixing": bool(fixing)},
        data_live=action("type"),
        data_do=not fixing and action("code"),
    )


def listing(entries: Sequence[Entry], charted: Rules) -> Child:
    """The newest games first. Tapping one opens it for correcting."""
    if not entries:
        return None
    chips = []
    for number, entry in reversed(list(enumerate(entries, start=1))[-_LISTED:]):
        facts = [
            _("We beat Winter") if entry.won else _("Winter came"),
            strategy_name(entry.strategy),
            *([] if entry.picked is None else [str(entry.picked)]),
            *([] if entry.rules == charted else [game_name(entry.rules)]),
        ]
        title = entry.team or _("Game {number}").format(number=number)
        text = tag("span", tag("b", title), " ", tag("small", " · ".join(facts)))
        chips.append(
            button(action("fix", entry.id), picture("sun" if entry.won else "snowflake"), text)
        )
    heading = ngettext(
        "{count} game so far. Tap it to correct it.",
        "{count} games so far. Tap one to correct it.",
        len(entries),
    ).format(count=len(entries))
    if others := sum(entry.rules != charted for entry in entries):
        heading += " " + ngettext(
            "{count} has other rules: choose its game to chart it.",
            "{count} have other rules: choose their game to chart them.",
            others,
        ).format(count=others)
    return tag("p", heading), tag("div.entries", chips)
