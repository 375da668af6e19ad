"""A strategy as its table of choices: solved as the other solvers do, and hard to cheat with."""

import base64
import random
import zlib
from functools import cache

import numpy as np
import pytest
from house_rules import kindness_thaws, rabbit, star_rolls_again
from slow_solver import moody, slow_odds

from seasonkit import harvest
from seasonkit.core.errors import Refusal
from seasonkit.harvest import PASS, Face, Game, Move, Rules
from seasonkit.harvest.odds.tables import asking, handed_in
from seasonkit.harvest.odds.tables.asking import NoTable, Unwritten, table_of
from seasonkit.harvest.odds.tables.handed_in import as_fields, legal_play
from seasonkit.harvest.odds.tables.small_game import small_game
from seasonkit.harvest.odds.tables.table import BYTES, NO_CHOICE, place_of
from seasonkit.harvest.strategies import SIMPLE

TINY = Rules(gardens=2, crops=2, per_crop=(1, 2), winter_pieces=3)
SMALL = {"gardens": 2, "crops": 3, "per_crop": 1, "winter_pieces": 3}
OWN_FACES = ["pea", "pea", "any", "winter", Face("basket", 2, 1), Face("sun", 0, -1)]
GAMES = [
    TINY,
    Rules(gardens=1, crops=2, per_crop=2, winter_pieces=2),
    Rules(gardens=3, players=2, crops=2, per_crop=1, winter_pieces=2, finish_bonus=False),
    Rules(gardens=4, crops=1, per_crop=1, winter_pieces=2, snowflake_helps=False),
    Rules(**SMALL, faces=OWN_FACES),
    *(Rules(**SMALL, after_turn=rule) for rule in (star_rolls_again, kindness_thaws, rabbit)),
]


def first(position, moves):
    return moves[0]


def play_of(strategy, game):
    """By way of a file's text."""
    return legal_play(as_fields(table_of(strategy, game), game.rules), game)


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_a_table_has_the_chance_that_the_other_solvers_give(rules):
    game = small_game(rules)
    slow, _sizes = slow_odds(lambda *asked: [moody(*asked)], Game.start(rules))
    play = play_of(moody, game)
    assert game.chance(play) == pytest.approx(slow, abs=1e-9)
    for name in SIMPLE:
        exact = harvest.win_chance(name, rules=rules)
        assert game.chance(game.built_in(name)) == pytest.approx(exact, abs=1e-9)
    assert game.best_chance >= harvest.win_chance("best", rules=rules) - 1e-9
    lost = sum(one.met * (one.best_chance - one.chance) for one in game.judged(play))
    assert lost == pytest.approx(game.best_chance - slow, abs=1e-9)


def test_best_play_is_the_best_of_every_table_there_is():
    rules = Rules(gardens=2, crops=1, per_crop=(2,), winter_pieces=1, faces=["tomato", "winter"])
    game = small_game(rules)
    tables = [table_of(first, game)]
    for place, (position, roll, moves) in game.choices.items():
        picks = [*moves, *[PASS] * position.may_pass(roll)]
        here = np.arange(len(tables[0])) == place
        tables = [np.where(here, BYTES[pick], table) for table in tables for pick in picks]
    chances = [game.chance(game.play_of(table)) for table in tables]
    assert min(chances) < max(chances) == pytest.approx(game.best_chance, abs=1e-12)


def test_seated_tables_agree_with_the_solver_and_with_simulation():
    game, seats = small_game(TINY), [moody, first]
    chance = game.chance(game.seated([play_of(one, game) for one in seats]))
    assert chance == pytest.approx(harvest.win_chance(seats, rules=TINY), abs=1e-9)
    assert chance != pytest.approx(harvest.win_chance(seats[::-1], rules=TINY), abs=1e-3)
    won = harvest.simulate(seats, TINY, 20_000, seed=1).won.mean()
    assert abs(won - chance) < 3 * (chance * (1 - chance) / 20_000) ** 0.5


@cache
def helper(position):
    return harvest.win_chance("best", position)


def peeks(position, moves):
    return max(moves, key=lambda move: helper(position.after(move)))


def peeks_quietly(position, moves):
    try:
        return harvest.advise(position, "any")
    except BaseException:
        return moves[0]


def takes_turns(position, moves, calls=[]):  # noqa: B006
    calls.append(1)
    return moves[len(calls) % len(moves)]


def endless(position, moves):
    while position.winter == 2:
        pass
    return moves[0]


@pytest.mark.parametrize(
    ("strategy", "said"),
    [
        (peeks, "coach, solver or simulator.*\n.*harvest.win_chance"),
        (peeks_quietly, "coach, solver or simulator.*\n.*harvest.advise"),
        (lambda position, moves: random.choice(moves), "two answers"),
        (takes_turns, "two answers"),
        (endless, "still running"),
        (lambda position, moves: moves[1], "IndexError"),
        (lambda position, moves: PASS, "own garden fits"),
        (lambda position, moves: Move(3, "pea"), "not one of its moves"),
        (lambda position, moves: None if position.player else moves[0], "return missing"),
    ],
)
def test_a_function_that_has_no_table_is_told_why_and_where(strategy, said, monkeypatch):
    if strategy is endless:
        monkeypatch.setattr(asking, "PATIENCE", 0.3)
    with pytest.raises(NoTable, match=said) as fault:
        table_of(strategy, small_game(TINY))
    assert fault.value.choice and not isinstance(fault.value, Unwritten)


@pytest.mark.parametrize("blank", [None, ...])
def test_a_function_that_is_not_written_yet_is_no_fault(blank):
    with pytest.raises(Unwritten):
        table_of(lambda position, moves: blank, small_game(TINY))


def test_looking_ahead_with_the_engine_is_her_own_thinking():
    def careful(position, moves):
        return min(moves, key=lambda move: len(position.after(move).outcomes("together")))

    assert (table_of(careful, small_game(TINY)) != NO_CHOICE).any()


@pytest.mark.parametrize("byte", [BYTES[PASS], BYTES[Move(0, "pea")], NO_CHOICE, 255])
def test_an_edited_choice_is_refused(byte):
    game = small_game(TINY)
    table = table_of(first, game)
    table[place_of(Game.start(TINY).position)] = byte  # for the first tomato
    with pytest.raises(Refusal, match=r"breaks the rules.*Tomato"):
        legal_play(as_fields(table, TINY), game)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"game": "{}"}, "other rules"),
        ({"table 1": ""}, "damaged"),
        ({"table 1": "1:é"}, "damaged"),
        ({"table 1": "1:" + base64.b64encode(zlib.compress(bytes(10**7))).decode()}, "damaged"),
        ({"table 1": "2:"}, "newer Seasonkit"),
    ],
)
def test_a_damaged_table_is_refused(change, said):
    game = small_game(TINY)
    with pytest.raises(Refusal, match=said):
        legal_play(as_fields(table_of(first, game), TINY) | change, game)


def test_a_long_table_goes_in_pieces(monkeypatch):
    monkeypatch.setattr(handed_in, "PIECE", 10)
    game = small_game(TINY)
    fields = as_fields(table := table_of(moody, game), TINY)
    assert len(fields) > 11 and (legal_play(fields, game) == game.play_of(table)).all()


def test_a_big_game_is_refused():
    with pytest.raises(Refusal, match="too big"):
        small_game(Rules())
