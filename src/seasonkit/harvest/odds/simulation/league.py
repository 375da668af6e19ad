"""Strategies side by side on the same dice."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any

import numpy as np
import pandas as pd

from seasonkit.core import seeds
from seasonkit.core.errors import Refusal, whole_number
from seasonkit.core.intervals import Z, wilson
from seasonkit.core.progress import progress
from seasonkit.core.student_code import Interrupted, still_running
from seasonkit.core.student_output import name_of, with_short_errors
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.names import NameOrFunction, OneOrEach, checked_strategy
from seasonkit.harvest.odds.simulation import simulate
from seasonkit.harvest.rules import STANDARD, Rules, rules_with
from seasonkit.harvest.strategies import SIMPLE

Entries = NameOrFunction | Iterable[OneOrEach] | Mapping[str, OneOrEach]


@with_short_errors
def league(
    strategies: Entries = (),
    rules: Rules = STANDARD,
    games: int = 10_000,
    seed: int | None = None,
    **rule_changes: Any,
) -> pd.DataFrame:
    """Play strategies on the same dice, and rank them. Gives a row for each, the leader first.

    strategies: a function of your own, a list of functions and names, or a dict of them by label.
        If none is a built-in name, the four simple strategies join in. An entry may itself be a
        list, with a strategy for each seat.
    rule_changes: any of `Rules`' fields, such as gardens=2.

    Columns: `strategy`, `games`, `wins`, `win_rate` with its 95% interval from `low` to `high`,
    and `picked`, the mean harvest. `behind` is the leader's win rate less this one, with its own
    interval from `behind_low` to `behind_high`: if that includes 0, the gap may be only luck.
    With planting a small crop is easy to clear, so the ranking is by `picked`.
    """
    rules = rules_with(rules, rule_changes)
    entries = _entries(strategies, rules)
    games = whole_number("games", games, 1, seeds.MOST_GAMES)
    seed = seeds.checked_seed(seed)
    won, picked = {}, {}
    # Nearly all the time goes to students' functions, so the bar counts only their games.
    slow = [strategy for strategy in entries.values() if strategy not in tuple(SIMPLE)]
    with progress(games * len(slow or entries)) as tick:
        for label, strategy in entries.items():
            counted = tick if strategy in slow or not slow else lambda _games: None
            # Where the kit's own strategy plays, what fails is the house rule and not the entry.
            with nullcontext() if isinstance(strategy, str) else _naming(label):
                results = simulate.play(strategy, rules, games, seed, counted)
            won[label], picked[label] = results["won"].to_numpy(), results["picked"].mean()

    wins = {label: int(won[label].sum()) for label in entries}
    ranked = sorted(entries, key=lambda s: (0 if rules.planting else -wins[s], -picked[s]))
    columns = "strategy games wins win_rate low high picked behind behind_low behind_high"
    rows = []
    for label in ranked:
        rate = wins[label] / games, *wilson(wins[label], games)
        gap = (0.0, 0.0, 0.0) if label == ranked[0] else _gap(won[ranked[0]], won[label])
        rows.append((label, games, wins[label], *rate, picked[label], *gap))
    return pd.DataFrame(rows, columns=columns.split(), index=range(1, len(rows) + 1))


@contextmanager
def _naming(label: str) -> Iterator[None]:
    """A whole class's functions may be called `mine`, so only its label tells which one failed."""
    where = f"In the league’s entry “{label}”:"
    try:
        yield
    except Refusal as error:
        error.args = (f"{where}\n{error}",)
        raise
    except KeyboardInterrupt as stop:
        raise Interrupted(f"{where}\n{still_running(stop)}") from None


def _entries(strategies: Entries, rules: Rules) -> dict[str, NameOrFunction]:
    """Each strategy by a label of its own."""
    if isinstance(strategies, Mapping):
        given = []
        for label, strategy in strategies.items():
            with _naming(str(label)):
                given.append((str(label), checked_strategy(strategy, rules)))
    else:
        if isinstance(strategies, str) or not isinstance(strategies, Iterable):
            strategies = [strategies]
        checked = [checked_strategy(strategy, rules) for strategy in strategies]
        given = [(name_of(strategy), strategy) for strategy in checked]
    if not any(isinstance(strategy, str) for _, strategy in given):
        given = [(name, name) for name in SIMPLE] + given

    entries: dict[str, NameOrFunction] = {}
    for name, strategy in given:
        label, copy = name, 1
        while label in entries:
            copy += 1
            label = f"{name} ({copy})"
        entries[label] = strategy
    return entries


def _gap(leader: Array, other: Array) -> tuple[float, float, float]:
    """The gap in win rates, with Bonett and Price's 95% interval for paired games.

    Only games that one won and the other lost tell them apart, which is why the same dice show a
    small gap much sooner than separate ones.
    """
    games = len(leader)
    lost, gained = np.count_nonzero(leader & ~other), np.count_nonzero(other & ~leader)
    down, up = (lost + 1) / (games + 2), (gained + 1) / (games + 2)
    reach = Z * np.sqrt((down + up - (down - up) ** 2) / (games + 2))
    return float(lost - gained) / games, max(down - up - reach, -1.0), min(down - up + reach, 1.0)
