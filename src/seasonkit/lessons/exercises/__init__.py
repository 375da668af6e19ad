"""The course's exercises by name, for `check`. Handed-out notebooks use the names.

Each takes the student's answer, and any results of theirs that it depends on. It returns praise or
raises a `Hint`.
"""

from collections.abc import Callable
from typing import NamedTuple

from seasonkit.core.i18n import N_
from seasonkit.lessons.exercises import exact, pairs, strategy


class Exercise(NamedTuple):
    marker: Callable[..., str]
    prompt: str  # what the teacher's grid calls it
    seconds: float = 30  # some play thousands of games


EXERCISES = {
    "market-share": Exercise(
        pairs.market_share,
        N_("Under Market month, what is the probability that a random pair is right?"),
    ),
    "best-repair": Exercise(pairs.best_repair, N_("Which rules would you put in the box?")),
    "take-two": Exercise(pairs.take_two, N_("Repair take_two(hand, dice)."), seconds=3),
    "row-length": Exercise(strategy.row_length, N_("Finish row_length.")),
    "my-strategy": Exercise(strategy.my_strategy, N_("Write a strategy that reaches the goal.")),
    "second-strategy": Exercise(
        strategy.second_strategy, N_("Write a second strategy, which plays differently.")
    ),
    "middle-half": Exercise(strategy.middle_half, N_("What is the interquartile range of mine?")),
    "real-or-noise": Exercise(strategy.real_or_noise, N_("Is the gap real or noise?")),
    "carrots": Exercise(exact.carrots, N_("Write carrots(n, pieces).")),
    "garden": Exercise(exact.garden, N_("Write garden(rows, pieces).")),
    "one-ending": Exercise(exact.one_ending, N_("Write wins(n, pieces, rolls).")),
    "any-die": Exercise(exact.any_die, N_("Write solve(die, left, pieces).")),
}
