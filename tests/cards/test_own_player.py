"""A student's own function at the card table, against her."""

import json
from random import Random

import pytest
from screens import Page, downloaded, fill, notice, press
from test_card_table import finish, game_of, match_of, offered, taps

import seasonkit as sk
from seasonkit import cards


def never_lays(view, moves):
    return moves[-1]


@pytest.mark.parametrize("market_month", [False, True])
def test_it_makes_every_move_of_its_seat_and_sees_only_that_seat(market_month):
    made = []

    def watched(view, moves):
        assert view.seat == 2
        made.append(moves[-1])
        return moves[-1]

    table = sk.play_cards(computers=["expert", watched], seed=1, market_month=market_month)
    assert "watched 2" in Page(table).text
    log = finish(table).log
    its = [
        step.move for step in log if step.player == 2 and hasattr(cards, type(step.move).__name__)
    ]
    assert made == its != []
    assert list(table.results.player) == ["Fox", "Robot 1", "watched 2"]


def test_it_keeps_its_seat_in_a_new_game_and_an_opened_one():
    table = sk.play_cards(computers=never_lays, seed=1)
    press(table, "Settings")
    fill(table, market_month=True)
    table.tap("new_game")
    assert match_of(table).settings.own_player(1) is never_lays
    table.tap("open", [("game.json", downloaded(sk.play_cards(seed=2)))])
    assert not [pair for pair in finish(table).log if pair[0] == 1 and type(pair[1]) is cards.Lay]


def test_save_holds_none_of_her_code_and_says_so():
    table = sk.play_cards(computers=never_lays, level="learner", seed=1)
    for _tap in zip(range(12), taps(table), strict=False):
        pass
    file = downloaded(table)
    assert "without your code" in notice(table) and b"never_lays" not in file
    assert json.loads(file)["seats"][1] == {"name": "", "level": "learner"}
    other = sk.play_cards()
    other.tap("open", [("game.json", file)])
    assert game_of(other) == game_of(table) and finish(other).over


@pytest.mark.parametrize("phase", ["give", "start"])
def test_one_that_raises_says_where_and_a_mended_one_goes_on(phase):
    broken = True

    def shaky(view, moves):
        if broken and view.phase == phase:
            return 1 / 0
        return moves[-1]

    table = sk.play_cards(computers=shaky, seed=1)
    rng = Random(0)
    while not notice(table):
        before = game_of(table)
        table.tap(*rng.choice(offered(table)))
    assert "ZeroDivisionError" in notice(table) and "return 1 / 0" in notice(table)
    assert game_of(table) == before and not table.view["later"]
    broken = False
    table.tap("dialog", None)
    for _tap in zip(range(30), taps(table), strict=False):
        pass
    assert sum(step.player == 1 for step in game_of(table).log[len(before.log) :]) > 0


def test_mistakes_in_the_call_are_explained():
    with pytest.raises(ValueError, match="computers="):
        sk.play_cards(level=never_lays)
    with pytest.raises(ValueError, match="no brackets"):
        sk.play_cards(computers=[None])
    with pytest.raises(ValueError, match="from 1 to 5"):
        sk.play_cards(computers=[never_lays] * 6)
