"""The class tally: taps, codes, files, corrections and its chart."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from screens import Page, downloaded, fill, notice, press

import seasonkit as sk
from seasonkit import charts
from seasonkit.harvest import Rules
from seasonkit.harvest.match.match import Match
from seasonkit.harvest.match.result import LETTERS, Result, read_code

SAMPLES = Path(__file__).parents[1] / "samples"
GAME, V1 = ((SAMPLES / name).read_bytes() for name in ("harvest-v1.json", "tally-v1.csv"))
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


def teams(tally):
    return list(tally.results["team"])


def reloaded(tally):
    """The same tally after a restart, from what a host would have stored."""
    other = sk.class_tally()
    other.session.screen.restore(json.loads(json.dumps(tally.session.screen.dump())))
    other.show()
    return other


def test_one_tap_enters_a_result_and_another_corrects_it():
    tally = sk.class_tally()
    enter(tally, "We beat Winter", way="together")
    assert tally.results[["strategy", "won", "picked"]].to_numpy().tolist() == [
        ["together", True, 48]
    ]
    press(tally, "Game 1 We beat Winter · Together · 48")
    assert all(
        "disabled" in has for _, has in Page(tally).tags if "result" in has.get("data-do", "")
    )
    enter(tally, "Winter came", fix_team="Owls")
    assert tally.results[["team", "won"]].to_numpy().tolist() == [["Owls", False]]
    assert tally.results["picked"].isna().all()
    press(tally, "Owls Winter came · Together")
    press(tally, "Remove this game")
    assert tally.results.empty
    press(tally, "Undo")
    assert teams(tally) == ["Owls"]


def test_the_results_keep_their_released_columns():
    released = V1.decode("utf-8-sig").partition(",tally_version")[0].split(",")
    assert set(sk.class_tally().results) == {
        *(set(released) - {"white_privilege"}),
        "snowflake_helps",
        "faces",
        "deal",
        "same_dice",
    }


@pytest.mark.parametrize(
    ("outcome", "count"),
    [("We beat Winter", "20"), ("Winter came", "48"), ("Winter came", "99"), ("Winter came", "x")],
)
def test_a_count_that_cannot_be_is_refused_and_stays_typed(outcome, count):
    tally = sk.class_tally()
    enter(tally, outcome, picked=count)
    assert (count in notice(tally), len(tally.results)) == (True, 0)
    assert Page(tally).fields["picked"] == count


@pytest.mark.parametrize(("give", "wrong"), [(type_code, "nonsense"), (load, b"\x89PNG\0")])
def test_a_refusal_takes_the_last_good_news_away(give, wrong):
    tally = sk.class_tally()
    enter(tally, "Winter came")
    assert "Added 1 game." in Page(tally).text
    give(tally, wrong)
    assert "Added" not in Page(tally).text


def test_nothing_but_the_teacher_changes_the_menus_or_the_typing():
    tally = sk.class_tally()
    fill(tally, way="together", game="2")
    type_code(tally, replace(RESULT, rules=Rules(planting=True), helping=False).code())
    fill(tally, team="Half typ", picked="1", code="7K")
    form = Page(tally).fields
    assert (form["way"], form["game"], form["planting"]) == ("together", "2", False)
    press(tally, next(name for name in Page(tally).buttons if name.startswith("Game 1")))
    enter(tally, "Winter came", fix_way="own_first", fix_game="0")
    load(tally, V1)
    press(tally, "Undo")
    assert Page(tally).fields == form
    assert list(tally.results["strategy"]) == ["own_first"]


def test_a_typed_code_is_used_when_a_result_is_tapped_if_they_agree():
    tally = sk.class_tally()
    enter(tally, "We beat Winter", code=RESULT.code())
    assert "The code says “Winter came”" in notice(tally)
    enter(tally, "Winter came", picked="30")
    assert "31 of 48" in notice(tally)
    enter(tally, "Winter came", picked="")
    assert tally.results[["id", "picked"]].to_numpy().tolist() == [["7KQ2M", 31]]


def test_a_typed_team_goes_to_the_game_that_is_opened():
    tally = sk.class_tally()
    fill(tally, team="Owls")
    load(tally, b"\x89PNG\0")
    load(tally, GAME)
    assert (teams(tally), Page(tally).fields["team"]) == (["Owls"], "")


def test_a_planting_game_can_be_chosen_and_corrected():
    def counts():
        return tally.results[["planting", "picked", "planted"]].to_numpy().tolist()

    def correct(outcome, **fields):
        press(tally, next(name for name in Page(tally).buttons if name.startswith("Game 1")))
        enter(tally, outcome, **fields)

    tally = sk.class_tally()
    enter(tally, "Winter came", planting=True, picked="12", planted="30")
    correct("Winter came", fix_picked="13")
    assert counts() == [[True, 13, 30]]
    correct("We beat Winter")
    assert counts() == [[True, 30, 30]]
    correct("We beat Winter", fix_planting=False)
    assert counts() == [[False, 48, 48]]


def test_a_game_counts_once_by_code_by_file_and_by_saved_tally():
    tally = sk.class_tally()
    type_code(tally, Match.from_file(GAME).result().code())
    load(tally, GAME)
    load(tally, GAME, downloaded(tally))
    assert (len(tally.results), notice(tally)) == (1, "")
    assert "2 were already in" in Page(tally).text


def test_good_files_go_in_and_bad_ones_are_named():
    tally = sk.class_tally()
    load(tally, b"\x89PNG\0", GAME, downloaded(sk.play_harvest()), b"id,won\nTotal,0")
    text = Page(tally).text
    assert len(tally.results) == 1
    assert "file0 was left out" in text
    assert "file2 was left out. That game is not finished" in text
    assert "file3 has no games in it. Row 2 of file3 is a total" in text


def test_everything_outlives_the_page():
    tally = sk.class_tally(path=SAMPLES / "tally-v1.csv")
    type_code(tally, RESULT.code())
    type_code(tally, replace(RESULT, picked=5).code())
    fill(tally, way="alone", planting=True, team="Ow", charted="1")
    press(tally, "Zoë We beat Winter · Together · 48 · 4 gardens, 48 vegetables")
    fill(tally, fix_team="Zo")
    again = reloaded(tally)
    assert (Page(again).fields, Page(again).buttons) == (Page(tally).fields, Page(tally).buttons)
    press(again, "Count both")
    press(again, "Cancel")
    assert (list(again.results["picked"][-2:]), Page(again).fields["charted"]) == ([31, 5], "1")
    for _ in range(3):
        press(again, "Undo")
    assert len(again.results) == 4


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_kind_of_question_can_be_answered(language):
    tally = sk.class_tally(path=SAMPLES / "tally-v1.csv")
    typed = b"id,team,won\n,Table 5,no\n"
    newer = (SAMPLES / "tally-v2.csv").read_bytes().replace(b",27,", b",28,")
    load(tally, newer, typed + b",Bears,no")
    sk.set_language(language)
    for _ in range(3):
        answers = [do for do in Page(tally).buttons.values() if do[:2] == ["answer", "theirs"]]
        tally.tap(*answers[0])
    assert teams(tally) == ["=1+1", "Zoë", "<b>Zoë</b>", "Table 5", "Bears"]
    assert tally.results["picked"][0] == 28


def test_a_long_list_can_be_shown_whole():
    tally = sk.class_tally()
    load(tally, b"team,won\nFirst,no\n" + b"Later,no\n" * 100)
    assert "First" not in Page(tally).text
    press(tally, "Show the earlier games")
    assert "First" in Page(tally).text


def in_words(tally):
    return " ".join(
        has["aria-label"] for _tag, has in Page(tally).tags if has.get("class") == "sk-rows"
    )


def test_the_computer_s_figures_are_those_of_the_rest_of_the_kit():
    """The reference figures: 7.27%, 14.77% and 74.43%, with 40.70 brought in."""
    tally = sk.class_tally()
    assert in_words(tally) == ""
    enter(tally, "Winter came")
    for figure in "Alone: 7%", "Own first: 15%", "Together: 74%", "Together: 40.7":
        assert f"Computer, {figure}" in in_words(tally)


def test_a_game_with_other_rules_is_charted_apart():
    tally = sk.class_tally()
    type_code(tally, Result("AAAAA", Rules(1), True, 12, 12).code())
    assert "Together: 88%" in in_words(tally)
    enter(tally, "Winter came")
    assert "Our own way: 0 of 1" in in_words(tally)
    fill(tally, charted="0")
    assert "Our own way: 1 of 1" in in_words(tally)


def test_a_huge_game_is_charted_without_the_computer():
    tally = sk.class_tally(per_crop=999_999, winter_pieces=999_999)
    enter(tally, "Winter came")
    assert ": 0 of 1" in in_words(tally) and "Computer" not in in_words(tally)


def test_the_chart_draws_the_class_and_no_biased_mean():
    table = sk.class_tally(path=SAMPLES / "tally-v1.csv").results.query("gardens == 4")
    simulated = sk.harvest.simulate("alone", games=500, seed=1).assign(strategy="alone")
    wins, harvests = charts.class_results(table, simulated).axes
    assert [bar.get_width() for bar in wins.patches] == [0, 0.5, simulated["won"].mean()]
    assert [bar.get_width() for bar in harvests.patches] == [27, 0, simulated["picked"].mean()]
    assert "not all counted" in [text.get_text() for text in harvests.texts]
