"""The harvest board, played through its buttons."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from screens import Page, downloaded, fill, notice, press, tick

import seasonkit as sk
from seasonkit.harvest import Move, Rules
from seasonkit.harvest.match.match import Match
from seasonkit.harvest.match.result import read_code

SAMPLE = Path(__file__).parents[1] / "samples" / "harvest-v1.json"


def offered(board, *kinds):
    return {name: do for name, do in Page(board).buttons.items() if do[0] in kinds}


def step(board, choose=lambda actions: actions[0]):
    later = board.view["later"]
    actions = [*offered(board, "roll", "face").values(), *offered(board, "pick").values()]
    board.tap(*(json.loads(later[1]) if later else choose(actions or [["pass"]])))
    assert not notice(board)


def finish(board, **how):
    while not board.game.over:
        assert len(board.game.steps) < 2000
        step(board, **how)
    return board.game


def roll(board, *faces):
    for face in faces:
        board.tap("face", face)


def settle(board, **changes):
    press(board, "Settings")
    fill(board, **changes)
    board.tap("settle")
    assert not notice(board)


def rolls(game):
    return [face for face in game.steps if face in game.rules.die]


def test_playing_loads_no_heavy_library():
    code = (
        "import sys, seasonkit as sk; board = sk.play_harvest(); board.tap('roll');"
        "sk.set_language('fr'); sk.play_cards();"
        "print([m for m in ('numpy', 'pandas', 'matplotlib') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_only_what_fits_lights_up_and_is_announced():
    board = sk.play_harvest(gardens=2, names=["Sam"], real_die=True)
    press(board, "1: Tomato")
    assert list(offered(board, "pick", "pass", "face", "roll", "hint")) == [
        "Pick a tomato from Sam's garden",
        "Pick a tomato from Owl's garden",
    ]
    assert board.view["say"] == "Tomato. Pick a tomato!"


def test_helping_finishing_and_thawing_are_each_told():
    board = sk.play_harvest(gardens=2, crops=1, per_crop=1, real_die=True)
    roll(board, "winter", "tomato")
    press(board, "Pick a tomato from Fox's garden")
    for told in ("May I help?", "Fox’s garden is done!", "A Winter piece comes off!"):
        assert told in Page(board).text
        assert told in board.view["say"]


def test_a_no_helping_round_offers_only_your_own_garden():
    board = sk.play_harvest(gardens=2, per_crop=1, helping=False, real_die=True)
    assert "Help each other" not in Page(board).text
    roll(board, "pea")
    board.tap("pick", 1, "pea")
    assert "no-helping" in notice(board)
    press(board, "Pick a pea pod from Fox's garden")
    roll(board, "winter", "pea")
    assert list(offered(board, "pick", "pass")) == ["Pass"]


def test_teams_hand_over_when_their_turn_comes_round():
    board = sk.play_harvest(gardens=2, teams=True, real_die=True)
    roll(board, "winter")
    assert "next child" not in Page(board).text
    roll(board, "winter")
    assert "Pass to the next child!" in Page(board).text


def test_undo_cannot_roll_winter_away():
    board = sk.play_harvest()
    game = finish(board)
    while "Undo" in Page(board).buttons:
        press(board, "Undo")
    assert (board.game.steps, len(board.results)) == ((), 1)  # its first ending stands
    assert finish(board) == game


def test_undo_corrects_a_mistapped_real_die():
    board = sk.play_harvest(real_die=True)
    roll(board, "winter")
    press(board, "Undo")
    roll(board, "pea")
    assert board.game.steps == ("pea",)


def test_undo_goes_back_past_the_computer():
    board = sk.play_harvest(gardens=2, real_die=True, computers={1: "random"})
    roll(board, "winter")
    while board.view["later"]:
        step(board)
    press(board, "Undo")
    assert board.game.steps == ()


@pytest.mark.parametrize("real_die", [False, True])
def test_same_dice_again_with_helping(real_die):
    board, rng = sk.play_harvest(helping=False, seed=4, real_die=real_die), random.Random(1)
    first = finish(board, choose=rng.choice)
    press(board, "Same dice, with helping")
    second = finish(board, choose=rng.choice)
    shared = min(len(rolls(first)), len(rolls(second)))
    assert rolls(first)[:shared] == rolls(second)[:shared]
    assert f"with the same dice and no helping: {first.picked}." in Page(board).text
    assert board.results[["picked", "helping", "turns"]].to_numpy().tolist() == [
        [first.picked, False, first.turns],
        [second.picked, True, second.turns],
    ]


def test_boards_roll_fresh_dice_unless_seeded():
    assert finish(sk.play_harvest(seed=1)) == finish(sk.play_harvest(seed=1))
    board = sk.play_harvest()
    first = finish(board)
    press(board, "Play again")
    assert finish(board) != first != finish(sk.play_harvest())


def test_a_game_left_by_a_stray_tap_comes_back():
    board = sk.play_harvest(real_die=True)
    roll(board, "winter", "pea")
    game = board.game
    press(board, "Short game about 5 min")
    assert board.game.planted == 16
    press(board, "Undo")
    assert board.game == game


def test_it_comes_back_even_after_the_computer_has_opened_the_new_one():
    board = sk.play_harvest(gardens=2, computers={0: "together"})
    game = finish(board)
    press(board, "Play again")
    step(board)
    press(board, "Undo")
    assert (board.game, len(board.results)) == (game, 1)


def test_settings_keep_the_game_unless_the_rules_change():
    board = sk.play_harvest(real_die=True)
    roll(board, "winter")
    settle(board, name1="Zoë", hints=True)
    assert (board.game.steps, "Zoë’s turn" in Page(board).text) == (("winter",), True)
    settle(board, gardens="3", planting=True, finish_bonus=False)
    assert board.game.rules == Rules(gardens=3, planting=True, finish_bonus=False)
    settle(board, players="2")
    assert (board.game.rules.seats, board.game.steps) == (2, ())


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("seed", range(12))
def test_any_table_can_be_played_saved_and_opened(seed, language):
    rng = random.Random(seed)
    gardens = rng.randint(1, 4)
    counts = [rng.randint(1, most) for most in (gardens, 4, 3, 12)]
    rules = Rules(gardens, *counts, *(rng.random() < 0.5 for _ in range(3)))
    options = {name: rng.random() < 0.5 for name in ("teams", "helping", "real_die")}
    board = sk.play_harvest(rules, computers={0: "random"} if seed % 3 else {}, **options)
    sk.set_language(language)
    for _ in range(rng.randrange(10)):
        board.game.over or step(board, rng.choice)
    sk.set_language("en")
    other = sk.play_harvest()
    press(other, "Open", [("game.json", downloaded(board))])
    assert other.view["html"] == board.view["html"]
    sk.set_language(language)
    game = finish(other, choose=rng.choice)
    result = read_code(
        other.view["html"].partition('class="code"')[2].split("<b>")[1].split("<")[0]
    )
    assert (result.picked, result.planted, result.won) == (game.picked, game.planted, game.won)
    assert (result.rules, result.helping) == (game.rules, options["helping"])


def test_the_version_1_sample_opens_whole():
    saved = Match.from_file(SAMPLE.read_bytes())
    assert saved.game.rules == Rules(gardens=2, crops=2, per_crop=1, planting=True)
    assert (saved.game.won, saved.game.picked, saved.game.turns) == (True, 4, 10)
    assert (saved.settings.name(0), saved.settings.real_die, saved.id) == (
        "<b>Zoë</b>",
        True,
        "12E45",
    )


def damaged_files():
    data = SAMPLE.read_bytes()
    good = json.loads(data)
    yield from (b"", b"\xff\xfe\x00", b"[]", b"[" * 100_000, b'{"cells": []}', data[:-30])
    for key in good:
        yield json.dumps({k: v for k, v in good.items() if k != key}).encode()
        for value in ("x", -1, [[]], {"a": 1}, [7]):
            yield json.dumps(good | {key: value}).encode()
    for change in (
        {"version": 99},
        {"format": "seasonkit-cards"},
        {"steps": good["steps"][1:]},
        {"dice": good["dice"][::-1]},
        {"rules": good["rules"] | {"per_crop": 10**9}},
    ):
        yield json.dumps(good | change).encode()


def test_a_bad_file_is_explained_and_leaves_the_game_alone():
    board = sk.play_harvest(real_die=True)
    roll(board, "pea")
    for data in damaged_files():
        press(board, "Open", [("game.json", data)])
        assert "saved" in notice(board), data
        assert board.game.steps == ("pea",)


def test_a_students_strategy_plays_and_is_not_saved_as_code():
    def last(position, moves):
        return moves[-1]

    board = sk.play_harvest(gardens=2, computers={0: last, 1: last}, seed=2)
    assert next(s for s in finish(board).steps if isinstance(s, Move)).garden == 1
    other = sk.play_harvest()
    press(other, "Open", [("game.json", downloaded(board))])
    assert "does not have the strategy last" in notice(other)
    assert other.game == board.game


@pytest.mark.provokes_errors
def test_errors_are_shown_and_stop_the_computer(monkeypatch):
    board = sk.play_harvest(gardens=1, computers={0: lambda position, moves: 7}, seed=2)
    while board.view["later"]:
        board.tap("computer")
    assert "returned 7" in notice(board)
    monkeypatch.setattr(board.session.screen, "draw", lambda: 1 / 0)
    board.tap("dismiss")
    assert "ZeroDivisionError" in notice(board)


def test_a_tap_on_an_outdated_screen_is_dropped():
    board = sk.play_harvest(real_die=True)
    message = {"do": ["face", "winter"], "stamp": board.view["stamp"]}
    for _ in range(2):
        board.session.receive(message)
    assert board.game.steps == ("winter",)


def test_names_stay_text():
    name = '"><b id=x>Zoë</b>{0}'
    board = sk.play_harvest(names=[name], real_die=True)
    roll(board, "any")
    assert name in Page(board).text
    press(board, "Settings")
    assert Page(board).fields["name0"] == name
    assert not any("id" in attributes for _, attributes in Page(board).tags)


def test_the_coach_is_off_until_asked_for():
    board = sk.play_harvest(gardens=2, per_crop=1, crops=2, real_die=True)
    roll(board, "tomato")
    press(board, "Pick a tomato from Owl's garden")
    roll(board, "winter", "pea")
    assert "Hint" not in Page(board).text
    assert "Chance" not in Page(board).text
    settle(board, hints=True, meter=True)
    press(board, "Hint")
    assert "Pick a pea pod from Owl's garden. That finishes the garden!" in Page(board).text
    assert "if we play perfectly" in Page(board).text
    finish(board, choose=random.Random(1).choice)
    press(board, "Luck or choices?")
    assert any(tag == "progress" for tag, _ in Page(board).tags)
    tick(board)
    assert any(tag == "img" and has["alt"] for tag, has in Page(board).tags)


def test_the_meter_shows_the_exact_chance():
    assert "85%" in Page(sk.play_harvest(gardens=2, meter=True)).text  # 0.8546 with best play


def test_one_setting_switches_every_board():
    one, other = sk.play_harvest(), sk.play_harvest()
    press(one, "Français")
    assert ("Lancer" in Page(other).buttons, other.view["language"]) == (True, "fr")


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"gardenz": 2}, "gardenz"),
        ({"rules": 2}, "rules must be"),
        ({"names": "Sam"}, "names must list"),
        ({"names": [1]}, "name must be text"),
        ({"computers": {4: "alone"}}, "player in computers"),
        ({"computers": {0: "clever"}}, "no strategy 'clever'"),
        ({"per_crop": 50}, "per_crop"),
    ],
)
def test_bad_arguments_are_named(arguments, why):
    with pytest.raises((ValueError, TypeError), match=why):
        sk.play_harvest(**arguments)


@pytest.mark.parametrize(
    "leave", ["Full game about 15 min", "Short game about 5 min", "How to play", "Settings"]
)
def test_typed_names_are_kept_however_the_settings_are_left(leave):
    board = sk.play_harvest()
    press(board, "Settings")
    fill(board, name0="Zoë ")
    assert Page(board).fields["name0"] == "Zoë "  # or the next word could not be typed
    press(board, leave)
    board.tap("dialog", "")
    assert "Zoë’s turn" in Page(board).text


def test_the_length_that_is_already_chosen_changes_nothing():
    board = sk.play_harvest(real_die=True)
    roll(board, "winter")
    press(board, "Full game about 15 min")
    assert board.game.steps == ("winter",)


def test_same_dice_says_when_its_rolls_run_out():
    board = sk.play_harvest(gardens=2, winter_pieces=2, real_die=True)
    roll(board, "winter", "winter")
    settle(board, real_die=False)
    board.session.screen.table.match._dice = ("winter", "pea")
    press(board, "Same dice again")
    assert "2 rolls left" in Page(board).text
    for _ in range(3):
        step(board)
    assert "rolls have run out" in Page(board).text
    assert "rolls have run out" in board.view["say"]
    finish(board)
    assert "new roll" in Page(board).text


@pytest.mark.parametrize(
    ("name", "heading"),
    [
        ("Team Red", "Team Red’s turn"),
        ("the A team", "the A team’s turn"),
        ("Steamers", "Team Steamers’s turn"),
    ],
)
def test_a_team_is_called_a_team_once(name, heading):
    html = sk.play_harvest(names=[name], teams=True).view["html"]
    assert BeautifulSoup(html, "html.parser").h2.text == heading


def test_a_no_helping_game_is_reviewed_as_one():
    board = sk.play_harvest(helping=False, seed=2)
    finish(board)
    press(board, "Luck or choices?")
    tick(board)
    expected = sk.charts.chance_by_turn(sk.harvest.review(board.game, helping=False))
    assert [has["alt"] for tag, has in Page(board).tags if tag == "img"] == [expected.alt]


def test_the_coach_can_take_a_seat():
    board = sk.play_harvest(gardens=2, per_crop=1, computers={0: "best", 1: "best"}, seed=1)
    picks = [
        game.last_turn
        for game in finish(board).history()
        if game.steps[-1:] and isinstance(game.steps[-1], Move)
    ]
    assert picks
    assert all(turn.move == sk.harvest.advise(turn.before, turn.roll) for turn in picks)


def test_undo_leads_back_through_every_game_that_was_left():
    board = sk.play_harvest(real_die=True)
    table = board.session.screen.table
    for _ in range(8):
        roll(board, "winter")
        table.begin(Match(table.match.settings, table.rng))
        board.show()
    assert len(table.dump()["put_aside"]) == 8
    for _ in range(15):
        board.tap("undo")
    assert board.game.steps == ("winter",) and not table.dump()["put_aside"]
