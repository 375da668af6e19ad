"""How each way of playing has done, for a class or for the computer. It needs NumPy alone."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seasonkit.core.i18n import _, ngettext, number, percent
from seasonkit.core.intervals import wilson
from seasonkit.harvest.match.wording import strategy_name
from seasonkit.harvest.odds.exact import limits
from seasonkit.harvest.odds.exact.chances import chances_by_size, win_chance
from seasonkit.harvest.odds.simulation import simulate
from seasonkit.harvest.rules import Rules

COMPUTER_WAYS = ("alone", "own_first", "together")
GAMES = 100_000  # for a way with no exact figure: enough for a whole percent to be right
SOLVING = 0.5  # counted seconds, for an exact figure
MOST_VEGETABLES = 400  # a bigger game would take too long, so the class is charted by itself


class Bars(NamedTuple):
    """How one way of playing did. `mean` is None unless every harvest was counted."""

    rate: float
    low: float
    high: float
    text: str
    mean: float | None


Sides = Mapping[str, Mapping[str, Bars]]  # by who played, then by way


def standing(won: int, games: int, mean: float | None, *, counted_out: bool) -> Bars:
    rate = won / games
    text = _("{won} of {games}").format(won=won, games=games) if counted_out else percent(rate)
    return Bars(rate, *wilson(won, games), text, mean)


def beside_the_computer(ours: Mapping[str, Bars], rules: Rules) -> tuple[Sides, str]:
    """Both sides, and where their figures come from."""
    if rules.vegetables > MOST_VEGETABLES:
        return {_("Our class"): ours}, _("our class’s games.")
    figures = {way: _computer(way, rules) for way in COMPUTER_WAYS}
    source = _("our class’s games, and the computer’s exact chances.")
    if sampled := [strategy_name(way) for way, f in figures.items() if f.low < f.high]:
        source = _("our class’s games; {games} simulated games each for: {ways}.").format(
            games=number(GAMES), ways=", ".join(sampled)
        )
    theirs = {way: f._replace(text=percent(f.rate)) for way, f in figures.items()}
    return {_("Our class"): ours, _("Computer"): theirs}, source


def replays(count: int) -> str:
    """Tells of the games that a chart leaves out, if there are any."""
    sentence = ngettext(
        "{count} game on the same dice is left out.",
        "{count} games on the same dice are left out.",
        count,
    )
    return sentence.format(count=count) if count else ""


def ways_of(sides: Sides) -> list[str]:
    return list(dict.fromkeys(way for ways in reversed([*sides.values()]) for way in ways))


@lru_cache(maxsize=48)
def _computer(way: str, rules: Rules) -> Bars:
    if limits.seconds(way, rules, by_size=True) <= SOLVING:
        sizes, rate = chances_by_size(way, rules), win_chance(way, rules)
        return Bars(rate, rate, rate, "", float(sizes @ np.arange(len(sizes))))
    games = simulate.columns(way, rules, GAMES, 0, lambda _games: None)
    return standing(
        int(games["won"].sum()), GAMES, float(games["picked"].mean()), counted_out=False
    )
