"""The course's exercises by name. Students' saved notebooks use the names, so none may go.

A tapped question gives its `Choices`. A typed one takes the student's answer, and any results of
theirs that it depends on, then returns praise or raises a `Hint`. Questions about produce
also take the calendar in use, which is Ontario's unless the notebook passes another.
"""

from collections.abc import Callable

from seasonkit.lessons.answers import Choices
from seasonkit.lessons.exercises import chances, counting, exact, pairs, seasons, strategy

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
    "games-needed": exact.games_needed,
}

PROMPTS = {
    "market-share": "Under Market month, what is the probability that a random pair is right?",
    "row-length": "Finish row_length.",
    "my-strategy": "Write a strategy that reaches the goal.",
    "second-strategy": "Write a second strategy, which plays differently.",
    "middle-half": "What is the interquartile range of mine?",
    "real-or-noise": "Is the gap real or noise?",
    "best-repair": "Which rules would you put in the box?",
    "carrots": "Finish carrots(n, pieces).",
    "garden": "Finish garden(rows, pieces).",
}
