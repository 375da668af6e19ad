"""Each rule of the harvest game, then random play."""

from dataclasses import replace

import pytest
from harvest.any_game import any_game, any_rules
from hypothesis import given

from seasonkit.harvest import PASS, Game, IllegalMove, Move, Position, Rules, StrategyError
from seasonkit.harvest.strategies import SIMPLE, choose

FULL, EMPTY = (3, 3, 3, 3), (0, 0, 0, 0)


def at(gardens, winter=0, player=0, **rules):
    rules = Rules(gardens=len(gardens), **rules)
    return replace(Game.start(rules), position=Position(gardens, winter, player, rules))


def play(game, *steps):
    for step in steps:
        game = game.play(step)
    return game


def test_the_standard_table():
    game = Game.start()
    assert game.position.gardens == (FULL,) * 4
    assert (game.planted, game.picked, game.position.winter) == (48, 0, 0)
    assert game.rules.die == ("tomato", "pea", "carrot", "corn", "any", "winter")
    assert Rules(crops=2).die == ("tomato", "pea", "any", "winter")


def test_a_colour_picks_that_crop_and_passes_the_die():
    game = play(Game.start(), "pea", Move(0, "pea"))
    assert (game.position.gardens[0], game.position.player, game.turns) == ((3, 2, 3, 3), 1, 1)


def test_the_star_picks_anything_anywhere():
    assert len(Game.start().play("any").moves) == 16


def test_a_colour_that_is_gone_is_rolled_again_in_the_same_turn():
    game = at([(0, 1, 1, 1), (0, 3, 3, 3)]).play("tomato")
    assert (game.roll, game.position.player, game.turns) == (None, 0, 0)


def test_a_helper_fills_the_neighbours_basket():
    game = play(Game.start(), "corn", Move(2, "corn"))
    assert game.baskets == (EMPTY, EMPTY, (0, 0, 0, 1), EMPTY)


def test_passing_needs_nothing_of_your_own_to_fit():
    game = at([(0, 1, 0, 0), FULL])
    assert play(game, "tomato", PASS).turns == 1
    for roll in ("pea", "any"):
        with pytest.raises(IllegalMove, match="pass only"):
            play(game, roll, PASS)


@pytest.mark.parametrize("player", [0, 1])
@pytest.mark.parametrize(("winter", "bonus", "after"), [(3, True, 2), (3, False, 3), (0, True, 0)])
def test_finishing_a_garden_takes_a_piece_off(player, winter, bonus, after):
    game = at([(1, 0, 0, 0), FULL], winter, player, finish_bonus=bonus)
    assert play(game, "tomato", Move(0, "tomato")).position.winter == after


def test_an_unused_bonus_is_not_saved():
    game = play(at([(1, 0, 0, 0), FULL]), "tomato", Move(0, "tomato"), "winter")
    assert game.position.winter == 1


@pytest.mark.parametrize(
    ("player", "winter", "helps", "after"),
    [(0, 2, True, 1), (0, 0, True, 0), (0, 2, False, 3), (1, 2, True, 3)],
)
def test_the_snowflake_helps_only_a_finished_player(player, winter, helps, after):
    game = at([EMPTY, FULL], winter, player, snowflake_helps=helps)
    assert game.play("winter").position.winter == after


def test_with_several_gardens_one_finished_is_enough_and_one_roll_a_round():
    game = at([FULL, FULL, EMPTY, FULL], winter=2, players=2).play("winter")
    assert (game.position.winter, game.position.player) == (1, 1)
    assert game.play("winter").position.player == 0


def test_the_sixth_piece_stops_the_game():
    game = play(Game.start(), "pea", Move(0, "pea"), *["winter"] * 5)
    assert not game.over
    game = game.play("winter")
    assert (game.over, game.won, game.picked) == (True, False, 1)
    with pytest.raises(IllegalMove, match="over"):
        game.play("pea")


def test_empty_gardens_win():
    game = play(at([(0, 0, 0, 1)], winter=5), "any", Move(0, "corn"))
    assert (game.over, game.won, game.picked) == (True, True, 12)


def test_the_harvest_is_played_on_what_was_planted():
    game = Game.start(Rules(gardens=2, winter_pieces=2, planting=True))
    game = play(game, "pea", Move(1, "pea"), "winter")
    assert (game.position.planting, game.planted, game.picked) == (True, 1, 0)
    game = game.play("winter")
    assert game.position == Position([EMPTY, (0, 1, 0, 0)], 0, 0, game.rules)
    game = game.play("winter")  # nothing was planted in garden 0, so it counts as finished
    assert game.position.winter == 0
    game = play(game, "pea", Move(1, "pea"))
    assert (game.won, game.picked, game.turns) == (True, 1, 5)


def test_a_garden_finished_in_planting_gives_no_help_in_the_harvest():
    rules = Rules(gardens=1, crops=1, per_crop=1, planting=True)
    assert Game.start(rules, ["any", Move(0, "tomato"), "winter"]).position.winter == 1


def test_planting_nothing_is_no_win():
    game = Game.start(Rules(planting=True), ["winter"] * 6)
    assert (game.over, game.won, game.planted) == (True, False, 0)


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        ([Move(0, "pea")], "Roll first"),
        (["purple"], "faces"),
        (["pea", "pea"], "Pick one"),
        (["pea", Move(0, "corn")], "does not fit"),
        (["pea", Move(2, "pea")], "no garden 2"),
        (["pea", Move(-1, "pea")], "no garden -1"),
        (["pea", Move(1, "pea")], "no pea left"),
        (["any", Move(0, "kale")], "no kale"),
    ],
)
def test_an_illegal_move_says_why(steps, why):
    with pytest.raises(IllegalMove, match=why):
        play(at([FULL, (1, 0, 1, 1)]), *steps)


@pytest.mark.parametrize(
    "wrong",
    [
        {"gardens": 5},
        {"gardens": True},
        {"players": 5},
        {"crops": 0},
        {"per_crop": 1.5},
        {"winter_pieces": 0},
        {"planting": "no"},
    ],
)
def test_impossible_rules_are_refused_by_name(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        Rules(**wrong)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (([(4, 0, 0, 0)],), "tomato count"),
        (([(1, 1)],), "four counts"),
        (([3, 3, 3, 3],), "gardens must be like"),
        (([FULL], 7), "winter"),
        (([FULL], 0, 1), "player"),
        (([FULL], 0, 0, Rules()), r"Rules\(gardens=1\)"),
    ],
)
def test_impossible_positions_are_refused(arguments, why):
    with pytest.raises(ValueError, match=why):
        Position(*arguments)


@pytest.mark.parametrize(
    ("name", "roll", "move"),
    [
        ("alone", "tomato", PASS),
        ("alone", "any", (1, "carrot")),
        ("own_first", "tomato", (2, "tomato")),
        ("own_first", "pea", (1, "pea")),
        ("together", "any", (0, "pea")),
    ],
)
def test_named_strategies(name, roll, move):
    position = Position([(1, 2, 2, 0), (0, 1, 3, 3), FULL], player=1)
    assert choose(SIMPLE[name], position, roll) == move


@pytest.mark.parametrize(
    ("strategy", "why"),
    [
        (lambda position, moves: None, "`return` missing"),
        (lambda position, moves: PASS, "returned 'pass'"),
        (lambda position, moves: (0, "corn"), "returned .0, 'corn'"),
        (lambda position, moves: moves[9], "raised IndexError"),
    ],
)
def test_a_broken_strategy_is_shown_its_position(strategy, why):
    with pytest.raises(StrategyError, match=rf"(?s){why}.*\(3, 3, 3, 3\).*moves\[0\]"):
        choose(strategy, Position([FULL]), "pea")


@given(any_game(any_rules(most_per_crop=4)))
def test_any_play_loses_no_vegetable_ends_and_replays(games):
    for game in games:
        position, picks = game.position, sum(isinstance(step, Move) for step in game.steps)
        assert 0 <= position.winter <= game.rules.winter_pieces
        assert picks == game.picked + game.planted * game.rules.planting
        if position.planting:
            assert game.planted + position.left == game.rules.vegetables
        else:
            assert game.picked + position.left == game.planted
    assert games[-1].history() == games
    assert Game.start(games[0].rules, games[-1].steps) == games[-1]
