"""How each way of playing has done, for a class or for the computer."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from seasonkit.core.i18n import _, ngettext, percent
from seasonkit.core.intervals import wilson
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


def computers_bars(rules: Rules) -> dict[str, Bars]:
    """By way of playing. This is slow work, and all that needs NumPy."""
    found = _figures(rules) if rules.vegetables <= MOST_VEGETABLES else {}
    return {way: bars._replace(text=percent(bars.rate)) for way, bars in found.items()}


@lru_cache(maxsize=16)
def _figures(rules: Rules) -> dict[str, Bars]:
    import numpy as np

    from seasonkit.harvest.odds.exact import limits
    from seasonkit.harvest.odds.exact.chances import chances_by_size, win_chance
    from seasonkit.harvest.odds.simulation import simulate

    def figures(way: str) -> Bars:
        if limits.seconds(way, rules, by_size=True) <= SOLVING:
            sizes, rate = chances_by_size(way, rules), win_chance(way, rules)
            return Bars(rate, rate, rate, "", float(sizes @ np.arange(len(sizes))))
        games = simulate.columns(way, rules, GAMES, 0, lambda _games: None)
        won, mean = int(games["won"].sum()), float(games["picked"].mean())
        return standing(won, GAMES, mean, counted_out=False)

    return {way: figures(way) for way in COMPUTER_WAYS}
