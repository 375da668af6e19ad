"""The class tally: taps, codes, files, corrections and its chart."""

import csv
import io
from pathlib import Path

import pytest
from screens import Page, downloaded, fill, notice, press

import seasonkit as sk
from seasonkit import charts
from seasonkit.harvest import Rules
from seasonkit.matches.harvest.results import LETTERS, Result, read_code
from seasonkit.matches.tally.file import read_tally

SAMPLES = Path(__file__).parents[1] / "samples"
GAME, TALLY = ((SAMPLES / name).read_bytes() for name in ("harvest-v1.json", "tally-v1.csv"))
RESULT = Result("7KQ2M", Rules(), True, 31, 48)


def enter(tally, outcome, **fields):
    fill(tally, **fields)
    press(tally, outcome)


def type_code(tally, code):
    fill(tally, code=code)
    tally.tap("code")


def load(tally, *files):
    press(tally, "Open games or a tally", [(f"file{n}", data) for n, data in enumerate(files)])


def test_a_usual_code_is_short_and_forgiving():
    code = RESULT.code()
    assert len(code) == len("7KQ2-M000")
    assert read_code(f" {code.lower().replace('-', ' ').replace('0', 'o')} ") == RESULT


def test_every_single_slip_in_a_code_is_caught():
    code = RESULT.code().replace("-", "")
    slips = {code[:at] + letter + code[at + 1 :] for at in range(8) for letter in [*LETTERS, ""]}
    slips |= {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(7)}
    for slip in slips - {code}:
        with pytest.raises(ValueError, match="slip"):
            read_code(slip)


def test_the_biggest_game_fits_in_a_code():
    result = Result("YYYYY", Rules(4, 3, 3, 10, 20, False, False, True), False, 0, 1)
    assert read_code(result.code()) == result


def test_one_tap_enters_a_result_and_another_corrects_it():
    tally = sk.class_tally()
    tally.tap("choose", {"game": "0", "way": "together"})
    enter(tally, "We beat Winter")
    assert tally.results[["strategy", "won", "picked"]].to_numpy().tolist() == [
        ["together", True, 48]
    ]
    press(tally, "Game 1 We beat Winter · Together · 48")
    enter(tally, "Winter came", team="Owls")
    assert tally.results[["team", "won"]].to_numpy().tolist() == [["Owls", False]]
    assert tally.results["picked"].isna().all()
    press(tally, "Owls Winter came · Together")
    press(tally, "Remove this game")
    assert tally.results.empty
    press(tally, "Undo")
    assert list(tally.results["team"]) == ["Owls"]


@pytest.mark.parametrize(
    ("outcome", "count"),
    [("We beat Winter", "20"), ("Winter came", "48"), ("Winter came", "99"), ("Winter came", "x")],
)
def test_a_count_that_cannot_be_is_refused(outcome, count):
    tally = sk.class_tally()
    enter(tally, outcome, picked=count)
    assert (count in notice(tally), len(tally.results)) == (True, 0)


def test_a_game_counts_once_by_code_by_file_and_by_saved_tally():
    tally, board = sk.class_tally(), sk.play_harvest()
    press(board, "Open", [("game.json", GAME)])
    type_code(tally, board.session.screen.table.match.result().code())
    load(tally, GAME, GAME, downloaded(tally))
    assert (len(tally.results), notice(tally)) == (1, "")
    assert "3 were already in" in Page(tally).text


def test_good_files_go_in_and_bad_ones_are_named():
    tally = sk.class_tally()
    load(tally, b"\x89PNG\0", GAME, downloaded(sk.play_harvest()))
    assert len(tally.results) == 1
    assert "file0 was left out" in notice(tally)
    assert "file2 was left out. That game is not finished" in notice(tally)


def test_team_names_stay_text_in_a_spreadsheet_and_come_back_whole():
    teams = ["=1+1", "@x", "-2", "+a", "'=b", "1-2", 'Zoë, "the" owl', "<b>x</b>"]
    tally = sk.class_tally()
    for team in teams:
        enter(tally, "Winter came", team=team)
    data = downloaded(tally)
    cells = [row["team"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]
    assert cells == [f"'{team}" for team in teams[:6]] + teams[6:]
    other = sk.class_tally()
    load(other, data)
    assert other.results.equals(tally.results)
    assert list(other.results["team"]) == teams


def test_the_version_1_sample_opens_whole():
    table = sk.class_tally(path=SAMPLES / "tally-v1.csv").results.fillna(-1)
    assert table[
        ["team", "strategy", "won", "picked", "planted", "gardens"]
    ].to_numpy().tolist() == [
        ["=1+1", "alone", False, 27, 48, 4],
        ["Zoë", "together", True, 48, 48, 4],
        ["", "together", False, -1, 48, 4],
        ["<b>Zoë</b>", "free", True, 4, 4, 2],
    ]


@pytest.mark.parametrize(("separator", "encoding"), [(";", "cp1252"), ("\t", "utf-16")])
def test_a_tally_saved_again_by_a_spreadsheet(separator, encoding):
    text = "Room 5\n\n" + TALLY.decode("utf-8-sig").replace(",", separator) + "\nKept by 5B\n"
    assert read_tally(text.encode(encoding)) == read_tally(TALLY)


def test_rows_typed_in_by_hand_count_once_each():
    tally, typed = sk.class_tally(), b"id,team,won\n,Owls,no\n,Owls,no\n"
    load(tally, typed, typed)
    assert len(tally.results) == 2


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (TALLY.replace(b",27,", b",lots,"), "Row 2: “lots”"),
        (TALLY.replace(b"alone", b"solo"), "Row 2: “solo”"),
        (TALLY.replace(b",1\r", b",99\r"), "newer"),
        (TALLY[:-12], "Row 5: The end"),
        (b"name,kind\nPeas,vegetable", "not a saved harvest game"),
    ],
)
def test_a_damaged_tally_names_its_row(data, why):
    with pytest.raises(ValueError, match=why):
        read_tally(data)


def test_the_chart_draws_the_class_and_no_biased_mean():
    table = sk.class_tally(path=SAMPLES / "tally-v1.csv").results.query("gardens == 4")
    simulated = sk.harvest.simulate("alone", games=500, seed=1).assign(strategy="alone")
    wins, harvests = charts.class_results(table, simulated).axes
    assert [bar.get_width() for bar in wins.patches] == [0, 0.5, simulated["won"].mean()]
    assert [bar.get_width() for bar in harvests.patches] == [27, 0, simulated["picked"].mean()]
    assert "not all counted" in [text.get_text() for text in harvests.texts]
