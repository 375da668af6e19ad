"""Draws an inventor's prediction, and then her game's chance and length beside it."""

from math import cos, sin, tau
from typing import TYPE_CHECKING, NamedTuple

from seasonkit.core.i18n import N_, _, ngettext, number, percent
from seasonkit.core.i18n.players import tidy_name
from seasonkit.core.screens.aloud import OWN_WORDS
from seasonkit.core.screens.html import Child, Html, action, button, sprite, tag
from seasonkit.core.screens.toolbar import icon
from seasonkit.harvest.match import wording as says
from seasonkit.harvest.match.blueprint import Blueprint
from seasonkit.harvest.match.settings import minutes_for
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.screens.faces import whole_die
from seasonkit.harvest.screens.workshop.bench import WAYS

if TYPE_CHECKING:
    from seasonkit.harvest.odds.forecast import Forecast


class _Word(NamedTuple):
    label: str
    share: float  # of its picture
    verdict: str
    advice: str


LOGGED = 4  # tries that fit beside a question
_EASIER = N_("To make it fair, try more Winter pieces, fewer vegetables or a kinder face.")
_HARDER = N_("To make it fair, try fewer Winter pieces, more vegetables or a colder face.")
LIKELIHOODS = {
    "impossible": _Word(
        N_("Impossible"),
        0,
        N_("Not fair: nobody can ever win!"),
        N_("Can your die pick every kind of vegetable before Winter comes?"),
    ),
    "unlikely": _Word(N_("Unlikely"), 0.25, N_("Not fair yet: Winter wins more often."), _EASIER),
    "even": _Word(
        N_("Even chance"),
        0.5,
        N_("It is fair!"),
        N_("The gardeners and Winter each win about half of the games."),
    ),
    "likely": _Word(N_("Likely"), 0.75, N_("Not fair yet: the gardeners win more often."), _HARDER),
    "certain": _Word(
        N_("Certain"),
        1,
        N_("Not fair: Winter can never win!"),
        N_("To make it fair, add a face that brings Winter."),
    ),
}


class TriedGame(NamedTuple):
    """A version of the game, what its inventor predicted, and what she then found."""

    blueprint: Blueprint
    predicted: str
    chance: tuple[float, bool, str] | None = None  # with whether it is exact, and its likelihood


def answered(tried: TriedGame, found: "Forecast") -> TriedGame:
    return tried._replace(chance=(found.chance, found.exact, found.likelihood))


def title(blueprint: Blueprint) -> str:
    return tidy_name(blueprint.name) or _("My game")


def prediction(blueprint: Blueprint, rules: Rules, tried: TriedGame | None) -> Html:
    choices = (
        button(
            action("predict", name),
            _pie(word.share),
            _(word.label),
            aria_pressed=tried and str(name == tried.predicted).lower(),
            disabled=bool(tried) and name != (tried and tried.predicted),
            data_aloud=OWN_WORDS,
        )
        for name, word in LIKELIHOODS.items()
    )
    question = _("How likely are the gardeners to beat Winter?")
    note = _("You have predicted for this game. Change it to predict again.")
    return tag(
        "div.sk-workshop-page.sk-predicting",
        _the_game(blueprint, rules),
        tag("h2", question, tabindex=-1, data_focus=True, data_aloud=OWN_WORDS),
        tag("div.sk-likelihoods", choices),
        tag("p", note if tried else _("A fair game has an even chance."), data_aloud=OWN_WORDS),
    )


def result(
    blueprint: Blueprint, rules: Rules, tried: TriedGame, found: "Forecast", tries: list[TriedGame]
) -> Html:
    word = LIKELIHOODS[found.likelihood]
    source = (
        _("The chance is exact. The length is from {games} simulated games.")
        if found.exact
        else _("From {games} simulated games.")
    )
    words = tag(
        "div.sk-told",
        tag("h2", _(word.verdict), tabindex=-1, data_focus=True),
        tag("p.sk-chance", _chance(*found[:3])),
        _line(found, tried.predicted),
        tag("p", _compared(tried, found), " ", _(word.advice)),
        tag("p", _length(found)),
        tag("p.sk-small", source.format(games=number(found.games))),
        classes={"sk-fair": found.likelihood == "even"},
        data_aloud=in_words(tried, found),
    )
    buttons = tag(
        "div.sk-buttons",
        button(action("workshop_step", "build"), icon("settings"), _("Change my game")),
        button(action("workshop_step", "play"), _("Play it"), icon("next"), look="sk-button.sk-go"),
    )
    return tag(
        "div.sk-workshop-page",
        _the_game(blueprint, rules),
        tag("div.sk-found", _hundred(found), words),
        buttons,
        len(tries) > 1 and _tries(tries, tried),
    )


def log(blueprint: Blueprint, tries: list[TriedGame]) -> Html:
    """The game as it stands, and the last few other tries, each with the chance that was found."""
    others = [tried for tried in tries if not tried.blueprint.same_game(blueprint)]
    chance = next((tried.chance for tried in tries if tried not in others), None)
    rows = [tag("li", _try(tried)) for tried in others[: -LOGGED - 1 : -1]]
    return tag(
        "div.sk-logged",
        _the_game(blueprint, blueprint.invention.rules) if blueprint.invention else None,
        chance and tag("p.sk-chance", _chance(*chance)),
        bool(rows) and (tag("h3", _("Your other tries")), tag("ul", rows)),
    )


def in_words(tried: TriedGame, found: "Forecast") -> str:
    verdict = _(LIKELIHOODS[found.likelihood].verdict)
    return " ".join([verdict, _chance(*found[:3]), _compared(tried, found), _length(found)])


def _figure(chance: float, exact: bool, likelihood: str) -> str:
    """Rounding must not promise a win, or rule one out."""
    if likelihood in ("impossible", "certain"):
        return percent(LIKELIHOODS[likelihood].share)
    if not 0.01 <= chance <= 0.99:
        return f"< {percent(0.01)}" if chance < 0.01 else f"> {percent(0.99)}"
    return percent(chance) if exact else _("about {percent}").format(percent=percent(chance))


def _chance(chance: float, exact: bool, likelihood: str) -> str:
    return _("{label}: {figure}.").format(
        label=_("Chance to beat Winter"), figure=_figure(chance, exact, likelihood)
    )


def _compared(tried: TriedGame, found: "Forecast") -> str:
    sentence = (
        _("You predicted “{predicted}”, and so it is.")
        if tried.predicted == found.likelihood
        else _("You predicted “{predicted}”. It is “{found}”.")
    )
    predicted, truth = (_(LIKELIHOODS[name].label) for name in (tried.predicted, found.likelihood))
    return sentence.format(predicted=predicted, found=truth)


def _length(found: "Forecast") -> str:
    turns, (few, many) = round(found.turns), found.usual_turns
    mean = ngettext(
        "A game takes about {count} turn, or roughly {minutes} min.",
        "A game takes about {count} turns, or roughly {minutes} min.",
        turns,
    ).format(count=number(turns), minutes=minutes_for(found.turns))
    spread = _("Most take from {few} to {many} turns.").format(few=number(few), many=number(many))
    return f"{mean} {spread}" if few < many else mean


def _the_game(blueprint: Blueprint, rules: Rules) -> Html:
    return tag(
        "div.sk-the-game",
        tag("b", title(blueprint)),
        whole_die(rules),
        tag("span.sk-small", _about(blueprint)),
    )


def _about(blueprint: Blueprint) -> str:
    way = [_(WAYS[blueprint.way])] * (blueprint.table.seats > 1)
    return " · ".join([says.game_name(blueprint.table, usual_pieces=0), *way])


def _pie(share: float) -> Html:
    """A spinner with this share of it won."""
    x, y = 50 + 45 * sin(tau * share), 50 - 45 * cos(tau * share)
    won = tag("path.sk-won", d=f"M50 50V5A45 45 0 {int(share > 0.5)} 1 {x:.1f} {y:.1f}Z")
    circle = tag("circle", cx=50, cy=50, r=45, classes={"sk-won": share == 1})
    return tag(
        "svg.sk-pie", circle, 0 < share < 1 and won, viewBox="0 0 100 100", aria_hidden="true"
    )


def _hundred(found: "Forecast") -> Html:
    wins = round(100 * found.chance)
    caption = _("In 100 games, expect about {wins} for the gardeners and {losses} for Winter.")
    games = [sprite("sun")] * wins + [sprite("snowflake")] * (100 - wins)
    return tag(
        "figure.sk-hundred",
        tag("div", games, aria_hidden="true"),
        tag("figcaption.sk-small", caption.format(wins=wins, losses=100 - wins)),
    )


def _line(found: "Forecast", predicted: str) -> Html:
    """A probability line, with the game's place marked on it."""
    words = (
        tag("span", _(word.label), classes={"sk-predicted": name == predicted})
        for name, word in LIKELIHOODS.items()
    )
    marker = tag("span.sk-marker", style=f"left:{found.chance:.1%}")
    return tag("div.sk-odds-line", tag("div", marker), tag("p", words), aria_hidden="true")


def _try(tried: TriedGame) -> Child:
    die = whole_die(invention.rules) if (invention := tried.blueprint.invention) else None
    figure = tag("b", _figure(*tried.chance) if tried.chance else "?")
    return figure, " ", tag("span", die, " ", tag("small", _about(tried.blueprint)))


def _tries(tries: list[TriedGame], current: TriedGame) -> Child:
    rows = [
        button(
            action("go_back_to", place),
            _try(tried),
            aria_pressed=str(tried == current).lower(),
        )
        for place, tried in enumerate(tries)
    ]
    return tag(
        "section.sk-tries", tag("h3", _("Your tries. Tap one to go back to it.")), rows[::-1]
    )
