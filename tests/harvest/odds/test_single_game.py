"""`harvest.play` gives the very game behind a row of `simulate`."""

import random

import numpy as np
import pytest

from seasonkit import harvest
from seasonkit.harvest import Face, Rules


def by_whim(position, moves):
    return random.choice(moves)


def by_numpy(position, moves):
    return moves[np.random.randint(len(moves))]


def thaw(turn):
    if turn.picks and turn.after.winter:
        return {turn.after.replace(winter=turn.after.winter - 1): 0.1, turn.after: 0.9}


class TwoSeats(Rules):
    def owner(self, garden):
        return 1 - garden


DIE = ["tomato", "pea", "any", "winter", "winter", Face("hurry", 3, 1), Face("sun", winter=-1)]
RULES = {
    "usual": Rules(gardens=2, per_crop=2, winter_pieces=4),
    "invented": Rules(gardens=2, crops=2, per_crop=(4, 2), winter_pieces=3, faces=DIE),
    "planting": Rules(gardens=2, crops=2, winter_pieces=2, planting=True, faces=DIE),
    "house rule": Rules(gardens=2, per_crop=2, winter_pieces=3, after_turn=thaw),
    "subclass": TwoSeats(gardens=2, per_crop=2, winter_pieces=4),
}
STRATEGIES = ["alone", "own_first", "together", "random", by_whim, by_numpy, ["random", "alone"]]
CASES = [(s, r) for s in STRATEGIES for r in RULES] + [("best", "usual"), ("best", "invented")]


@pytest.mark.parametrize(("strategy", "name"), CASES)
def test_each_row_is_the_game_that_play_gives(strategy, name):
    rules = RULES[name]
    table = harvest.simulate(strategy, rules, games=6 if strategy is by_numpy else 15, seed=3)
    for number, row in table.iterrows():
        game = harvest.play(strategy, rules, number=number, seed=3)
        assert [game.won, game.picked, game.planted, game.turns] == list(row)
    assert game.over and harvest.Game.start(rules, game.steps) == game


def test_the_longest_of_many_games_with_rules_as_keywords():
    games = harvest.simulate("random", seed=1, gardens=3)
    game = harvest.play("random", seed=1, number=games.turns.idxmax(), gardens=3)
    assert game.turns == games.turns.max() == len(game.to_frame())
    assert harvest.play().steps != harvest.play().steps
    with pytest.raises(ValueError, match="number must be"):
        harvest.play(number=-1)
