"""Invented dice and uneven rows, on the readable engine."""

import json
from dataclasses import asdict, fields, replace

import numpy as np
import pytest
from harvest.any_game import any_game, any_invented_rules
from hypothesis import given

from seasonkit.harvest import PASS, Face, Game, IllegalMove, Move, Position, Rules, simulate
from seasonkit.harvest.rules import dump_rules, load_rules, rough_rolls

BASKET, HURRY, NAP = Face("basket", picks=2), Face("hurry", 2, 1), Face("nap")
STORM, SUN = Face("storm", winter=2), Face("sun", winter=-1)
DIE = [*Rules().die, BASKET, HURRY, NAP, STORM, SUN]
FULL, EMPTY, LAST = (3, 3, 3, 3), (0, 0, 0, 0), (1, 0, 0, 0)


def after(gardens, winter, *steps):
    rules = Rules(len(gardens), faces=DIE)
    game = Game(Position(gardens, winter, 0, rules), (FULL,) * len(gardens))
    for step in steps:
        game = game.play(step)
    return game


def test_rules_keep_what_they_are_given():
    rules = Rules(per_crop=np.array([3, 1, 2, 1]), faces=["pea", "any", BASKET])
    assert (rules.per_crop, rules.faces) == ((3, 1, 2, 1), ("pea", "any", BASKET))
    assert (rules.die, rules.vegetables) == (("pea", "any", "basket"), 28)
    assert (Rules().per_crop, Rules().faces, fields(Rules)[-2].name) == (3, None, "faces")
    assert len({rules, replace(rules)}) == 1


def test_several_picks_are_one_turn_and_the_pieces_come_last():
    half = after([FULL, FULL], 2, "hurry", Move(1, "pea"))
    assert (half.roll, half.turns, half.position.player, half.position.winter) == ("hurry", 0, 0, 2)
    whole = half.play(Move(0, "corn"))
    assert (whole.roll, whole.turns, whole.position.player, whole.picked) == (None, 1, 1, 2)
    assert whole.position.winter == 3
    assert whole.steps == ("hurry", (1, "pea"), (0, "corn"))


def test_each_pick_can_finish_a_garden():
    game = after([LAST, LAST, FULL], 4, "basket", Move(0, "tomato"), Move(1, "tomato"))
    assert game.position.winter == 2


def test_the_last_pick_wins_at_once():
    rules = Rules(1, crops=1, per_crop=1, winter_pieces=1, finish_bonus=False, faces=[HURRY])
    game = Game.start(rules, ["hurry", Move(0, "tomato")])
    assert (game.over, game.won, game.position.winter) == (True, True, 0)


def test_a_pass_gives_up_the_picks_but_not_the_pieces():
    game = after([LAST, FULL], 0, "hurry", Move(0, "tomato"), PASS)
    assert (game.position.left, game.position.winter, game.position.player) == (12, 1, 1)
    with pytest.raises(IllegalMove, match="pass only"):
        after([FULL, FULL], 0, "basket", Move(0, "pea"), PASS)


@pytest.mark.parametrize(
    ("winter", "face", "then"), [(5, "storm", 6), (0, "sun", 0), (3, "sun", 2), (3, "nap", 3)]
)
def test_pieces_stop_at_full_and_empty_and_only_a_snowflake_is_turned_round(winter, face, then):
    game = after([EMPTY, FULL], winter, face)
    assert (game.position.winter, game.turns, game.over) == (then, 1, then == 6)


def test_a_strategy_is_asked_for_each_pick_as_the_same_player():
    seen = []

    def watching(position, moves):
        seen.append((position.player, position.left))
        return moves[0]

    simulate(watching, Rules(2, crops=1, per_crop=2, faces=[BASKET]), games=1)
    assert seen == [(0, 4), (0, 3), (1, 2), (1, 1)]


@pytest.mark.parametrize(
    ("make", "why"),
    [
        *((lambda name=name: Face(name), "already uses") for name in ("pea", "any", "pass")),
        *((lambda name=name: Face(name), "1 to 20 letters") for name in (" ", 7, "x" * 21, "\0")),
        (lambda: Face("a", picks=-1), "picks must be .* 0 to 5"),
        (lambda: Face("a", winter=6), "winter must be .* -5 to 5"),
        (lambda: Rules(faces=[NAP, Face("nap", 1)]), "Two different faces"),
        (lambda: Rules(faces="any"), "must be a list"),
        (lambda: Rules(faces=[]), "from 1 to 20"),
        (lambda: Rules(faces=["any"] * 21), "from 1 to 20"),
        (lambda: Rules(faces=["any", "storm"]), "cannot hold 'storm'.*harvest.Face"),
        (lambda: Rules(crops=3, faces=["any", "corn"]), "'corn'.*crops=4"),
        (lambda: Rules(per_crop=(1, 2)), "per_crop lists 2 counts, but crops=4"),
        (lambda: Rules(per_crop=(1, 2, 0, 1)), "count in per_crop"),
        (lambda: Rules(faces=[NAP, SUN, "tomato"]), "cannot end.*picks pea"),
        (lambda: Rules(faces=["winter", SUN, SUN, SUN], winter_pieces=9), "Winter would take over"),
        (lambda: Rules(faces=["winter"], winter_pieces=10**30), "Winter would take over"),
        (lambda: Rules(per_crop=10, faces=["any"] + [NAP] * 19), "harvest would take over 2,000"),
        (lambda: Rules(per_crop=(1, 1, 1, 10**400)), "smaller per_crop"),
    ],
)
def test_what_is_past_a_limit_or_cannot_end_is_refused_by_name(make, why):
    with pytest.raises(ValueError, match=why):
        make()


@pytest.mark.parametrize("faces", [["winter", NAP], ["winter", SUN], [STORM, SUN, SUN, SUN]])
def test_the_length_of_a_game_that_only_winter_ends(faces):
    rules = Rules(1, faces=faces)
    assert rough_rolls(rules) == pytest.approx(
        simulate("alone", rules, 20_000, 1).turns.mean(), 0.03
    )


@given(any_game(any_invented_rules(most_vegetables=16)))
def test_any_invented_game_loses_no_vegetable_and_replays(games):
    rules = games[0].rules
    for game in games:
        assert 0 <= game.position.winter <= rules.winter_pieces
        whole = game.planted + game.position.left if game.position.planting else rules.vegetables
        assert whole == rules.vegetables
    picks = [step for step in games[-1].steps if isinstance(step, Move)]
    assert len(picks) == games[-1].picked + rules.planting * games[-1].planted
    assert Game.start(rules, games[-1].steps) == games[-1]
    for dumped in dump_rules(rules), asdict(rules):
        assert load_rules(json.loads(json.dumps(dumped))) == rules
