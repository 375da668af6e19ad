"""The exact solvers: against an independent solver, the readable engine and the simulator."""

import random
import re
from dataclasses import replace

import pytest
from harvest.any_game import any_rules
from hypothesis import example, given, settings
from slow_solver import moody, slow_odds

from seasonkit.harvest import (
    Game,
    Rules,
    StrategyError,
    harvest_chances,
    simulate,
    win_chance,
)
from seasonkit.harvest.odds.exact.best import Best
from seasonkit.harvest.strategies import SIMPLE

# From an independent solver, written from the rules alone and sharing no code with the kit.
# One has an outside source too: "best" with one garden of 4 by 4 and 5 pieces is the game First
# Orchard, whose chance is published as 0.6313573066 at github.com/Panadestein/blog.
KNOWN = [
    ("together", Rules(1), 0.877062228945),
    ("together", Rules(2), 0.846705772799),
    ("together", Rules(3), 0.798366295227),
    ("together", Rules(), 0.744264741054),
    ("together", Rules(winter_pieces=3), 0.244453084769),
    ("together", Rules(winter_pieces=4), 0.432423376231),
    ("together", Rules(winter_pieces=5), 0.605272317692),
    ("together", Rules(winter_pieces=7), 0.845641080397),
    ("together", Rules(winter_pieces=8), 0.912161544064),
    ("together", Rules(winter_pieces=10), 0.975814809687),
    ("together", Rules(finish_bonus=False), 0.549046998685),
    ("together", Rules(snowflake_helps=False), 0.262550633752),
    ("together", Rules(finish_bonus=False, snowflake_helps=False), 0.065986803168),
    ("together", Rules(players=2), 0.847027802373),
    ("alone", Rules(2), 0.516282798057),
    ("own_first", Rules(2), 0.611608733922),
    ("best", Rules(2), 0.854625454684),
    ("best", Rules(1, per_crop=4, winter_pieces=5), 0.631357306601),
    ("best", Rules(1, per_crop=4), 0.768496932619),
]


@pytest.mark.parametrize(("strategy", "rules", "chance"), KNOWN)
def test_known_chances(strategy, rules, chance):
    assert win_chance(strategy, rules) == pytest.approx(chance, abs=1e-9)
    sizes = harvest_chances(strategy, rules)
    assert list(sizes.index) == list(range(rules.vegetables + 1))
    assert [sizes.iloc[-1], sizes.sum()] == pytest.approx([chance, 1], abs=1e-9)


@pytest.mark.parametrize("strategy", [*SIMPLE, "best", moody])
@settings(max_examples=12)
@given(rules=any_rules(most_vegetables=4))
@example(rules=Rules(3, 2, 2, 1, 2))
@example(rules=Rules(2, 2, 2, 1, 3, planting=True))
def test_the_solvers_agree_with_the_readable_engine(strategy, rules):
    if strategy == "best":
        rules = replace(rules, planting=False)
    pick = Best(rules) if strategy == "best" else SIMPLE.get(strategy, strategy)

    def choices(position, moves):
        return moves if strategy == "random" else [pick(position, moves)]

    won, sizes = slow_odds(choices, Game.start(rules))
    assert win_chance(strategy, rules) == pytest.approx(won, abs=1e-9)
    assert list(harvest_chances(strategy, rules)) == pytest.approx(sizes, abs=1e-9)


@settings(max_examples=25)
@given(any_rules(most_vegetables=12, planting=False))
def test_nothing_beats_best(rules):
    others = [win_chance(name, rules) for name in SIMPLE]
    assert win_chance("best", rules) >= max(others) - 1e-12


# From the independent simulator of test_simulation.py. 0.0007 is three of its standard errors.
@pytest.mark.parametrize(
    ("strategy", "chance"),
    {"alone": 0.6141, "own_first": 0.6886, "together": 0.8577, "random": 0.6834}.items(),
)
def test_planting_agrees_with_five_million_independent_games(strategy, chance):
    assert win_chance(strategy, Rules(2, planting=True)) == pytest.approx(chance, abs=0.0007)


@pytest.mark.parametrize(
    ("strategy", "rules", "games"), [("together", Rules(), 10**6), ("best", Rules(2), 1000)]
)
def test_simulated_harvests_follow_the_exact_distribution(strategy, rules, games):
    exact = harvest_chances(strategy, rules)
    seen = simulate(strategy, rules, games, seed=5).picked.value_counts(normalize=True)
    gap = (seen.reindex(exact.index, fill_value=0) - exact).cumsum().abs().max()
    assert gap < 1.63 / games**0.5  # Kolmogorov and Smirnov's 99% bound


def test_a_function_that_chooses_at_random_is_not_passed_off_as_exact():
    with pytest.raises(StrategyError, match="simulate"):
        win_chance(lambda position, moves: random.choice(moves), Rules(1))


@pytest.mark.parametrize("strategy", ["together", "alone", "random", "best", moody])
@pytest.mark.parametrize(
    "rules",
    [
        Rules(per_crop=1000),
        Rules(1, winter_pieces=10**6),
        Rules(1, crops=1, per_crop=10**9),
        Rules(players=3, per_crop=10**400, winter_pieces=10**400),
    ],
)
@pytest.mark.parametrize("solve", [win_chance, harvest_chances])
def test_a_huge_question_is_refused(solve, strategy, rules):
    with pytest.raises(ValueError, match=r"What will work: .*=\d.*simulate"):
        solve(strategy, rules)


@pytest.mark.parametrize(
    ("strategy", "rules"),
    [("best", Rules(3)), ("alone", Rules()), ("together", Rules(planting=True)), (moody, Rules())],
)
def test_what_a_refusal_suggests_can_be_solved(strategy, rules):
    with pytest.raises(ValueError, match="same rules with") as refusal:
        win_chance(strategy, rules)
    suggestions = re.findall(r"(\w+)=(\w+)", str(refusal.value))
    assert suggestions
    for field, value in suggestions:
        smaller = replace(rules, **{field: value != "False" and int(value)})
        assert 0 < win_chance(strategy, smaller) < 1
