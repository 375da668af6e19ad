"""The course's exercises by name. Students' saved notebooks use the names, so none may go.

A tapped question gives its `Choices`. A typed one takes the student's answer, and any results of
theirs that it depends on, then returns praise or raises a `Hint`. Questions about produce
also take the calendar in use, which is Ontario's unless the notebook passes another.
"""

from collections.abc import Callable

from seasonkit.core.i18n import N_
from seasonkit.lessons.exercises import chances, counting, exact, pairs, seasons, strategy
from seasonkit.lessons.exercises.answers import Choices

TAPPED: dict[str, Callable[..., Choices]] = {
    "count-carrots": counting.count_carrots,
    "carrots-and-peas": counting.carrots_and_peas,
    "finish-a-garden": counting.finish_a_garden,
    "most-fruit": seasons.most_fruit,
    "july-fruit": seasons.july_fruit,
    "more-fruit": seasons.more_fruit,
    "cherry-card": seasons.cherry_card,
    "banana-word": counting.banana_word,
    "winter-word": counting.winter_word,
    "next-roll": counting.next_roll,
    "spare-rolls": chances.spare_rolls,
    "biggest-rule-change": chances.biggest_change,
    "biggest-change": chances.biggest_change_as_first_printed,
}

TYPED: dict[str, Callable[..., str]] = {
    "probability-line": counting.probability_line,
    "together-percent": chances.together_percent,
    "times-as-often": chances.times_as_often,
    "empty-fields": seasons.empty_fields,
    "february-count": seasons.february_count,
    "storage-share": seasons.storage_share,
    "february-menu": seasons.february_menu,
    "winter-first": chances.winter_first,
    "fair-game": chances.fair_game,
    "planting-game": chances.planting_game,
    "count-pairs": pairs.count_pairs,
    "right-share": pairs.right_share,
    "market-share": pairs.market_share,
    "best-repair": pairs.best_repair,
    "row-length": strategy.row_length,
    "my-strategy": strategy.my_strategy,
    "second-strategy": strategy.second_strategy,
    "middle-half": strategy.middle_half,
    "real-or-noise": strategy.real_or_noise,
    "one-piece": exact.one_piece,
    "two-pieces": exact.two_pieces,
    "carrots": exact.carrots,
    "garden": exact.garden,
    "take-two": pairs.take_two,
    "one-ending": exact.one_ending,
    "any-die": exact.any_die,
    "games-needed": exact.games_needed,
}

PROMPTS = {
    "market-share": N_("Under Market month, what is the probability that a random pair is right?"),
    "row-length": N_("Finish row_length."),
    "my-strategy": N_("Write a strategy that reaches the goal."),
    "second-strategy": N_("Write a second strategy, which plays differently."),
    "middle-half": N_("What is the interquartile range of mine?"),
    "real-or-noise": N_("Is the gap real or noise?"),
    "best-repair": N_("Which rules would you put in the box?"),
    "carrots": N_("Write carrots(n, pieces)."),
    "garden": N_("Write garden(rows, pieces)."),
    "take-two": N_("Repair take_two(hand, dice)."),
    "one-ending": N_("Write wins(n, pieces, rolls)."),
    "any-die": N_("Write solve(die, left, pieces)."),
}
