"""What `check` does. Here are the course's exercises that cases cannot express, by name.

Each takes the student's answer, and any results of theirs that it depends on. It returns praise or
raises a `Hint`. For an exercise with cases, see:

    cases, running      its arguments, and one call of a function
    model, key_table    the teacher's solution as the key
    attempt             a student's try
"""

from collections.abc import Callable
from typing import NamedTuple

from seasonkit.core.i18n import N_
from seasonkit.lessons.exercises import pairs, strategy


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
    "my-strategy": Exercise(strategy.my_strategy, N_("Write a strategy that reaches the goal.")),
    "second-strategy": Exercise(
        strategy.second_strategy, N_("Write a second strategy, which plays differently.")
    ),
    "middle-half": Exercise(strategy.middle_half, N_("What is the interquartile range of mine?")),
    "real-or-noise": Exercise(strategy.real_or_noise, N_("Is the gap real or noise?")),
}
