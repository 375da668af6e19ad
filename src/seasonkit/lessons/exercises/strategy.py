"""Students' functions and their results: Code a strategy."""

import math
import re
from numbers import Real
from typing import TYPE_CHECKING

from seasonkit import harvest
from seasonkit.harvest import Position, Rules, StrategyError
from seasonkit.harvest.rules import ANY
from seasonkit.lessons.answers import Hint, Unanswered, as_function, number, tried

if TYPE_CHECKING:
    import pandas as pd

EARLY_WINTER = Rules(winter_pieces=4)
GOAL = 30  # percent
_TRIAL_GAMES = 1000


def row_length(function: object) -> str:
    position = Position([(3, 1, 0, 2), (1, 0, 2, 0), (2, 3, 1, 3), (0, 2, 3, 1)])
    for move in position.moves(ANY):
        garden = position.gardens[move.garden]
        call = f"For {move.crop} in the garden {garden}, your function"
        result = tried(function, call, position, move)
        if not isinstance(result, Real):
            raise Hint(f"{call} gave {result!r}. Return one number, such as garden[0].")
        place = harvest.CROPS.index(move.crop)
        slips = [
            (sum(garden), f"{call} counted the whole garden. Count one row."),
            (place, f"{call} gave the crop’s place. Look that place up with garden[...]."),
        ]
        right = garden[place]
        number(result, right, slips, f"{call} gave {result}, but {right} are left in that row.")
    return "Your function finds the right row for every move tried."


def _trial(function: object, games: int) -> "pd.DataFrame":
    try:
        return harvest.simulate(as_function(function), EARLY_WINTER, games, seed=0)
    except StrategyError as error:
        raise Hint(str(error)) from None


def my_strategy(function: object) -> str:
    percent = round(100 * _trial(function, _TRIAL_GAMES)["won"].mean())
    found = f"It plays legally, and won {percent}% of {_TRIAL_GAMES} games."
    if percent < GOAL:
        raise Unanswered(
            f"{found} The goal is {GOAL}%. Read the rules again: what takes a Winter piece off, "
            "and how could you make that happen sooner?"
        )
    return f"{found} You reached the goal."


def second_strategy(function: object, first: object) -> str:
    if _trial(function, 300).equals(_trial(first, 300)):
        raise Unanswered("So far its games come out just as your first strategy’s do. Change it.")
    return "It plays legally, and differently. Now find out if it is better."


def middle_half(answer: object, picked: "pd.Series[int]") -> str:
    low, median, high = picked.quantile([0.25, 0.5, 0.75])
    slips = [
        (picked.max() - picked.min(), "That is the whole range. Use only the box."),
        (median, "That is the median. Find the distance between the ends of the box."),
        (high, "That is the third quartile. Now subtract the first."),
    ]
    hint = "In the row for mine, subtract the first quartile (25%) from the third (75%)."
    number(answer, high - low, slips, hint, within=0.5)
    return f"{high:g} − {low:g} = {high - low:g}. The middle half of your games lie in that span."


def real_or_noise(answer: object, gained: int, lost: int) -> str:
    words = set(re.findall(r"\w+", str(answer).lower()))
    says_real, says_noise = "real" in words, bool(words & {"noise", "luck"})
    if says_real == says_noise or "not" in words:
        raise Hint('Write "real" or "noise".')
    gap, limit = abs(gained - lost), 2 * math.sqrt(gained + lost)
    if says_real != (gap > limit):
        raise Hint(f"Your gap is {gap} games. Is that more than 2 × √{gained + lost}?")
    if not says_real:
        return (
            f"A gap of {gap} is within the {limit:.0f} that luck can make. It proves nothing yet."
        )
    better = "new" if gained > lost else "old"
    return f"A gap of {gap} is more than luck’s {limit:.0f}, so the {better} strategy is better."
