"""Invented games: every simulator and solver against the readable engine, and known odds."""

from math import sqrt

import pytest
from harvest.any_game import any_game, any_invented_rules
from hypothesis import example, given, settings
from hypothesis import strategies as st
from slow_solver import slow_odds
from test_exact import moody
from test_simulation import replay

from seasonkit.harvest import (
    CROPS,
    Face,
    Game,
    Position,
    Rules,
    advise,
    harvest_chances,
    league,
    review,
    simulate,
    win_chance,
)
from seasonkit.harvest.odds.coach import sampling
from seasonkit.harvest.odds.coach.advice import advise_with, outlook
from seasonkit.harvest.odds.exact import positions
from seasonkit.harvest.odds.exact.best import Best
from seasonkit.harvest.odds.exact.chances import exact_chance
from seasonkit.harvest.rules import RULE_NAMES
from seasonkit.harvest.strategies import SIMPLE, together

USUAL = Rules().die
BASKET, HURRY, NAP = Face("basket", picks=2), Face("hurry", picks=2, winter=1), Face("nap")
STORM, SUN = Face("storm", winter=2), Face("sun", winter=-1)


def game(gardens, rows, pieces, faces, bonus=True, helps=True):
    return Rules(gardens, None, 4, rows, pieces, bonus, helps, faces=faces)


# From an independent solver, written from the rules alone. The first is the game Orchard.
KNOWN = [
    ("together", game(1, (10, 10, 10, 10), 9, [*CROPS, BASKET, "winter"]), 0.684047498128),
    ("together", game(2, (3, 3, 3, 3), 6, [*USUAL]), 0.846705772799),
    ("together", game(4, (3, 3, 3, 3), 6, [*USUAL, "winter"]), 0.205102276408),
    ("together", game(2, (3, 1, 2, 1), 6, [*USUAL, HURRY, SUN]), 0.982951420472),
    (
        "own_first",
        game(2, (1, 2, 2, 3), 3, [*USUAL, HURRY, "pea", SUN], bonus=False),
        0.367618468302,
    ),
    ("together", game(1, (2, 1, 1, 1), 3, [*USUAL, BASKET, HURRY], bonus=False), 0.903653304769),
    (
        "own_first",
        game(2, (2, 3, 1, 2), 4, [*USUAL, BASKET, NAP, HURRY], bonus=False, helps=False),
        0.496064643466,
    ),
    (
        "own_first",
        game(2, (3, 3, 1, 1), 5, [*USUAL, SUN], bonus=False, helps=False),
        0.853172324468,
    ),
    (
        "own_first",
        game(2, (3, 3, 1, 2), 5, [*USUAL, HURRY, NAP, STORM], helps=False),
        0.055317907393,
    ),
    ("own_first", game(2, (1, 3, 2, 2), 4, [*USUAL, SUN, "any"]), 0.871258784345),
    (
        "together",
        game(2, (3, 2, 2, 2), 3, [*USUAL, "any", "pea"], bonus=False, helps=False),
        0.404321189157,
    ),
    ("own_first", game(2, (3, 1, 1, 3), 4, [*USUAL, BASKET], helps=False), 0.759233740364),
    ("together", game(2, (2, 3, 2, 3), 5, [*USUAL, STORM, SUN], helps=False), 0.115728823776),
]
# A pass in the middle of a turn; no way to pick peas; nothing to plant with; a die of one face.
ODD = [
    Rules(2, crops=2, per_crop=(1, 2), winter_pieces=3, faces=["pea", Face("rush", 3, 2), SUN]),
    Rules(2, crops=2, per_crop=1, winter_pieces=2, planting=True, faces=["tomato", "winter"]),
    Rules(1, crops=2, per_crop=1, winter_pieces=2, faces=["tomato", "winter", NAP]),
    Rules(1, crops=1, per_crop=2, planting=True, faces=["winter"]),
    Rules(2, crops=1, per_crop=2, winter_pieces=2, faces=[HURRY]),
]


class Unknown(Rules):
    """The same game, though no fast path can tell that."""

    def owner(self, garden):
        return super().owner(garden)


def vars_of(rules):
    return {name: getattr(rules, name) for name in RULE_NAMES}


def with_odd_rules(**others):
    def add(test):
        for rules in ODD:
            test = example(rules=rules, **others)(test)
        return test

    return add


@pytest.mark.parametrize(("strategy", "rules", "chance"), KNOWN)
def test_known_chances(strategy, rules, chance):
    assert win_chance(strategy, rules) == pytest.approx(chance, abs=1e-9)
    sizes = harvest_chances(strategy, rules)
    assert [sizes.iloc[-1], sizes.sum()] == pytest.approx([chance, 1], abs=1e-9)
    assert abs(simulate(strategy, rules, 40_000, seed=1).won.mean() - chance) < 2 / sqrt(40_000)


@pytest.mark.parametrize("strategy", ["alone", "own_first", "together"])
@settings(max_examples=40)
@given(rules=any_invented_rules(most_per_crop=5), seed=st.integers())
@with_odd_rules(seed=0)
def test_every_simulator_plays_the_games_that_the_board_would(strategy, rules, seed):
    expected = [replay(strategy, rules, seed, number) for number in range(4)]
    assert simulate(strategy, rules, 4, seed).to_numpy().tolist() == expected
    assert simulate(SIMPLE[strategy], rules, 4, seed).to_numpy().tolist() == expected
    assert simulate(strategy, Unknown(**vars_of(rules)), 4, seed).to_numpy().tolist() == expected


@settings(max_examples=40)
@given(rules=any_invented_rules(most_vegetables=20), seed=st.integers())
@with_odd_rules(seed=0)
def test_a_function_is_shown_the_positions_that_the_board_would_show(rules, seed):
    quick, readable = [], []

    def noting(seen):
        def strategy(position, moves):
            seen.append((position, hash(position), moves))
            return moody(position, moves)

        return strategy

    simulate(noting(quick), rules, 1, seed)
    replay(lambda game: noting(readable)(game.position, game.moves), rules, seed, 0)
    assert quick == readable


@pytest.mark.parametrize("strategy", [*SIMPLE, moody])
@settings(max_examples=15)
@given(rules=any_invented_rules(most_vegetables=4))
@with_odd_rules()
def test_the_fast_solvers_agree_with_the_general_one(strategy, rules):
    found = positions.Positions(strategy, Game.start(rules).position)
    (won,), sizes = found.win_chances(), found.harvest_chances()
    assert win_chance(strategy, rules) == pytest.approx(won, abs=1e-9)
    assert list(harvest_chances(strategy, rules)) == pytest.approx(list(sizes), abs=1e-9)


@pytest.mark.parametrize("rules", ODD)
def test_the_general_solver_agrees_with_rolling_until_nothing_is_in_play(rules):
    won, sizes = slow_odds(lambda *seen: [moody(*seen)], Game.start(rules))
    found = positions.Positions(moody, Game.start(rules).position)
    assert [*found.win_chances(), *found.harvest_chances()] == pytest.approx(
        [won, *sizes], abs=1e-9
    )


@settings(max_examples=20)
@given(rules=any_invented_rules(most_vegetables=9))
@example(rules=Rules(3, crops=3, per_crop=1, faces=["pea", "winter", HURRY]))
def test_random_picks_give_the_exact_spread_of_harvests(rules):
    exact = harvest_chances("random", rules)
    seen = simulate("random", rules, 30_000, seed=1).picked.value_counts(normalize=True)
    gap = (seen.reindex(exact.index, fill_value=0) - exact).cumsum().abs().max()
    assert gap < 2.23 / sqrt(30_000)  # Kolmogorov and Smirnov's 99.99% bound


@settings(max_examples=25)
@given(any_game(any_invented_rules(most_vegetables=8, planting=False)))
def test_best_play_is_worth_its_best_pick_and_its_average_roll(games):
    """Bellman's equations on the readable engine, which only the true chances satisfy."""
    rules = games[0].rules
    best = Best(rules)

    def worth(game):
        if game.over:
            return float(game.won)
        if game.roll:
            return max(worth(game.play(move)) for move in game.moves)
        return best.chance(game.position)

    for now in games[:-1][:12]:
        picks = now.to_do and now.to_do.picks
        assert outlook(now.position, now.roll, picks).chance == pytest.approx(worth(now), abs=1e-9)
        if now.roll:
            hint = advise_with(now.position, now.roll, picks)
            assert worth(now.play(hint)) == pytest.approx(worth(now), abs=1e-5)
        else:
            rolled = [worth(now.play(face)) for face in rules.die]
            assert worth(now) == pytest.approx(sum(rolled) / len(rolled), abs=1e-9)
    assert harvest_chances("best", rules).iloc[-1] == pytest.approx(worth(games[0]), abs=1e-9)
    looked_back = review(games[-1])
    assert looked_back.chance.iloc[-1] == games[-1].won
    assert (looked_back.choice <= 0).all()


def test_best_looks_to_the_end_of_its_turn_when_it_is_simulated():
    rules = Rules(2, crops=3, per_crop=(1, 3, 2), winter_pieces=3, faces=["pea", HURRY, "tomato"])
    best, games = Best(rules), simulate("best", rules, 200, seed=1)

    def far_sighted(game):
        return best(game.position, game.moves, game.to_do.less())

    assert games.to_numpy().tolist() == [replay(far_sighted, rules, 1, n) for n in range(200)]
    assert not games.equals(simulate(lambda *seen: best(*seen), rules, 200, seed=1))


def test_advice_on_an_invented_face_is_for_its_last_pick():
    """The piece that follows would be the last, unless a finished garden takes one off first."""
    rules = Rules(2, winter_pieces=3, faces=[*USUAL, HURRY])
    assert advise(Position([(2, 0, 0, 0), (0, 0, 1, 0)], 2, 0, rules), "hurry") == (1, "carrot")
    with pytest.raises(ValueError, match="roll must be one of"):
        advise(Game.start(Rules(faces=[*USUAL, NAP])).position, "nap")


@pytest.mark.parametrize("way", ["together", "alone"])
def test_the_coachs_sampled_games_use_the_invented_die(way):
    rules = game(2, (3, 1, 2, 1), 4, [*USUAL, HURRY, STORM])
    start = Game.start(rules).position
    assert sampling.wins([start], way)[start].mean() == pytest.approx(
        win_chance(way, rules), abs=0.03
    )


class Wintry(Rules):
    @property
    def die(self):
        return (*super().die, "winter")


class Hermit(Rules):
    """Something that no field can say: the second player has no garden."""

    def owner(self, garden):
        return 0


def test_a_subclass_with_its_own_die_gets_that_dies_odds_everywhere():
    rules, same = Wintry(2), Rules(2, faces=[*USUAL, "winter"])
    assert win_chance("together", rules) == win_chance("together", same) < 0.5
    games = simulate("together", same, 200, seed=1)
    assert simulate("together", rules, 200, seed=1).equals(games)
    assert simulate(together, rules, 200, seed=1).equals(games)


def test_any_other_subclass_goes_to_the_readable_engine():
    rules = Hermit(2, crops=2, per_crop=1, winter_pieces=2)
    won, sizes = slow_odds(lambda *seen: [SIMPLE["alone"](*seen)], Game.start(rules))
    assert win_chance("alone", rules) == pytest.approx(won, abs=1e-9)
    assert list(harvest_chances("alone", rules)) == pytest.approx(sizes, abs=1e-9)
    assert won != pytest.approx(win_chance("alone", Rules(2, None, 2, 1, 2)))
    expected = [replay("alone", rules, 3, number) for number in range(20)]
    assert simulate("alone", rules, 20, 3).to_numpy().tolist() == expected
    with pytest.raises(ValueError, match="Hermit"):
        win_chance("best", rules)
    with pytest.raises(ValueError, match="Hermit"):
        advise(Game.start(rules).position, "pea")
    with pytest.raises(ValueError, match="too many positions"):
        win_chance("together", Hermit())


def test_a_league_plays_the_invented_game():
    rules = game(2, (3, 1, 2, 1), 3, [*USUAL, BASKET, STORM])
    for row in league(rules=rules, games=20_000, seed=1).itertuples():
        assert row.win_rate == pytest.approx(win_chance(row.strategy, rules), abs=0.015)


def test_an_exact_chance_is_given_only_where_it_can_be_had():
    rules = Rules(faces=[*USUAL, BASKET])
    assert exact_chance("together", rules) == win_chance("together", rules)
    assert exact_chance("alone", rules) is exact_chance("free", rules) is None
    with pytest.raises(ValueError, match=r"same rules with gardens=2 or per_crop=1;"):
        win_chance("alone", rules)
