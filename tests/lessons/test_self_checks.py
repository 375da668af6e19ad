from fractions import Fraction
from functools import cache
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from course_files import NOTEBOOKS, defined_in

from seasonkit import harvest, load_produce
from seasonkit.core.i18n import speaking
from seasonkit.lessons import check
from seasonkit.lessons.builder import editions
from seasonkit.lessons.builder.cell_outputs import shown_by
from seasonkit.lessons.exercises import EXERCISES, checks
from seasonkit.lessons.exercises.checks import NOT_YET, RIGHT, WAITING, Feedback, judge
from seasonkit.lessons.lesson import all_lessons
from seasonkit.produce.ontario import ontario
from seasonkit.questions.kinds import load_question
from seasonkit.questions.kinds.code import MOVED

pytestmark = pytest.mark.usefixtures("kernel")
NAMES = [*EXERCISES, *MOVED]
GUESSER = {"Usual rules": 0.5, "Fresh from the field": 0.6, "Market month": 0.01}
PICKED = pd.Series([1, 12, 25, 48, 50])
RESULTS = {
    "best-repair": [GUESSER],
    "second-strategy": [lambda position, moves: moves[0]],
    "middle-half": [PICKED],
    "real-or-noise": [45, 9],
}


def carrots_by_table(n, pieces):
    row = [Fraction(1)] * (pieces + 1)
    for _ in range(n):
        row[0] = Fraction(0)
        for k in range(1, pieces + 1):
            row[k] = (2 * row[k] + row[k - 1]) / 3
    return row[pieces]


def garden_taking(choose):
    @cache
    def garden(rows, pieces):
        if not any(rows) or not pieces:
            return int(not any(rows))
        left = [row for row in range(4) if rows[row]]
        picks = [*left, choose(left, key=rows.__getitem__)]
        after = [tuple(sorted(n - (i == row) for i, n in enumerate(rows))) for row in picks]
        return np.mean([*(garden(r, pieces) for r in after), garden(rows, pieces - 1)])

    return garden


def endless(n, pieces):
    return endless(n - 1, pieces)


RIGHT_ANSWERS = {
    "market-share": ["29%", 28.5, "0.29", Fraction(29, 100)],
    "best-repair": ["Market month", "market", "the market month rule"],
    "row-length": [lambda p, m: dict(zip(harvest.CROPS, p.gardens[m.garden], strict=True))[m.crop]],
    "my-strategy": [defined_in("08")["mine"], lambda _p, moves: max(moves)],
    "second-strategy": [lambda position, moves: moves[-1]],
    "middle-half": [36, "36 vegetables", np.int64(36)],
    "real-or-noise": ["real", "It is REAL."],
    "carrots": [carrots_by_table],
    "garden": [garden_taking(max)],
    "take-two": [defined_in("07")["take_two"], lambda hand, dice: tuple(dice.sample(hand, 2))],
    "one-ending": [defined_in("09")["wins"]],
    "any-die": [defined_in("16")["solve"]],
}

# Each usual slip, and a few words of the hint that it should get.
WRONG_ANSWERS = {
    "market-share": [("81%", "best month"), ("92%", "before"), ("1/12", "mean")],
    "best-repair": [("fresh from the field", "often or rarely"), ("both", "one of these")],
    "row-length": [
        (lambda p, m: sum(p.gardens[m.garden]), "whole garden"),
        (lambda p, m: harvest.CROPS.index(m.crop), "place"),
        (lambda p, m: p.gardens[m.garden], "a number, and not a list"),
        (lambda p, m: p.gardens[m.garden][m.crop], "TypeError"),
        (3, "name of your function"),
    ],
    "my-strategy": [
        (lambda position, moves: None, "`return` missing"),
        (lambda p, m: m[99], "Index"),
    ],
    "second-strategy": [(lambda position, moves: "corn", "one of these moves")],
    "middle-half": [
        (49, "whole range"),
        (25, "median"),
        (48, "subtract"),
        (True, "one number"),
        (float("nan"), "one number"),
    ],
    "real-or-noise": [("noise", "√54"), ("not real", '"real" or "noise"')],
    "carrots": [
        (endless, "never stops"),
        (lambda n, pieces: 0, "(0, 1) gave 0. It should give 1."),
        (lambda n, pieces: (2 / 3) ** n if pieces else 0, "after a snowflake"),
        (lambda n, pieces: "1", "a number"),
    ],
    "garden": [(garden_taking(min), "longest row")],
    "take-two": [
        (defined_in("07", "student")["take_two"], "twice"),
        (lambda hand, dice: hand[:2], "at random"),
    ],
    "one-ending": [(lambda n, pieces, rolls: sum(r in (3, 5) for r in rolls) >= n, "last piece")],
    "any-die": [(lambda die, left, pieces: 2 / 3, "should give 0.59")],
}


def verdict(name, answer):
    """What a notebook that asks by name is shown."""
    shown = []
    with mock.patch.object(checks, "display", lambda data, **_: shown.append(data["text/plain"])):
        check(name, answer, *RESULTS.get(name, ()))
    mark = next(mark for mark in (RIGHT, NOT_YET, WAITING) if shown[0].startswith(mark))
    return Feedback(mark, shown[0])


@pytest.mark.parametrize("name", NAMES)
def test_any_right_answer_passes(name):
    for answer in RIGHT_ANSWERS[name]:
        assert verdict(name, answer).mark == RIGHT, (answer, verdict(name, answer))


@pytest.mark.parametrize("name", NAMES)
def test_the_usual_slips_get_their_own_hints(name):
    for answer, hint in WRONG_ANSWERS[name]:
        mark, text = verdict(name, answer)
        assert (mark, hint in text) == (NOT_YET, True), (answer, text)


@pytest.mark.parametrize(
    ("name", "answer", "mark", "words"),
    [
        ("middle-half", "36 weeks", WAITING, "“weeks”"),
        ("middle-half", "aucune idée", WAITING, "“idée”"),
        ("market-share", "less then half", WAITING, "“less”"),
        ("market-share", "1/0", WAITING, "one fraction"),
        ("market-share", "a sixth", NOT_YET, "Read as 1/6. "),
    ],
)
def test_a_number_is_read_as_a_question_reads_it(name, answer, mark, words):
    found = verdict(name, answer)
    assert (found.mark, words in found.text) == (mark, True), found


@pytest.mark.parametrize("name", NAMES)
def test_blanks_wait_and_nonsense_never_passes_or_raises(name):
    assert {verdict(name, blank).mark for blank in ("", " ", ..., None, [])} == {WAITING}
    for nonsense in (
        "?",
        "<b>",
        -3,
        10**400,
        (),
        {},
        {1: 2},
        [[1]],
        np.arange(3),
        PICKED.to_frame(),
        len,
    ):
        assert verdict(name, nonsense).mark != RIGHT


def test_the_code_that_students_start_from_is_not_yet_an_answer():
    starters = defined_in("08", "student") | defined_in("09", "student")
    starters |= defined_in("16", "student")
    names = {
        "row-length": "row_length",
        "my-strategy": "mine",
        "carrots": "carrots",
        "garden": "garden",
        "one-ending": "wins",
        "any-die": "solve",
    }
    given = {name: starters[function] for name, function in names.items()}
    assert {verdict(name, answer).mark for name, answer in given.items()} == {WAITING}
    assert judge("second-strategy", starters["fullest"], starters["mine"]).mark == WAITING


def test_checks_cope_with_few_games():
    assert judge("real-or-noise", "noise", 0, 0).mark == RIGHT
    assert judge("real-or-noise", "just luck", 10, 6).mark == RIGHT
    assert "old strategy is better" in judge("real-or-noise", "real", 9, 45).text


def test_pairs_follow_the_calendar_in_use():
    assert "only 28%" in judge("market-share", "28%", load_produce(ontario(2021))).text


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    monkeypatch.setattr(checks, "display", lambda output, **_: outputs.append(output))
    return outputs


def test_a_students_words_stay_text(shown):
    check("carrots", lambda n, pieces: "<b>Zoë</b>")
    assert "&lt;b&gt;Zoë" in shown[0]["text/html"]


def test_an_unknown_exercise_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"no exercise 'carots'.*carrots"):
        check("carots", 1)


@pytest.mark.parametrize("end", [0, -1])
def test_taking_an_end_of_the_list_is_not_a_strategy(end):
    feedback = judge("my-strategy", lambda position, moves: moves[end])
    assert feedback.mark != RIGHT and "order of the list" in feedback.text


def test_a_named_exercise_has_a_time_limit(monkeypatch):
    def endless_draw(hand, dice):
        while True:
            pass

    monkeypatch.setitem(EXERCISES, "take-two", EXERCISES["take-two"]._replace(seconds=0.1))
    assert "endless_draw was still running after 0.1 s" in verdict("take-two", endless_draw).text


@pytest.mark.parametrize("name", MOVED)
def test_a_verdict_from_before_an_exercise_moved_still_counts(name):
    question = all_lessons()[MOVED[name]].question(name)
    entry = {"source": "def f(): ...", "verdict": "right", "said": "Yes!"}
    assert question.mark(entry).verdict == "right" and question.is_as_recorded(entry)


@pytest.mark.parametrize("name", MOVED)
def test_a_french_notebook_hands_in_the_same_cases(name):
    with speaking("fr"):
        cells = editions.translated(NOTEBOOKS / "teacher" / f"{MOVED[name]}.ipynb").cells
    asked = [
        one["question"] for cell in cells for one in shown_by(cell) if "question" in (one or ())
    ]
    (french,) = (load_question(one) for one in asked if one["id"] == name)
    english = all_lessons()[MOVED[name]].question(name)
    assert french.key.answer == english.key.answer and french.prompt != english.prompt
