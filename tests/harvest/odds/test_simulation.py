"""The simulator: against the readable engine, against an independent one, and its fixed dice."""

import hashlib
import random
import subprocess
import sys
from collections import Counter
from itertools import islice
from math import sqrt

import numpy as np
import pytest
from harvest.any_game import any_rules
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from seasonkit import cards, charts
from seasonkit.core import seeds
from seasonkit.harvest import PASS, Game, Rules, StrategyError, harvest_chances, league, simulate
from seasonkit.harvest.odds import dice
from seasonkit.harvest.strategies import SIMPLE

# From an independent simulator, written from the rules alone and sharing no code with the kit.
# 5,000,000 games each: win rate and mean harvest; then, with planting, the chance of a full crop,
# the mean harvest and the win rate.
SAMPLED = {
    (1, "alone"): (0.8772, 11.70, 0.7692, 11.41, 0.8820),
    (1, "own_first"): (0.8769, 11.70, 0.7690, 11.41, 0.8821),
    (1, "together"): (0.8770, 11.70, 0.7691, 11.41, 0.8822),
    (1, "random"): (0.8607, 11.66, 0.7409, 11.33, 0.8669),
    (2, "alone"): (0.5167, 20.68, 0.2666, 18.24, 0.6141),
    (2, "own_first"): (0.6113, 21.17, 0.3740, 19.03, 0.6886),
    (2, "together"): (0.8465, 22.45, 0.7165, 21.05, 0.8577),
    (2, "random"): (0.6085, 21.10, 0.3705, 18.90, 0.6834),
    (3, "alone"): (0.2173, 25.53, 0.0473, 20.21, 0.4891),
    (3, "own_first"): (0.3303, 26.72, 0.1091, 21.85, 0.5895),
    (3, "together"): (0.7984, 32.14, 0.6375, 28.92, 0.8256),
    (3, "random"): (0.3496, 26.80, 0.1220, 21.87, 0.5942),
    (4, "alone"): (0.0727, 27.71, 0.0053, 20.44, 0.4623),
    (4, "own_first"): (0.1477, 29.09, 0.0219, 22.63, 0.5998),
    (4, "together"): (0.7441, 40.70, 0.5537, 35.09, 0.7972),
    (4, "random"): (0.1728, 29.33, 0.0298, 22.79, 0.6121),
}


@pytest.mark.parametrize(("gardens", "strategy"), SAMPLED)
def test_rates_agree_with_an_independent_simulator(gardens, strategy):
    plain = simulate(strategy, Rules(gardens), 300_000, seed=1)
    sown = simulate(strategy, Rules(gardens, planting=True), 300_000, seed=2)
    columns = plain.won, plain.picked, sown.picked == 12 * gardens, sown.picked, sown.won
    for column, expected in zip(columns, SAMPLED[gardens, strategy], strict=True):
        rounding = 0.005 if expected > 1 else 0.00005
        assert abs(column.mean() - expected) < 4 * column.std() / sqrt(len(column)) + rounding


def replay(strategy, rules, seed, number):
    """One simulated game, step by step on the board's own engine, with that game's dice."""
    game, phase = Game.start(rules), None
    while not game.over:
        if phase != (now := "planting" if game.position.planting else "harvest"):
            phase = now
            faces = dice.rolls(dice.stream(seeds.key(seed, phase), number), len(rules.die))
        if (face := next(faces)) < len(rules.die):
            game = game.play(rules.die[face])
        while game.roll:
            named = SIMPLE.get(strategy)
            game = game.play(named(game.position, game.moves) if named else strategy(game))
    return [game.won, game.picked, game.planted, game.turns]


@pytest.mark.parametrize("strategy", ["alone", "own_first", "together"])
@settings(max_examples=60)
@given(rules=any_rules(most_per_crop=5), seed=st.integers())
@example(rules=Rules(), seed=0)
@example(rules=Rules(players=3), seed=0)
@example(rules=Rules(2, per_crop=20, winter_pieces=40), seed=1)
@example(rules=Rules(1, crops=3, per_crop=300), seed=2)
def test_every_game_is_the_one_that_the_readable_engine_plays(strategy, rules, seed):
    expected = [replay(strategy, rules, seed, number) for number in range(6)]
    assert simulate(strategy, rules, 6, seed).to_numpy().tolist() == expected
    assert simulate(SIMPLE[strategy], rules, 6, seed).to_numpy().tolist() == expected


@settings(max_examples=30)
@given(any_rules(most_per_crop=5, most_vegetables=10))
@example(Rules(2, players=1))
@example(Rules(1, crops=2, per_crop=20, winter_pieces=12))
@example(Rules(2, crops=1, per_crop=300, winter_pieces=9))
def test_random_picks_give_the_exact_spread_of_harvests(rules):
    exact = harvest_chances("random", rules)
    seen = simulate("random", rules, 100_000, seed=1).picked.value_counts(normalize=True)
    gap = (seen.reindex(exact.index, fill_value=0) - exact).cumsum().abs().max()
    assert gap < 2.23 / sqrt(100_000)  # Kolmogorov and Smirnov's 99.99% bound


def test_the_generator_is_splitmix64():
    """The first words that its published code (Vigna's splitmix64.c) gives for the seed 0."""
    words = [dice.scramble(step * dice.STRIDE % 2**64) for step in (1, 2, 3)]
    assert words == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


@pytest.mark.parametrize("faces", [3, 4, 5, 6])
def test_the_die_is_exactly_fair(faces):
    counts = Counter(dice.face(byte, faces) for byte in range(256))
    assert [counts[face] for face in range(faces)] == [256 // faces] * faces


def test_a_seed_gives_these_games_for_ever():
    """As the first release gave them. If this fails, teachers' checked notebooks will too."""
    rolls = dice.rolls(dice.stream(seeds.key(7, "harvest"), 0), 6)
    assert list(islice(rolls, 12)) == [3, 2, 1, 0, 2, 2, 2, 5, 4, 1, 1, 1]
    assert simulate(games=6, seed=7).turns.tolist() == [52, 61, 56, 52, 25, 19]
    digest = hashlib.sha256()
    for strategy in SIMPLE:
        for rules in Rules(), Rules(3, 2, 3, 5, 9, planting=True):
            digest.update(simulate(strategy, rules, 1000, seed=7).to_numpy("<i8").tobytes())
    assert digest.hexdigest()[:16] == "66f5403bc1e0edae"


def test_a_game_does_not_depend_on_how_many_are_played():
    rules = Rules(planting=True)
    last = simulate("own_first", rules, 200_000, seed=3).iloc[-1]
    assert last.tolist() == replay("own_first", rules, 3, 199_999)
    many = simulate("random", rules, 200_000, seed=3)
    assert_frame_equal(simulate("random", rules, 100_000, seed=3), many.head(100_000))


def test_every_whole_number_is_a_seed_of_its_own():
    seeds = [0, 1, -1, 2**32, 2**64, 2**64 + 1, 10**5000, None, None]
    assert len({tuple(simulate(games=30, seed=seed).turns) for seed in seeds}) == len(seeds)
    assert_frame_equal(simulate(games=9, seed=np.int8(5)), simulate(games=9, seed=5))


@pytest.mark.parametrize(
    "rules",
    [
        Rules(per_crop=1000),
        Rules(per_crop=65_535, planting=True),
        Rules(per_crop=10**9),
        Rules(1, crops=1, per_crop=2**63 - 1),
        Rules(crops=3, per_crop=10**19, planting=True),
        Rules(2, winter_pieces=255),
        Rules(2, winter_pieces=10**30),
    ],
)
def test_huge_rules_work(rules):
    games = simulate("together", rules, 20, 1)
    assert games.to_numpy().tolist() == [replay("together", rules, 1, n) for n in range(20)]
    lost = charts.harvest_sizes(games).axes[0]
    bars = [*lost.patches, *lost.child_axes[0].patches]
    assert sum(bar.get_height() for bar in bars) == pytest.approx(1)


@pytest.mark.parametrize("huge", [2**63, 10**19, 10**400], ids=["2**63", "10**19", "10**400"])
def test_what_is_too_big_to_play_is_refused_by_name(huge):
    for play in simulate, league:
        with pytest.raises(ValueError, match="per_crop must be at most"):
            play("together", Rules(1, crops=1, per_crop=huge))
        with pytest.raises(ValueError, match="fewer winter_pieces"):
            play("together", Rules(per_crop=huge, winter_pieces=huge, planting=True))
    for play in simulate, league, cards.simulate:
        with pytest.raises(ValueError, match="games must be"):
            play(games=huge)


def test_a_strategy_that_uses_random_repeats_and_disturbs_nothing():
    def whimsical(position, moves):
        return random.choice(moves) if np.random.random() < 0.5 else moves[0]

    first = simulate(whimsical, games=20, seed=4)
    random.seed(1), np.random.seed(1)
    expected = random.random(), np.random.random()
    random.seed(1), np.random.seed(1)
    assert_frame_equal(simulate(whimsical, games=20, seed=4), first)
    assert (random.random(), np.random.random()) == expected


@pytest.mark.parametrize(
    ("strategy", "problem"),
    [
        (lambda position, moves: None, "return` missing"),
        (lambda position, moves: moves[99], "IndexError"),
        (lambda position, moves: PASS, "returned 'pass'"),
    ],
)
def test_a_faulty_strategy_is_shown_the_position(strategy, problem):
    with pytest.raises(StrategyError, match=rf"(?s){problem}.*position.gardens.*one of these"):
        simulate(strategy, games=1, seed=1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"strategy": "togther"}, "'together'.*not 'togther'"),
        ({"strategy": Rules()}, "rules second"),
        ({"strategy": "best"}, "gardens=2"),
        ({"strategy": "best", "rules": Rules(1, planting=True)}, "planting=False"),
        ({"rules": 2}, "rules must be"),
        ({"games": 0}, "games must be"),
        ({"games": 10**12}, "games must be"),
        ({"seed": "seven"}, "seed must be"),
    ],
)
def test_bad_arguments_are_refused_by_name(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        simulate(**arguments)


def test_playing_loads_no_numpy_and_the_coach_no_pandas():
    script = """
import sys
from seasonkit import harvest
position = harvest.Game.start().position
assert "numpy" not in sys.modules
harvest.advise(position, "pea"), harvest.win_chance()
assert "pandas" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
