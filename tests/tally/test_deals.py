"""A deal of dice counts once in a rate, however its games come in; and a board knows its way."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from screens import Page, downloaded, fill, press, tick
from tally_examples import once_a_deal

import seasonkit as sk
from seasonkit import charts, harvest
from seasonkit.harvest.match.match import Match
from seasonkit.harvest.match.result import LETTERS, Result, read_code
from seasonkit.tally.file import read_tally, write_tally
from seasonkit.tally.screens.figures import pictures
from seasonkit.tally.tally import Tally
from seasonkit.tally.uploads import open_files

SAMPLES = Path(__file__).parents[1] / "samples"
TINY = {"gardens": 2, "crops": 2, "per_crop": 1}


def offered(board):
    return [do for do in Page(board).buttons.values() if do[0] in ("roll", "pick", "pass")]


def finish(board):
    """Gives the saved game."""
    while not board.game.over:
        board.tap(*offered(board)[-1])
    return downloaded(board)


def four_goes():
    board = sk.play_harvest(**TINY)
    files = [finish(board)]
    for _go in range(3):
        press(board, "Same dice again")
        files.append(finish(board))
    return board, files


def tallied(*files):
    return Tally(*open_files([("game.json", data) for data in files], "", "free").batches)


def test_same_dice_again_is_marked_and_charted_once():
    board, files = four_goes()
    press(board, "Play again")
    files.append(finish(board))
    assert board.results.same_dice.tolist() == [False, True, True, True, False]
    chart = charts.class_results(board.results.assign(strategy="free"))
    assert " of 2." in chart.alt
    tally = tallied(*files)
    for entries in (
        tally.entries,
        Tally.load(json.loads(json.dumps(tally.dump()))).entries,
        read_tally(write_tally(tally.entries)).entries,
        read_tally(board.results.to_csv().encode()).entries,
    ):
        assert (len(entries), len(once_a_deal(entries))) == (5, 2)
    drawn = pictures(*next(iter(tally.ledger.totals.items())), {})
    assert " of 2" in drawn and "3 games on the same dice are left out" in drawn


def test_a_replays_code_names_its_deal_and_a_correction_keeps_it():
    tally = sk.class_tally(**TINY)
    for data in four_goes()[1]:
        fill(tally, code=Match.from_file(data).result().code())
        tally.tap("code")
    tally.tap("fix", tally.results.id[3])
    tally.tap("correct", "won")
    tick(tally)
    assert (len(tally.results), tally.results.deal.nunique()) == (4, 1)
    assert re.search(r"\b1 of 1\b", tally.view["html"])


def test_any_one_wrong_letter_in_a_long_code_is_caught():
    result = Result("7KQ2M", harvest.Rules(), True, 31, 48, "B40XT", "together")
    code = result.code().replace("-", "")
    assert read_code(code) == result
    slips = {code[:at] + new + code[at + 1 :] for at in range(len(code)) for new in LETTERS + "Z"}
    for slip in slips - {code}:
        with pytest.raises(ValueError, match="slip"):
            read_code(slip)


def test_the_same_dice_count_once_for_each_way_of_playing():
    board = sk.play_harvest(helping=False, **TINY)
    alone = finish(board)
    press(board, "Same dice, with helping")
    counted = once_a_deal(tallied(alone, finish(board)).entries)
    assert [entry.strategy for entry in counted] == ["alone", "free"]


def test_a_game_that_is_undone_saved_and_finished_elsewhere_is_one_deal():
    board, other = sk.play_harvest(**TINY), sk.play_harvest()
    first = finish(board)
    press(board, "Undo")
    other.tap("open", [("game.json", downloaded(board))])
    tally = tallied(first, finish(board), finish(other))
    assert (len(board.results), len(tally.entries), len(once_a_deal(tally.entries))) == (1, 2, 1)


def test_a_game_saved_before_its_first_roll_gives_each_table_its_own_deal():
    start, boards = downloaded(sk.play_harvest(**TINY)), [sk.play_harvest(), sk.play_harvest()]
    for board in boards:
        board.tap("open", [("game.json", start)])
    assert len(once_a_deal(tallied(*map(finish, boards)).entries)) == 2


def test_boards_with_one_seed_share_their_deals():
    boards = [sk.play_harvest(seed=seed, **TINY) for seed in (1, 1, 2)]
    files = [*map(finish, boards)]
    press(boards[0], "Play again")
    entries = tallied(*files, finish(boards[0])).entries
    assert once_a_deal(entries) == [entries[0], *entries[2:]]


@pytest.mark.parametrize("way", ["alone", "own_first", "together"])
def test_a_board_holds_the_table_to_its_way_and_tells_the_tally(way):
    board = sk.play_harvest(way=way, per_crop=1, seed=3)
    while not board.game.over:
        if board.game.roll and (moves := board.game.position.moves(board.game.roll)):
            chosen = harvest.strategies.SIMPLE[way](board.game.position, moves)
            allowed = {"pass" if do[0] == "pass" else do[1] for do in offered(board)}
            assert allowed == {getattr(chosen, "garden", "pass")}
        board.tap(*offered(board)[-1])
    assert "Same dice, with helping" not in Page(board).buttons
    saved = downloaded(board)
    assert tallied(saved).entries[0].strategy == way
    tally = sk.class_tally()
    fill(tally, way="together" if way == "own_first" else "free")
    fill(tally, code=Match.from_file(saved).result().code())
    tally.tap("code")
    assert tally.results.strategy.tolist() == [way]


def test_a_board_goes_back_to_its_way_after_a_game_from_a_file():
    board = sk.play_harvest(way="together")
    board.tap("open", [("game.json", finish(sk.play_harvest(**TINY)))])
    press(board, "Play again")
    assert tallied(finish(board)).entries[0].strategy == "together"


def test_the_version_4_samples_open_whole():
    game = Match.from_file((SAMPLES / "harvest-v4.json").read_bytes())
    data = (SAMPLES / "tally-v4.csv").read_bytes()
    first, replay = read_tally(data).entries
    assert (game.settings.way, game.id, game.deal) == ("together", replay.id, first.id)
    assert once_a_deal([first, replay]) == [first]
    assert write_tally([first, replay], class_name="Room 5").splitlines() == data.splitlines()


def test_older_files_of_replays_are_known_by_their_dice():
    old = json.loads((SAMPLES / "harvest-v3.json").read_bytes())
    assert Match.load(old).deal == old["id"]
    one, other = (Match.load(old | {"id": name, "replayed": 4}) for name in ("AAAAA", "BBBBB"))
    assert replace(one.result(), id="BBBBB") == other.result()
