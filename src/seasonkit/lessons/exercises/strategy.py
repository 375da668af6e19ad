"""Students' functions and their results: Code a strategy."""

import math
import random
import re
from functools import wraps
from typing import TYPE_CHECKING

from seasonkit import harvest
from seasonkit.core.i18n import _
from seasonkit.harvest import Position, Rules, StrategyError
from seasonkit.harvest.position import Move, Pass
from seasonkit.harvest.strategies import Strategy
from seasonkit.lessons.exercises.answers import Hint, Unanswered, as_function, number

if TYPE_CHECKING:
    import pandas as pd

EARLY_WINTER = Rules(winter_pieces=4)
GOAL = 30  # percent
_TRIAL_GAMES = 1000


def _trial(function: object, games: int) -> "pd.DataFrame":
    try:
        return harvest.simulate(as_function(function), EARLY_WINTER, games, seed=0)
    except StrategyError as error:
        raise Hint(str(error)) from None


def my_strategy(function: object) -> str:
    percent = round(100 * _trial(function, _TRIAL_GAMES)["won"].mean())
    found = _("It plays legally, and won {percent}% of {games} games.").format(
        percent=percent, games=_TRIAL_GAMES
    )
    if percent < GOAL:
        raise Unanswered(
            _(
                "{found} The goal is {goal}%. Read the rules again: what takes a Winter piece off, "
                "and how could you make that happen sooner?"
            ).format(found=found, goal=GOAL)
        )
    # The list begins with garden 0, so `return moves[0]` finishes one garden at a time by accident.
    jumbled = round(100 * _trial(_jumbled(as_function(function)), _TRIAL_GAMES)["won"].mean())
    if jumbled < GOAL:
        raise Unanswered(
            _(
                "{found} But that comes from the order of the list: with the moves shuffled, it "
                "wins {percent}%. Choose by what is in the gardens."
            ).format(found=found, percent=jumbled)
        )
    return _("{found} You reached the goal.").format(found=found)


def _jumbled(strategy: Strategy) -> Strategy:
    dice = random.Random(0)

    @wraps(strategy)
    def asking(position: Position, moves: list[Move]) -> Move | Pass:
        return strategy(position, sorted(moves, key=lambda _move: dice.random()))

    return asking


def second_strategy(function: object, first: object) -> str:
    if _trial(function, 300).equals(_trial(first, 300)):
        raise Unanswered(
            _("So far its games come out just as your first strategy’s do. Change it.")
        )
    return _("It plays legally, and differently. Now find out if it is better.")


def middle_half(answer: object, picked: "pd.Series[int]") -> str:
    low, median, high = picked.quantile([0.25, 0.5, 0.75])
    slips = [
        (picked.max() - picked.min(), _("That is the whole range. Use only the box.")),
        (median, _("That is the median. Find the distance between the ends of the box.")),
        (high, _("That is the third quartile. Now subtract the first.")),
    ]
    hint = _("In the row for mine, subtract the first quartile (25%) from the third (75%).")
    number(answer, high - low, slips, hint, within=0.5, unit="vegetables")
    return _("{sum}. The middle half of your games lie in that span.").format(
        sum=f"{high:g} − {low:g} = {high - low:g}"
    )


def real_or_noise(answer: object, gained: int, lost: int) -> str:
    words = set(re.findall(r"\w+", str(answer).lower()))
    says_real = bool(words & {"real", "réel", "reel"})
    says_noise = bool(words & {"noise", "luck", "bruit", "hasard"})
    if says_real == says_noise or words & {"not", "pas"}:
        raise Hint(_('Write "real" or "noise".'))
    gap, limit = abs(gained - lost), 2 * math.sqrt(gained + lost)
    if says_real != (gap > limit):
        raise Hint(
            _("Your gap is {gap} games. Is that more than 2 × √{games}?").format(
                gap=gap, games=gained + lost
            )
        )
    if not says_real:
        said = _("A gap of {gap} is within the {limit} that luck can make. It proves nothing yet.")
    elif gained > lost:
        said = _("A gap of {gap} is more than luck’s {limit}, so the new strategy is better.")
    else:
        said = _("A gap of {gap} is more than luck’s {limit}, so the old strategy is better.")
    return said.format(gap=gap, limit=round(limit))
