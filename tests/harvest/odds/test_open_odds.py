"""What may be asked: rules as keywords, a strategy a seat, a position, a pick and a length."""

import random

import pytest
from harvest.any_game import any_rules
from hypothesis import example, given, settings
from hypothesis import strategies as st
from slow_solver import moody, slow_lengths, slow_odds

from seasonkit.harvest import (
    Face,
    Game,
    Position,
    Rules,
    harvest_chances,
    league,
    length_chances,
    move_chances,
    simulate,
    win_chance,
)
from seasonkit.harvest.strategies import SIMPLE, alone, together

HURRY = Face("hurry", picks=2, winter=1)


def test_rules_may_be_keywords():
    rules, changes = Rules(2, winter_pieces=4), {"rules": Rules(2), "winter_pieces": 4}
    assert win_chance(**changes) == win_chance("together", rules)
    assert harvest_chances(**changes).equals(harvest_chances("together", rules))
    for play in simulate, league:
        assert play(games=50, seed=1, **changes).equals(play(rules=rules, games=50, seed=1))
    with pytest.raises(TypeError, match=r"'garden'.*gardens"):
        simulate(garden=2)


def test_each_seat_plays_its_own_strategy():
    def by_hand(position, moves):
        return (together if position.player else alone)(position, moves)

    def games(strategy):
        return simulate(strategy, games=100, seed=1, gardens=2)

    assert games(["alone", together]).equals(games(by_hand))
    assert not games(["together", "alone"]).equals(games(by_hand))
    assert games(["random", "random"]).equals(games("random"))
    table = league([["alone", "together"], "alone"], games=10, gardens=2)
    assert set(table.strategy) == {"alone + together", "alone"}


@pytest.mark.parametrize(
    ("seats", "message"),
    [(["alone"], "2 players.*league"), (["best", "alone"], "whole table"), ([1, 2], "one of")],
)
def test_seats_that_cannot_be_filled_are_explained(seats, message):
    with pytest.raises(ValueError, match=message):
        simulate(seats, gardens=2)


def seated(strategy, rules):
    """The strategy as the kit takes it, and as the slow solver does."""
    seats = [moody, "random", "alone", "together"][: rules.seats]
    seats = seats if strategy == "seats" else [strategy] * rules.seats

    def choices(position, moves):
        seat = seats[position.player]
        return moves if seat == "random" else [SIMPLE.get(seat, seat)(position, moves)]

    return seats, choices


def somewhere(rules, seed):
    """A game between two turns, after a few steps at random."""
    game, dice = Game.start(rules), random.Random(seed)
    for _turn in range(seed % 4):
        later = game.play(dice.choice(rules.die))
        while later.roll:
            later = later.play(dice.choice(later.moves))
        game = game if later.over else later
    return game


@pytest.mark.parametrize("strategy", [*SIMPLE, moody, "seats"])
@settings(max_examples=5)
@given(rules=any_rules(most_vegetables=4), seed=st.integers(0, 99))
@example(rules=Rules(3, 2, 2, 1, 2), seed=3)
@example(rules=Rules(2, 2, 2, 1, 3, planting=True), seed=2)
@example(rules=Rules(2, 2, 2, (2, 1), 3, faces=["pea", "any", "winter", HURRY]), seed=1)
def test_any_position_agrees_with_the_readable_engine(strategy, rules, seed):
    game, (seats, choices) = somewhere(rules, seed), seated(strategy, rules)
    won, sizes = slow_odds(choices, game)
    assert win_chance(seats, game.position) == pytest.approx(won, abs=1e-9)
    if game.position.planting == rules.planting:
        assert list(harvest_chances(seats, game.position)) == pytest.approx(sizes, abs=1e-9)
    lengths = length_chances(seats, game.position)
    assert list(lengths[:12]) == pytest.approx(slow_lengths(choices, game, lengths[:12].size))
    assert lengths.sum() == pytest.approx(1, abs=1e-11)

    roll = next((face for face in reversed(rules.die) if game.position.moves(face)), None)
    if roll:
        table = move_chances(game.position, roll, seats)
        assert {*zip(table.garden, table.crop, strict=True)} == {*game.position.moves(roll)}
        garden, crop, chance = table.iloc[seed % len(table)]
        slowly, _sizes = slow_odds(choices, game.play(roll).play((garden, crop)))
        assert chance == pytest.approx(slowly, abs=1e-9)
        assert (table.chance.diff()[1:] < 2e-12).all()


def test_best_play_from_a_four_garden_position():
    """The chances are from an independent solver."""
    position = Position([(2, 0, 1, 0), (2, 0, 2, 1), (1, 0, 2, 0), (0, 2, 2, 0)], winter=4)
    table = move_chances(position, "carrot")
    assert table.garden.tolist() == [2, 0, 3, 1]
    assert table.chance.tolist() == pytest.approx(
        [0.722193959, 0.703997138, 0.670800247, 0.631118897], abs=1e-9
    )
    after = position.after((table.garden[0], table.crop[0]))
    assert win_chance("best", after) == pytest.approx(table.chance[0])
    assert harvest_chances("best", after).iloc[-1] == pytest.approx(table.chance[0])


def test_together_is_solved_from_any_standard_position():
    position = Position([(3, 2, 3, 3), (3, 3, 3, 1), (3, 3, 3, 3), (2, 3, 3, 3)], 2, 3)
    a_turn_on = sum(c * win_chance("together", p) for p, c in position.outcomes().items())
    assert win_chance("together", position) == pytest.approx(a_turn_on, abs=1e-12)
    assert len(move_chances(position, "any", "together")) == 16
    assert win_chance("together", position, winter_pieces=9) > a_turn_on
    with pytest.raises(ValueError, match='What will work: strategy="together"'):
        move_chances(position, "any")


def test_a_finished_game_and_a_colour_that_is_gone():
    won, lost = Position([(0, 0, 0, 0)], winter=6), Position([(1, 0, 0, 0)], winter=6)
    assert [win_chance("best", won), win_chance("best", lost)] == [1, 0]
    assert length_chances("alone", lost).to_dict() == {0: 1}
    assert harvest_chances("alone", lost)[11] == 1
    assert move_chances(lost.replace(winter=0), "pea").empty
    with pytest.raises(ValueError, match="over"):
        move_chances(lost, "tomato")


def test_one_garden_takes_14_point_7_turns():
    lengths = length_chances(gardens=1)
    assert (lengths.index.name, lengths.name) == ("turns", "chance")
    assert round(sum(turns * chance for turns, chance in lengths.items()), 1) == 14.7
    assert lengths[6] == pytest.approx(6**-6)  # nothing but snowflakes


@pytest.mark.parametrize(
    ("strategy", "rules", "games"), [("together", Rules(), 10**6), ("best", Rules(2, 2, 2), 2000)]
)
def test_simulated_lengths_follow_the_exact_spread(strategy, rules, games):
    exact = length_chances(strategy, rules)
    seen = simulate(strategy, rules, games, seed=5).turns.value_counts(normalize=True)
    gap = (seen.reindex(exact.index, fill_value=0) - exact).cumsum().abs().max()
    assert gap < 1.63 / games**0.5  # Kolmogorov and Smirnov's 99% bound
