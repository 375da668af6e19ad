"""Lays out the harvest board: the tools, the turn in play, and the end of the game."""

from seasonkit.harvest.position import Move
from seasonkit.i18n import N_, _, percent
from seasonkit.i18n import harvest as says
from seasonkit.i18n.players import animal
from seasonkit.matches.harvest.match import LENGTHS, Round, at_length, rough_minutes
from seasonkit.screens.core.html import Child, Html, action, button, sprite, tag
from seasonkit.screens.core.toolbar import icon, open_tool, tool, toolbar
from seasonkit.screens.harvest import pieces
from seasonkit.screens.harvest.dialogs import three_pictures
from seasonkit.screens.harvest.news import News, news, next_child, prompt, reason

_LENGTH_NAMES = {"short": N_("Short game"), "full": N_("Full game")}
_ASSUMES = {
    "best": N_("if we play perfectly"),
    "coach": N_("if we follow the hints"),
    "together": N_("if we finish one garden at a time"),
}


def tools(now: Round, can_undo: bool) -> Html:
    rules = now.setup.rules
    lengths = []
    for length in LENGTHS:
        offered = at_length(rules, length)
        minutes = _("about {minutes} min").format(minutes=rough_minutes(offered))
        lengths.append(
            button(
                action("length", length),
                tag("span", _(_LENGTH_NAMES[length])),
                " ",
                tag("small", minutes),
                look="sk-tool.length",
                aria_pressed=str(offered == rules).lower(),
            )
        )
    return toolbar(
        tool(action("undo"), "undo", _("Undo"), disabled=not can_undo),
        lengths,
        tool(action("dialog", "settings"), "settings", _("Settings")),
        tool(action("dialog", "help"), "help", _("How to play")),
        tool(action("save"), "save", _("Save")),
        open_tool(action("open"), _("Open"), ".json,application/json"),
    )


def meter(chance: float, play: str, exact: bool) -> Html:
    # Rounding must not promise a win, or rule one out, while the game is still on.
    figure = percent(min(max(chance, 0.01), 0.99))
    if not 0.01 <= chance <= 0.99:
        figure = f"{'<' if chance < 0.01 else '>'} {figure}"
    elif not exact:
        figure = _("about {percent}").format(percent=figure)
    return tag(
        "p.meter",
        tag("span", _("Chance to beat Winter")),
        tag("span.gauge", tag("span", style=f"width:{chance:.1%}")),
        tag("b", figure),
        tag("span.sk-small", _(_ASSUMES[play])),
    )


def hint_text(now: Round, hint: Move) -> str:
    assert now.game.roll
    owner = now.setup.name(now.game.rules.owner(hint.garden))
    return reason(now.game.position, now.game.roll, hint, owner)


def in_play(now: Round, hints: bool, hint: Move | None, odds: Child) -> Child:
    game, player = now.game, now.game.position.player
    choosing = game.roll is not None and not now.computer
    latest = News("star", hint_text(now, hint)) if hint else news(now)
    if latest:
        strip = tag(
            "p.news",
            sprite(latest.picture),
            tag("span", latest.text),
            classes={"party": latest.party},
            data_key=len(game.steps),
        )
    elif not game.steps:
        strip = tag("ol.primer", three_pictures(now.setup, game.position.planting, brief=True))
    else:
        strip = Html()
    choices = choosing and [
        game.may_pass and button(action("pass"), _("Pass"), icon("next"), data_focus=not now.moves),
        hints and not hint and button(action("hint"), icon("hint"), _("Hint")),
    ]
    cue = next_child(now) and tag("span.next-child", sprite("hands"), _("Pass to the next child!"))
    turn = tag(
        "div.turn",
        sprite(animal(player), data_key=game.turns),
        tag(
            "div",
            tag("h2", says.whose_turn(now.setup.name(player), now.setup.teams)),
            tag("p", cue or prompt(now)),
        ),
        classes={f"seat-{player}": True},
    )
    middle = tag("div.middle", turn, tag("div.strip", strip, choices or None))
    return (
        tag("div.top", pieces.scene(game), middle, pieces.die(now)),
        odds,
        pieces.gardens(now, hint),
    )


def ending(now: Round, can_review: bool) -> Child:
    game = now.game
    headline, count = says.ending(game.won, game.picked, game.planted)
    before = now.to_beat is not None and tag(
        "p", _("Last time, with the same dice: {count}.").format(count=now.to_beat)
    )
    friends = [sprite(animal(player)) for player in range(game.rules.seats)]
    verdict = tag(
        "div.verdict",
        tag("div.friends", sprite("trophy" if game.won else "basket"), friends),
        tag("h2", headline),
        tag("p", count),
        before,
        classes={"won": game.won},
    )
    buttons = tag(
        "div.sk-buttons",
        button(
            action("again"), icon("again"), _("Play again"), look="sk-button.sk-go", data_focus=True
        ),
        button(action("same_dice"), sprite("die-blank"), _("Same dice again")),
        not now.setup.helping
        and button(action("same_dice", "helping"), sprite("hands"), _("Same dice, with helping")),
        can_review and button(action("dialog", "review"), icon("chart"), _("Luck or choices?")),
    )
    graph = pieces.picture_graph(game, now.result().code())
    return tag("div.top.end", pieces.scene(game), verdict), graph, buttons
