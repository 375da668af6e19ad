"""An invented game on the board, in its file and in the tally, with no browser."""

import json
from pathlib import Path
from random import Random

import pytest
from harvest.any_game import any_invented_rules
from hypothesis import given, settings
from hypothesis import strategies as st
from screens import Page, downloaded, fill, notice, press, tick

import seasonkit as sk
from seasonkit.harvest import Face, Rules, win_chance
from seasonkit.harvest.match.invention import Invention
from seasonkit.harvest.match.match import Match
from seasonkit.tally.entries import Entry
from seasonkit.tally.file import read_tally, write_tally

SAMPLES = Path(__file__).parents[1] / "samples"
HURRY, STORM = Face("hurry", 2, 1), Face("storm", winter=2)
DIE = [*Rules().die, "winter", HURRY, STORM, Face("sun", winter=-1), Face("<b>zzz")]
RULES = Rules(2, per_crop=(3, 1, 2, 1), faces=DIE)


def play_out(board, rng):
    while not board.game.over:
        tick(board)
        moves = [
            do for do in Page(board).buttons.values() if do[0] in ("roll", "face", "pick", "pass")
        ]
        if moves:
            board.tap(*rng.choice(moves))
        assert notice(board) == ""


@settings(max_examples=20)
@given(any_invented_rules(most_vegetables=8), st.booleans(), st.booleans(), st.integers())
def test_any_invented_game_is_played_saved_and_tallied(rules, real_die, helping, seed):
    board = sk.play_harvest(rules, real_die=real_die, helping=helping, seed=seed)
    play_out(board, Random(seed))
    saved = downloaded(board)
    assert Match.from_file(saved).game == board.game
    tally = sk.class_tally()
    press(tally, "Open games or a tally", [("game.json", saved)])
    (entry,) = read_tally(downloaded(tally)).entries
    assert (entry.rules, entry.picked) == (board.game.rules, board.game.picked)


def test_a_real_die_has_a_button_for_each_face_with_its_numbers():
    board = sk.play_harvest(RULES, real_die=True)
    faces = [name for name, do in Page(board).buttons.items() if do[0] == "face"]
    assert faces[5:] == ["6–7: Winter snowflake", "8: Hurry", "9: Storm", "10: Sun", "11: <b>zzz"]
    assert "Other numbers: roll again." in Page(board).text
    press(board, "11: <b>zzz")
    assert board.view["say"].startswith("<b>zzz! Fox misses a turn.")
    assert "<b>zzz" not in board.view["html"].replace("<b>&lt;", "")
    press(board, "9: Storm")
    assert board.view["say"].startswith("Storm! 2 Winter pieces go on. Winter pieces: 2 of 6.")
    press(board, "8: Hurry")
    assert "Pick any 2 vegetables!" in Page(board).text
    press(board, "Pick a pea pod from Fox's garden")
    assert board.view["say"] == "Fox picked a pea pod. Pick 1 more!"
    press(board, "Pick a carrot from Fox's garden")
    assert board.view["say"].startswith("Fox picked a carrot. 1 Winter piece goes on.")
    press(board, "Undo")
    assert "Pick 1 more!" in Page(board).text


def test_hints_the_meter_the_best_computer_and_the_review_know_the_die():
    board = sk.play_harvest(RULES, real_die=True, hints=True, meter=True, computers={1: "best"})
    assert f"{win_chance('best', RULES):.0%}" in Page(board).text
    press(board, "8: Hurry")
    press(board, "Hint")
    assert "hint-star" in board.view["html"]
    play_out(board, Random(1))
    assert "Code for the tally" not in Page(board).text
    press(board, "Luck or choices?")
    tick(board)
    assert any(tag == "img" for tag, _has in Page(board).tags)


def test_how_to_play_tells_what_each_face_does():
    board = sk.play_harvest(RULES)
    press(board, "How to play")
    assert "Winter snowflake × 2 1 Winter piece goes on." in Page(board).text
    assert "Hurry Pick any 2 vegetables! 1 Winter piece goes on." in Page(board).text


def test_settings_keep_the_die_and_a_length_leads_back_to_the_usual_one():
    board = sk.play_harvest(RULES)
    press(board, "Settings")
    fill(board, crops="3", winter_pieces="9")
    board.tap("settle")
    kept = [face for face in DIE if face != "corn"]
    assert board.game.rules == Rules(2, None, 3, (3, 1, 2), 9, faces=kept)
    board.tap("length", "full")
    assert board.game.rules == Rules(2, crops=3)


def test_a_setting_that_would_never_end_is_refused_in_a_childs_words():
    board = sk.play_harvest(gardens=1, faces=["any"] + [Face("nap")] * 19)
    press(board, "Settings")
    fill(board, gardens="4", per_crop="10")
    assert "could go on for ever" in notice(board)


def test_a_subclass_is_played_if_a_file_can_hold_it():
    wintry = type("Wintry", (Rules,), {"die": (*Rules().die, "winter")})
    saved = downloaded(sk.play_harvest(wintry()))
    assert Match.from_file(saved).game.rules == Rules(faces=wintry.die)
    with pytest.raises(ValueError, match="cannot save what Hermit changes"):
        sk.play_harvest(type("Hermit", (Rules,), {"owner": lambda self, garden: 0})())


def test_the_tally_charts_an_invented_game_beside_its_exact_chance():
    tally = sk.class_tally(RULES)
    press(tally, "We beat Winter")
    alt = next(has["aria-label"] for _tag, has in Page(tally).tags if has.get("class") == "sk-rows")
    assert f"Computer, Together: {win_chance('together', RULES):.0%}" in alt
    assert "rows of 3-1-2-1, die: Tomato, Pea" in Page(tally).text
    assert tally.results.per_crop.tolist() == ["[3, 1, 2, 1]"]


@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1, max_size=20))
def test_any_name_of_a_face_survives_a_tally(name):
    rules = Rules(faces=["any", Face(f"={name}"[:20], 1)])
    entry = Entry("7KQ2M", "", "free", rules, True)
    assert read_tally(write_tally([entry])).entries == (entry,)


def test_the_samples_of_invented_games_open():
    assert Match.from_file((SAMPLES / "harvest-v3.json").read_bytes()).game.rules == RULES
    entries = read_tally((SAMPLES / "tally-v3.csv").read_bytes()).entries
    assert [(e.rules, e.picked) for e in entries] == [(RULES, 9), (Rules(), 48)]
    assert read_tally(write_tally(entries)).entries == entries


@pytest.mark.parametrize(
    "rules",
    [
        None,
        {"faces": [{"name": "a", "size": 1}]},
        {"faces": [["pea"]]},
        {"faces": ["pea"]},
        {"per_crop": [1, 2, 3, 11]},
        {"planting": [1]},
        {"colour": "red"},
    ],
)
def test_an_invention_loads_only_what_a_board_can_play(rules):
    invention = Invention(" Big  storm ", RULES)
    assert Invention.load(json.loads(json.dumps(invention.dump()))) == Invention("Big storm", RULES)
    with pytest.raises(ValueError):
        Invention.load({"name": "", "rules": rules})
