"""Draws the class tally's forms, its questions and its list of games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from seasonkit.core.i18n import _, ngettext
from seasonkit.core.i18n.players import LONGEST_NAME
from seasonkit.core.screens.html import (
    Child,
    Html,
    action,
    button,
    menu,
    picture,
    tag,
    text_box,
    tick_box,
)
from seasonkit.core.screens.toolbar import open_tool, tool, toolbar, undo_tool
from seasonkit.harvest.match.wording import strategy_name
from seasonkit.harvest.rules import Rules
from seasonkit.tally.entries import WAYS, Entry
from seasonkit.tally.screens import wording
from seasonkit.tally.screens.draft import EntryDraft, outcome_name
from seasonkit.tally.tally import Tally

Names = Mapping[Rules, str]  # a menu of games
FIXING = "fix_"  # before the names of the correcting form's fields, since both forms show at once
LISTED = 100  # games at first, and twice as many each time that the teacher asks for more
_MENU_LETTERS = 24  # that a closed menu is sure to show
# Where the keyboard goes when its button is gone: never to a button, which Enter would press again.
_STOP = {"tabindex": -1, "data_focus": True}


def tools(can_undo: bool) -> Html:
    files = ".json,.csv,.xlsx,.xls,.ods,.txt"
    return toolbar(
        undo_tool(can_undo),
        tool(action("save"), "save", _("Save")),
        open_tool(action("open"), _("Open games or a tally"), files, several=True),
    )


def waiting() -> Html:
    text = _("Enter the first result. The chart will put our games beside the computer’s.")
    return tag("p.empty", picture("basket"), text)


def entry_form(draft: EntryDraft, games: Names, note: Child, *, correcting: bool) -> Html:
    """While a game is being corrected, a tap on the wrong pair of results must not add one."""
    code = text_box(
        "code", _("Or its code"), draft.code, spellcheck="false", autocapitalize="characters"
    )
    return tag(
        "form.game-form.entering",
        _fields(draft, games, ""),
        tag(
            "div",
            _outcomes("result", disabled=correcting),
            tag("div.row", code, tag("button.sk-button", _("Add"), type="submit")),
            tag("div.said", note),
        ),
        data_do=action("code"),
        data_live=action("type"),
    )


def correcting_form(draft: EntryDraft, games: Names, entry: Entry, number: int) -> Html:
    title = _("Game {number}").format(number=number)
    return tag(
        "form.game-form.fixing",
        tag("p", tag("b", title), " ", _("Make your changes, then tap the right result."), **_STOP),
        _fields(draft, games, FIXING),
        tag(
            "div",
            _outcomes("correct", entry.won),
            tag(
                "div.sk-buttons",
                button(action("remove"), _("Remove this game")),
                button(action("fix", ""), _("Cancel")),
            ),
        ),
        aria_label=title,
        data_opens=True,
        data_do=action("correct", "won" if entry.won else "lost"),
        data_live=action("type"),
    )


def chart_menu(played: Names, charted: Rules) -> Html:
    return tag("form", _game_menu("charted", _("Chart"), played, charted), data_live=action("type"))


def question(tally: Tally, for_all: bool) -> Html:
    asking, open_ones = wording.asking(tally), len(tally.questions)
    alike = len(tally.like_the_first())
    # Guarded, so that a repeated tap does not answer the next question too.
    buttons = [
        button(action("answer", answer, open_ones), label, data_guard=True)
        for answer, label in asking.answers.items()
    ]
    same = _("The same answer for all {count} like this").format(count=alike)
    return tag(
        "form.question",
        tag("p", tag("b", asking.question), **_STOP),
        [tag("p", side) for side in asking.sides],
        alike > 1 and tick_box("for_all", same, for_all),
        tag("div.sk-buttons", buttons),
        data_live=action("type"),
        data_key=f"question {open_ones}",
    )


def listing(
    entries: Sequence[Entry],
    named: Callable[[Entry], Entry],
    usual: Rules,
    note: Child,
    *,
    most: int,
) -> Html:
    """The newest games first. Tapping one opens it for correcting."""
    first = max(0, len(entries) - most)
    numbered = list(enumerate(map(named, entries[first:]), start=first + 1))
    chips = []
    for number, entry in reversed(numbered):
        title = entry.team or _("Game {number}").format(number=number)
        facts = wording.facts(entry, with_rules=entry.rules != usual or bool(entry.title))
        text = tag("span", tag("b", title), " ", tag("small", facts))
        chips.append(
            button(action("fix", entry.id), picture("sun" if entry.won else "snowflake"), text)
        )
    if len(numbered) < len(entries):
        chips.append(button(action("list_more"), _("Show the earlier games")))
    heading = ngettext(
        "{count} game so far. Tap it to correct it.",
        "{count} games so far. Tap one to correct it.",
        len(entries),
    )
    return tag(
        "div.listing",
        note,
        tag("p", bool(entries) and heading.format(count=len(entries)), **_STOP),
        tag("div.entries", chips),
    )


def _fields(draft: EntryDraft, games: Names, prefix: str) -> Html:
    def count(name: str, label: str, value: str) -> Html:
        return text_box(prefix + name, label, value, inputmode="numeric")

    planting = draft.rules.planting
    return tag(
        "div",
        _game_menu(prefix + "game", _("Game"), games, replace(draft.rules, planting=False)),
        tick_box(prefix + "planting", _("Plant first, then harvest"), planting),
        menu(prefix + "way", _("How we played"), {w: strategy_name(w) for w in WAYS}, draft.way),
        text_box(prefix + "team", _("Team (optional)"), draft.team, maxlength=LONGEST_NAME),
        tag(
            "div.row",
            count("picked", _("Vegetables (optional)"), draft.picked),
            planting and count("planted", _("out of"), draft.planted),
        ),
    )


def _game_menu(name: str, label: str, games: Names, chosen: Rules) -> Html:
    in_full = games[chosen]
    return tag(
        "div.game-menu",
        menu(name, label, dict(enumerate(games.values())), [*games].index(chosen)),
        len(in_full) > _MENU_LETTERS and tag("p.sk-small", in_full, aria_hidden="true"),
    )


def _outcomes(do: str, now: bool | None = None, *, disabled: bool = False) -> Html:
    return tag(
        "div.outcomes",
        [
            button(
                action(do, "won" if won else "lost"),
                picture("sun" if won else "snowflake"),
                outcome_name(won),
                disabled=disabled,
                data_always=now is None,  # tables call out faster than a notebook draws its chart
                aria_pressed=None if now is None else str(won == now).lower(),
            )
            for won in (True, False)
        ],
    )
