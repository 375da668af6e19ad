"""A board with a rule in Python, or a chosen start."""

import json
from pathlib import Path

import pytest
from house_rules import kindness_thaws, rabbit, star_rolls_again
from screens import Page, downloaded, fill, notice, press, tick

import seasonkit as sk
from seasonkit.core.json_files import SaveError
from seasonkit.harvest import Game, Move, Position, Rules
from seasonkit.harvest.match import match
from seasonkit.harvest.match.match import Match
from seasonkit.lessons.player.games import describe
from seasonkit.tally.uploads import open_files

SAMPLE = Path(__file__).parents[1] / "samples" / "harvest-v4-house-rule.json"
NEARLY = Position([(1, 0, 0, 0), (0, 1, 0, 0)], winter=4)


def played(board, *steps):
    for step in steps:
        board.tap(*(("face", step) if isinstance(step, str) else ("pick", *step)))
        assert not notice(board)
    return board


def board_with(rule=None, **more):
    return sk.play_harvest(real_die=True, after_turn=rule, **{"gardens": 2} | more)


def to_the_end(board):
    while not board.game.over:
        board.tap(*next(do for do in Page(board).buttons.values() if do[0] in ("roll", "pick")))
        tick(board)
        assert not notice(board)
    return board


def test_the_board_says_what_the_rule_did():
    board = played(board_with(star_rolls_again), "any", (0, "pea"))
    assert "Rule: star_rolls_again · Fox plays next." in Page(board).text
    assert "Fox plays next." in board.view["say"]
    assert "Rule: star_rolls_again · No change." in Page(played(board, "winter")).text


def test_a_rule_that_ends_the_game_is_told_with_the_ending():
    def early_frost(turn):
        return turn.after.replace(winter=6, gardens=[(3, 3, 3, 1), (3, 3, 3, 3)])

    board = played(board_with(early_frost), "winter")
    text = Page(board).text
    assert "Picked from Fox’s garden: 2 ears of corn. 5 Winter pieces go on." in text
    assert "not for the tally" in text and "Code for" not in text and "Luck or" not in text
    assert board.results[["won", "picked", "turns"]].to_numpy().tolist() == [[False, 2, 1]]
    assert "after_turn" not in board.results


def test_undo_takes_back_a_draw_and_cannot_change_it():
    drawn = set()
    for _board in range(30):
        board = played(board_with(rabbit, start=NEARLY), "winter")
        game = board.game
        press(board, "Undo")
        assert board.game.steps == () and played(board, "winter").game == game
        assert "The chance of that was 50%." in Page(board).text
        drawn.add("Back in Fox’s garden: 1 carrot." in Page(board).text)
    assert drawn == {True, False}


def test_draws_leave_the_dice_alone_and_repeat_with_them():
    def new(rule):
        seats = {"computers": {1: "together"}, "gardens": 2}
        return to_the_end(sk.play_harvest(seed=4, after_turn=rule, **seats))

    board, usual = new(kindness_thaws), new(None)
    game = board.game
    rolls = [[step for step in g.steps if isinstance(step, str)] for g in (game, usual.game)]
    assert all(ours == theirs for ours, theirs in zip(*rolls, strict=False))
    assert any(isinstance(step, Position) for step in game.steps)
    assert new(kindness_thaws).game == game
    press(board, "Same dice again")
    assert to_the_end(board).game == game
    press(board, "Undo")
    assert not board.game.over and not board.game.chances


def test_a_faulty_rule_is_shown_and_changes_nothing():
    board = board_with(lambda turn: turn.after.replace(winter=99))
    board.tap("face", "winter")
    assert "replace(winter=99)" in notice(board) and board.game.steps == ()


def test_a_rule_that_is_stopped_is_shown_too():
    def stuck(turn):
        raise KeyboardInterrupt

    board = board_with(stuck)
    board.tap("face", "winter")
    assert "Your function was still running, at line" in notice(board)


def test_a_game_too_big_to_keep_is_stopped_first(monkeypatch):
    monkeypatch.setattr(match, "MOST_RULED", 1)
    board = played(board_with(star_rolls_again), "winter")
    board.tap("face", "winter")
    assert "at most 1 positions" in notice(board) and board.game.turns == 1


def test_the_rule_outlasts_other_settings_and_other_games():
    board = board_with(rabbit)
    press(board, "Settings")
    assert not {"planting", "hints", "meter"} & Page(board).fields.keys()
    fill(board, gardens="3")
    board.tap("settle")
    assert board.game.rules == Rules(gardens=3, after_turn=rabbit)
    played(board, "winter").tap("length", "short")
    press(board, "Undo")
    assert played(board, "winter").game.rules == Rules(gardens=3, after_turn=rabbit)


def test_what_cannot_take_a_rule_says_so():
    board = board_with(rabbit, hints=True, meter=True)
    assert "know only the usual rules" in Page(board).text
    press(board, "Save")
    assert "never holds code" in notice(board)
    assert describe(board._make) is None
    for call in (sk.what_if, sk.class_tally):
        with pytest.raises(ValueError, match="rabbit is Python"):
            call(after_turn=rabbit)
    with pytest.raises(ValueError, match="only the usual rules"):
        board_with(rabbit, computers={1: "best"})


def test_a_chosen_position_is_played_again_saved_and_left_out_of_the_tally():
    board = played(sk.play_harvest(start=NEARLY, real_die=True), "tomato", (0, "tomato"))
    played(board, "pea", (1, "pea"))
    assert board.game.won and "chosen position" in Page(board).text
    saved = downloaded(board)
    assert Match.from_file(saved).game == board.game
    batches, problems = open_files([("ours.json", saved)], "", "together")
    assert not batches and "chosen position" in problems[0]
    press(board, "Play again")
    assert board.game.position == NEARLY and describe(board._make) is None
    board.tap("length", "full")
    assert board.game == Game.start(Rules(gardens=2))


def test_a_table_of_results_cannot_slip_such_games_into_the_tally():
    board = to_the_end(sk.play_harvest(start=NEARLY, seed=1))
    board.tap("length", "short")
    results = to_the_end(board).results
    assert results.for_tally.tolist() == [False, True]
    (batch,), _problems = open_files([("results.csv", results.to_csv().encode())], "", "together")
    assert [entry.id for entry in batch.entries] == [results.id[1]]
    assert "row 2, a game with its own rule or start" in batch.unread


def test_a_board_goes_on_from_any_point_of_a_game():
    whole = to_the_end(sk.play_harvest(seed=2, gardens=2, per_crop=1, after_turn=rabbit)).game
    assert any(game.chances for game in whole.history())
    for game in whole.history():
        board = sk.play_harvest(start=game, helping=False)
        assert board.game.rewound(len(game.steps)) == game and not board.game.chances
        assert "Undo" not in Page(board).buttons and not notice(board)
        kept = Match.from_file(board.session.screen.table.match.to_file())
        kept.give_rule(rabbit)
        assert (kept.game, kept.start, kept.undoer) == (board.game, game, None)


def test_a_start_is_checked():
    with pytest.raises(TypeError, match="start must be"):
        sk.play_harvest(start=20)
    with pytest.raises(ValueError, match=r"start=game\.position"):
        sk.play_harvest(start=Game.start(), gardens=2)


def test_the_sample_opens_without_its_rule_and_goes_on_with_it():
    game = Match.from_file(SAMPLE.read_bytes()).game
    assert (game.origin.winter, game.position.gardens) == (4, ((1, 0, 1, 0), (0, 0, 0, 0)))
    assert game.steps[2:] == ("pea", Move(1, "pea"))
    bare, own = board_with(), board_with(rabbit)
    for board in (bare, own):
        press(board, "Open", [("game.json", SAMPLE.read_bytes())])
        board.tap("face", "tomato")
    assert "needs the rule rabbit" in notice(bare) and own.game.roll == "tomato"


@pytest.mark.parametrize(
    "damage",
    [
        {"rulings": []},
        {"rulings": [[]]},
        {"steps": ["winter"]},
        {"steps": ["winter", 2]},
        {"given": 9},
    ],
)
def test_a_damaged_record_is_refused(damage):
    with pytest.raises(SaveError, match="damaged"):
        Match.from_file(json.dumps(json.loads(SAMPLE.read_bytes()) | damage))
