"""What may be asked: rules as keywords, a strategy a seat, a position, a pick and a length."""

import pytest

from seasonkit.harvest import Rules, harvest_chances, league, simulate, win_chance
from seasonkit.harvest.strategies import alone, together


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
