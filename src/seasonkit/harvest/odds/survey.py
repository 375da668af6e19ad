"""Every simple strategy under one set of rules, quickly enough to follow a slider."""

from functools import lru_cache
from typing import NamedTuple

from seasonkit.core.intervals import wilson
from seasonkit.harvest.odds.exact import limits
from seasonkit.harvest.odds.exact.chances import win_chance
from seasonkit.harvest.odds.simulation import simulate
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.strategies import SIMPLE

GAMES = 20_000
SEED = 1  # always the same dice, so that a bar moves only because a rule did
QUICK = 0.15  # counted seconds, for an exact answer


class Finding(NamedTuple):
    """A strategy's chance to win, in its 95% interval unless `exact`. `picked` is sampled."""

    strategy: str
    chance: float
    low: float
    high: float
    exact: bool
    picked: float


@lru_cache(maxsize=256)
def survey(rules: Rules) -> tuple[Finding, ...]:
    return tuple(_finding(strategy, rules) for strategy in SIMPLE)


def _finding(strategy: str, rules: Rules) -> Finding:
    games = simulate.columns(strategy, rules, GAMES, SEED, lambda _games: None)
    picked = float(games["picked"].mean())
    if limits.seconds(strategy, rules) <= QUICK:
        chance = win_chance(strategy, rules)
        return Finding(strategy, chance, chance, chance, True, picked)
    wins = int(games["won"].sum())
    return Finding(strategy, wins / GAMES, *wilson(wins, GAMES), False, picked)
