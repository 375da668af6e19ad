"""Lays out the harvest board: the tools, the turn in play, and the end of the game."""

from functools import partial

from seasonkit.core.i18n import N_, _
from seasonkit.core.screens.aloud import to_read
from seasonkit.core.screens.html import Child, Html, action, button, sprite, tag
from seasonkit.core.screens.names import fitted_name
from seasonkit.core.screens.toolbar import game_tools, icon, toolbar, undo_tool
from seasonkit.harvest.match import wording as says
from seasonkit.harvest.match.match import SeatView
from seasonkit.harvest.match.settings import LENGTHS, at_length, rough_minutes
from seasonkit.harvest.position import Move
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.screens import pieces
from seasonkit.harvest.screens.dialogs import three_pictures
from seasonkit.harvest.screens.faces import whole_die
from seasonkit.harvest.screens.news import (
    News,
    announcement,
    last_time,
    news,
    next_child,
    prompt,
    reason,
    rule_name,
    ruling,
    same_dice,
)

WORDY = 70  # letters; longer news is set smaller
_LENGTH_NAMES = {"short": N_("Short game"), "full": N_("Full game")}


def length_face(length: str, rules: Rules) -> Child:
    minutes = _("about {minutes} min").format(minutes=rough_minutes(rules))
    return tag("span", _(_LENGTH_NAMES[length])), " ", tag("small", minutes)


def tools(view: SeatView, can_undo: bool, *, with_lengths: bool, chosen_start: bool) -> Html:
    rules = view.settings.rules
    lengths = []
    for length in LENGTHS if with_lengths else ():
        offered = at_length(rules, length)
        lengths.append(
            button(
                action("length", length),
                length_face(length, offered),
                look="sk-tool.length",
                aria_pressed=str(offered == rules and not chosen_start).lower(),
            )
        )
    return toolbar(undo_tool(can_undo), lengths, game_tools())


def hint_text(view: SeatView, hint: Move) -> str:
    assert view.game.roll
    owner = view.settings.name(view.game.rules.owner(hint.garden))
    return reason(view.game.position, view.game.roll, hint, owner)


def in_play(
    view: SeatView, *, offer_hint: bool, hint: Move | None, note: Child, odds: Child
) -> Child:
    """`note` says that the coach is thinking, and `odds` is the meter."""
    game, player = view.game, view.game.position.player
    choosing = game.roll is not None and view.my_turn
    latest = News(sprite("star"), hint_text(view, hint)) if hint else news(view)
    if note:
        strip = tag("div.news", note)
    elif latest:
        strip = tag(
            "p.news",
            latest.picture,
            tag("span", latest.text, classes={"wordy": len(latest.text) > WORDY}),
            classes={"party": latest.party},
            data_key=len(game.steps),
        )
    elif not game.steps:
        strip = tag("ol.primer", three_pictures(view.settings, game.position.planting, brief=True))
    else:
        strip = Html()
    choices = choosing and [
        view.may_pass
        and button(action("pass"), _("Pass"), icon("next"), data_focus=not view.moves),
        offer_hint and button(action("hint"), icon("hint"), _("Hint")),
    ]
    cue = next_child(view) and tag("span.next-child", sprite("hands"), _("Pass to the next child!"))
    name = view.settings.name(player)
    turn = tag(
        "div.turn",
        sprite(view.settings.animal(player), data_key=game.turns),
        tag(
            "div",
            tag("h2", fitted_name(name, says.whose_turn(name, view.settings.teams))),
            tag("p", cue or prompt(view)),
        ),
        classes={f"seat-{player}": True},
    )
    read = to_read(hint_text(view, hint) if hint else announcement(view), len(game.steps))
    middle = tag("div.middle", turn, tag("div.strip", strip, choices or None), read)
    return (
        tag("div.top", pieces.scene(game), middle, pieces.die(view)),
        odds,
        _about_the_die(view),
        _house_rule(view),
        pieces.gardens(view, hint),
    )


def way_of_playing(way: str) -> Child:
    """One line, on a board that holds the table to a way."""
    if not way:
        return None
    told = tag("span", tag("b", says.strategy_name(way)), " · ", _(says.WAYS[way]))
    return tag("p.same-dice", sprite("hands"), told)


def _about_the_die(view: SeatView) -> Child:
    """One line: that these are last time's rolls, or else which invented game this is."""
    settings = view.settings
    if dice := same_dice(view):
        return tag("p.same-dice", sprite("die-blank"), dice)
    if settings.rules.invented or settings.title:
        die = whole_die(settings.rules, view.game.position.planting)
        return tag("p.same-dice.invented", tag("span", settings.title), die)
    return None


def _house_rule(view: SeatView) -> Child:
    """One line: the rule's name, and what it has just done."""
    game = view.game
    if game.rules.after_turn is None:
        return None
    told = ruling(view)
    acted = bool(told and game.last_turn and game.last_turn.after != game.position)
    if not told and (view.settings.hints or view.settings.meter):
        told = _("Hints and the chance to beat Winter know only the usual rules.")
    words = tag("span", tag("b", rule_name(view)), told and f" · {told}")
    return tag("p.same-dice.house-rule", words, classes={"acted": acted})


def outcome(view: SeatView, *, counted: bool = True) -> Child:
    """How the game ended, and its picture graph."""
    game = view.game
    headline, count = says.ending(game.won, game.picked, game.planted)
    count = count if counted else _("Count the bright pictures. How many did we pick?")
    before = (compared := last_time(view)) and tag("p", compared)
    friends = [sprite(view.settings.animal(player)) for player in range(game.rules.seats)]
    verdict = tag(
        "div.verdict",
        tag("div.friends", sprite("trophy" if game.won else "basket"), friends),
        tag("h2", headline, tabindex=-1, data_focus=True),
        tag("p", count),
        before,
        classes={"won": game.won},
        data_aloud=announcement(view) if counted else f"{headline} {count}",
    )
    graph = pieces.picture_graph(game, view.code if counted else "", counted=counted)
    rule = _house_rule(view) if ruling(view) else None  # it ended the game
    left_out = view.left_out and tag("p.same-dice", view.left_out)
    return tag("div.top.end", pieces.scene(game), verdict), rule, graph, left_out or None


def to_count(view: SeatView) -> Child:
    """The end of the game, for children who do their own counting."""
    face = icon("check"), _("Show the counts")
    reveal = button(action("counts"), face, look="sk-button.sk-go", data_guard=True)
    return outcome(view, counted=False), tag("div.sk-buttons", reveal)


def ending(view: SeatView, can_review: bool, *, in_lesson: bool = False) -> Child:
    """In a lesson, what comes next is the same dice with helping, or else the next step."""
    plain, main = "sk-button", "sk-button.sk-go"
    leave = partial(button, data_guard=True)
    buttons = tag(
        "div.sk-buttons",
        leave(action("again"), icon("again"), _("Play again"), look=plain if in_lesson else main),
        leave(action("same_dice"), sprite("die-blank"), _("Same dice again")),
        not (view.settings.helping or view.settings.way)
        and leave(
            action("same_dice", "helping"),
            sprite("hands"),
            _("Same dice, with helping"),
            look=main if in_lesson else plain,
        ),
        can_review and leave(action("dialog", "review"), icon("chart"), _("Luck or choices?")),
    )
    return outcome(view), buttons
