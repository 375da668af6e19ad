"""Many harvest games, as a table."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from seasonkit.core import seeds
from seasonkit.core.errors import whole_number
from seasonkit.core.progress import Tick, progress
from seasonkit.core.student_output import name_of, with_short_errors
from seasonkit.harvest.odds.exact.best_play import player_for
from seasonkit.harvest.odds.names import NameOrFunction, OneOrEach, checked_strategy
from seasonkit.harvest.odds.simulation import batch, one_by_one
from seasonkit.harvest.rules import STANDARD, Rules, rules_with

if TYPE_CHECKING:
    import pandas as pd

from seasonkit.core.errors import Refusal
from seasonkit.core.seeds import MOST_GAMES

MOST_VEGETABLES = 2**63 - 1  # the most that a column of the table can count
MOST_TURNS = 10**10  # one such game would take days


@with_short_errors
def simulate(
    strategy: OneOrEach = "together",
    rules: Rules = STANDARD,
    games: int = 10_000,
    seed: int | None = None,
    **rule_changes: Any,
) -> "pd.DataFrame":
    """Play many games. Gives a row for each: `won`, `picked`, `planted` and `turns`.

    strategy: "alone", "own_first", "together", "random", "best" (small games only), or your own
        `def strategy(position, moves)` that returns one of `moves`. Or a list, one a seat.
    seed: any whole number. The same seed gives the same games on every computer. Each game keeps
        its dice whatever the strategy, and however many games you ask for. None rolls fresh dice.
    rule_changes: any of `Rules`' fields, such as gardens=2.

    A long run shows a progress bar, and can be stopped.
    """
    rules = rules_with(rules, rule_changes)
    strategy = checked_strategy(strategy, rules)
    games = whole_number("games", games, 1, MOST_GAMES)
    with progress(games) as tick:
        return play(strategy, rules, games, seeds.checked_seed(seed), tick)


def play(
    strategy: NameOrFunction, rules: Rules, games: int, seed: int, tick: Tick
) -> "pd.DataFrame":
    """`simulate`, for a caller that has checked the arguments and shows its own progress."""
    import pandas as pd  # only here, so that `columns` needs NumPy alone

    table = pd.DataFrame(columns(strategy, rules, games, seed, tick), copy=False)
    # For the charts' labels.
    table.attrs = {"strategy": name_of(strategy), "vegetables": rules.vegetables}
    return table


def columns(
    strategy: NameOrFunction, rules: Rules, games: int, seed: int, tick: Tick
) -> dict[str, NDArray[Any]]:
    _refuse_if_too_big(rules)
    results = np.zeros((3, games), np.int64)
    if batch.supports(strategy, rules):
        batch.play(str(strategy), rules, seed, tick, results)
    else:
        one_by_one.play(player_for(strategy, rules), rules, seed, tick, results)
    picked, planted, turns = results
    won = (picked == planted) & (planted > 0)
    return {"won": won, "picked": picked, "planted": planted, "turns": turns}


def _refuse_if_too_big(rules: Rules) -> None:
    if min(rules.vegetables, rules.winter_pieces) > MOST_TURNS:
        raise Refusal(
            f"Even one game would take over {MOST_TURNS:,} turns. "
            "Use a smaller per_crop, or fewer winter_pieces."
        )
    if rules.vegetables > MOST_VEGETABLES and not rules.planting:  # only what is planted counts
        most = MOST_VEGETABLES // (rules.gardens * rules.crops)
        raise Refusal(f"To simulate these gardens, per_crop must be at most {most:,}.")
