from fractions import Fraction
from functools import cache

import numpy as np
import pandas as pd
import pytest
from course_files import defined_in

from seasonkit import ProduceError, harvest, load_produce
from seasonkit.harvest import Rules
from seasonkit.lessons import ask, check
from seasonkit.lessons.exercises import TAPPED, TYPED, checks
from seasonkit.lessons.exercises.chances import whole_crop_chance
from seasonkit.lessons.exercises.checks import NOT_YET, RIGHT, WAITING, judge

WINS = pd.DataFrame(
    {"wins": [730, 1480, 7440], "games": 10_000}, ["alone", "own_first", "together"]
)
GUESSER = {"Usual rules": 0.5, "Fresh from the field": 0.6, "Market month": 0.01}
PICKED = pd.Series([1, 12, 25, 48, 50])
FACES = {
    "I roll Winter": 1,
    "I do not roll Winter": 5,
    "I roll a banana": 0,
    "I may pick a carrot": 2,
    "I roll red, green or yellow": 3,
    "I roll one of the faces": 6,
}
RESULTS = {
    "together-percent": [WINS],
    "times-as-often": [WINS],
    "winter-first": [0.5],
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
    "probability-line": [FACES, FACES | {"I roll Winter": "1"}],
    "together-percent": [
        74,
        "74",
        "74%",
        "74.4 %",
        0.744,
        "0,74",
        "7440/10,000",
        "about 75 percent",
    ],
    "times-as-often": [10, "10", "ten times", "10x", "×10", 7440 / 730, 11],
    "empty-fields": [4, "four", "4 months", " 4. "],
    "february-count": [20, "20 foods", np.int64(20)],
    "storage-share": ["13/20", "13 out of 20", "65%", 0.65, "0.66"],
    "february-menu": [
        "Potato, CARROTS, red onion, tomatoes and apple",
        ["Pears", "Beets", "Leeks", "Sweet potatoes", "Parsnips", "Sprouts"],
        "strawberry, peppers, garlic, onions, champignons.",
    ],
    "winter-first": [0.5, "1/2", "50%", 50, ".5", "half", "one half", "1 in 2", Fraction(1, 2)],
    "fair-game": [Rules(per_crop=5, winter_pieces=7), {"per_crop": 2, "winter_pieces": 3}],
    "planting-game": [
        {"planting": True, "winter_pieces": 9},
        Rules(2, None, 4, 2, 6, planting=True),
    ],
    "count-pairs": [435, "435 pairs", "870/2"],
    "right-share": ["402/435", "92%", 0.92],
    "market-share": ["29%", 28.5, "0.29"],
    "best-repair": ["Market month", "market", "the market month rule"],
    "row-length": [lambda p, m: dict(zip(harvest.CROPS, p.gardens[m.garden], strict=True))[m.crop]],
    "my-strategy": [lambda position, moves: moves[0], lambda position, moves: moves[-1]],
    "second-strategy": [lambda position, moves: moves[-1]],
    "middle-half": [36, "36 vegetables"],
    "real-or-noise": ["real", "It is REAL."],
    "one-piece": ["2/3", 2 / 3, "67%", "0.66", "2 in 3"],
    "two-pieces": ["8/9", 2 / 3 + 2 / 9, "89%"],
    "carrots": [carrots_by_table],
    "garden": [garden_taking(max)],
    "take-two": [defined_in("07")["take_two"], lambda hand, dice: tuple(dice.sample(hand, 2))],
    "one-ending": [defined_in("09")["wins"]],
    "any-die": [defined_in("16")["solve"]],
    "games-needed": [7613, "7,600", "7 700 games", 7500],
}

# Each usual slip, and a few words of the hint that it should get.
WRONG_ANSWERS = {
    "probability-line": [(FACES | {"I may pick a carrot": 1}, "star"), ({"x": 1}, "only the num")],
    "together-percent": [
        (7440, "number of wins"),
        ("26%", "Winter"),
        ("7%", "alone"),
        (60, "Divide"),
    ],
    "times-as-often": [
        (67, "subtracted"),
        (6710, "subtracted"),
        (0.1, "other way"),
        (5, "own_first"),
    ],
    "empty-fields": [
        (8, "the others"),
        (3, "both ends"),
        (5, "thin"),
        (1, "blue"),
    ],
    "february-count": [(13, "one part"), (7, "one part"), (0, "fields are empty"), (19, "Feb")],
    "storage-share": [
        ("7/20", "indoors"),
        (13, "Out of"),
        ("13/73", "whole"),
    ],
    "february-menu": [
        ("apples, apple, beets, leeks, sprouts", "You have 4"),
        ("peaches, apples", "no Peaches in February"),
        ("Tomatoes (Field)", "no Tomatoes (Field)"),
        ("squash", "no Winter Squash in February"),
        ("courges", "no Winter Squash in February"),
        ("napa cabbage", "no Nappa Cabbage in February"),
        ("crabapples", "no Crabapples in February"),
        ("légumes asiatiques", "no Asian Vegetables in February"),
        ("bananas", "not on Ontario’s list"),
        ("carots", "Did you mean Carrots"),
        ("beets, leeks, garlic, parsnips, sprouts", "fruit"),
        ("beets, leeks, garlic, parsnips, apples", "indoors"),
        ("strawberries, sprouts, lettuce, peppers, mushrooms", "storage"),
    ],
    "winter-first": [("0.5%", "add up"), ("50/1", "add up"), (True, "one number")],
    "fair-game": [
        ({"winter_pieces": 9}, "too easy"),
        ({"per_crop": 10, "winter_pieces": 20, "white_helps": False}, "too hard"),
        ({"white_helps": "no"}, "white_helps"),
        ({"white": False}, "finish_bonus, snowflake_helps"),
        ({"snowflake_helps": "no"}, "snowflake_helps"),
        ({"gardens": 5}, "from 1 to 4"),
        ({"per_crop": 10**9}, "from 1 to 10"),
        ({"snow": 1}, "no setting or rule"),
        ("fair", "like this"),
    ],
    "planting-game": [
        ({"winter_pieces": 8}, "planting"),
        ({"planting": True, "gardens": 1}, "hard"),
    ],
    "count-pairs": [
        (900, "itself"),
        (870, "different pairs"),
        (15, "partners"),
        (60, "small deck"),
    ],
    "right-share": [("8%", "wrong pair"), (402, "Out of"), ("19/20", "not your sample")],
    "market-share": [("81%", "best month"), ("92%", "before"), ("1/12", "mean")],
    "best-repair": [("fresh from the field", "often or rarely"), ("both", "one of these")],
    "row-length": [
        (lambda p, m: sum(p.gardens[m.garden]), "whole garden"),
        (lambda p, m: harvest.CROPS.index(m.crop), "place"),
        (lambda p, m: p.gardens[m.garden], "one number"),
        (lambda p, m: p.gardens[m.garden][m.crop], "TypeError"),
        (3, "name of your function"),
    ],
    "my-strategy": [
        (lambda position, moves: None, "`return` missing"),
        (lambda p, m: m[99], "Index"),
    ],
    "second-strategy": [(lambda position, moves: "corn", "one of these moves")],
    "middle-half": [(49, "whole range"), (25, "median"), (48, "subtract")],
    "real-or-noise": [("noise", "√54"), ("not real", '"real" or "noise"')],
    "one-piece": [
        ("1/6", "star picks"),
        ("2/6", "Leave out"),
        (0.5, "the star do"),
    ],
    "two-pieces": [("2/3", "second way"), ("2/9", "Add"), ("4/9", "once"), ("4/3", "pass 1")],
    "carrots": [
        (endless, "never stops"),
        (lambda n, pieces: 0, "two ends"),
        (lambda n, pieces: (2 / 3) ** n if pieces else 0, "(1, 2) gave 0.6667"),
        (lambda n, pieces: "1", "a number"),
    ],
    "garden": [(garden_taking(min), "longest row")],
    "take-two": [
        (defined_in("07", "student")["take_two"], "twice"),
        (lambda hand, dice: hand[:2], "at random"),
    ],
    "one-ending": [(lambda n, pieces, rolls: rolls.count(3) >= n, "last piece")],
    "any-die": [(lambda die, left, pieces: 2 / 3, "equally likely")],
    "games-needed": [(1903, "the 2"), (76, "Square"), (float("nan"), "one number")],
}


def verdict(name, answer):
    return judge(name, answer, *RESULTS.get(name, ()))


@pytest.mark.parametrize("name", TYPED)
def test_any_right_answer_passes(name):
    for answer in RIGHT_ANSWERS[name]:
        assert verdict(name, answer).mark == RIGHT, (answer, verdict(name, answer))


@pytest.mark.parametrize("name", TYPED)
def test_the_usual_slips_get_their_own_hints(name):
    for answer, hint in WRONG_ANSWERS[name]:
        mark, text = verdict(name, answer)
        assert (mark, hint in text) == (NOT_YET, True), (answer, text)


@pytest.mark.parametrize(
    ("name", "answer", "mark", "words"),
    [
        ("empty-fields", "4 weeks", WAITING, "“weeks”"),
        ("empty-fields", "aucune idée", WAITING, "“idée”"),
        ("winter-first", "less then half", WAITING, "“less”"),
        ("storage-share", "1/0", WAITING, "one fraction"),
        ("two-pieces", "0.9", WAITING, "one more digit"),
        ("right-share", "400/435", NOT_YET, "must be exact"),
        ("one-piece", "a sixth", NOT_YET, "Read as 1/6. "),
    ],
)
def test_a_number_is_read_as_a_question_reads_it(name, answer, mark, words):
    found = verdict(name, answer)
    assert (found.mark, words in found.text) == (mark, True), found


@pytest.mark.parametrize("name", TYPED)
def test_blanks_wait_and_nonsense_never_passes_or_raises(name):
    assert {verdict(name, blank).mark for blank in ("", " ", ..., None, [])} == {WAITING}
    for nonsense in ("?", "<b>", -3, 10**400, (), {}, {1: 2}, [[1]], np.arange(3), WINS, len):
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
    given |= {"fair-game": {}, "planting-game": {"planting": True}}
    given |= {"probability-line": dict.fromkeys(FACES, 0)}
    assert {verdict(name, answer).mark for name, answer in given.items()} == {WAITING}
    assert judge("second-strategy", starters["fullest"], starters["mine"]).mark == WAITING


@pytest.mark.parametrize("number", [0, 2, 17, 29, 2024, -5])
def test_checks_follow_the_students_own_number(number):
    wins = [harvest.simulate(name, seed=number).won.sum() for name in WINS.index]
    table = WINS.assign(wins=wins)
    alone, _, together = (round(count / 100) for count in wins)
    assert judge("together-percent", together, table).mark == RIGHT
    assert judge("together-percent", together + 2, table).mark == NOT_YET
    assert judge("times-as-often", round(together / alone), table).mark == RIGHT
    assert judge("winter-first", f"{100 - together}%", wins[2] / 10_000).mark == RIGHT
    assert "players’ chance" in judge("winter-first", together, wins[2] / 10_000).text


def test_checks_cope_with_few_games():
    assert "divide by 0" in judge("times-as-often", 5, WINS.assign(wins=[0, 1, 8])).text
    assert judge("real-or-noise", "noise", 0, 0).mark == RIGHT
    assert judge("real-or-noise", "just luck", 10, 6).mark == RIGHT
    assert "old strategy is better" in judge("real-or-noise", "real", 9, 45).text


def test_the_whole_crop_chance_with_planting_is_the_solvers():
    rules = Rules(gardens=2, per_crop=2, winter_pieces=4, planting=True)
    assert whole_crop_chance(rules) == pytest.approx(harvest.harvest_chances(rules=rules).iloc[-1])


def test_each_tapped_question_has_the_answer_in_the_plans():
    rights = "6|3|Owl’s garden|August|13|9|summer|impossible|unlikely|just as likely"
    rights += "|a little better than alone|snowflake never helps|white never helps"
    assert [question().right for question in TAPPED.values()] == rights.split("|")


@pytest.mark.parametrize(
    ("name", "then", "now"),
    [
        ("empty-fields", 5, 4),
        ("february-count", 21, 20),
        ("storage-share", "13/21", "13/20"),
        (
            "february-menu",
            "rhubarb, squash, beets, leeks, garlic",
            "pears, sprouts, ail, chou, beets",
        ),
    ],
)
def test_checks_mark_against_the_calendar_in_use(name, then, now):
    old, new = load_produce(edition=2021), load_produce()
    assert [judge(name, answer, old).mark for answer in (then, now)] == [RIGHT, NOT_YET]
    assert [judge(name, answer, new).mark for answer in (then, now)] == [NOT_YET, RIGHT]


def test_pairs_and_tapped_questions_follow_the_calendar_in_use(shown):
    old = load_produce(edition=2021)
    assert judge("right-share", "92%", old).text.startswith("401 out of 435")
    assert "only 28%" in judge("market-share", "28%", old).text
    assert judge("count-pairs", 18 * 17 / 2, old.head(19)).mark == RIGHT
    ask("july-fruit", old)
    assert shown[0]["text/plain"] == "Choose: 5 / 9 / 10 / 15"


def test_a_calendar_that_cannot_answer_a_question_says_so():
    otago = pd.DataFrame({"name": ["Cherries"], "months": "Nov-Feb"})
    for question in ("cherry-card", "most-fruit"):
        with pytest.raises(ProduceError, match="no one right answer"):
            ask(question, otago)
    with pytest.raises(ProduceError, match='marked "field"'):
        check("empty-fields", 4, otago)


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    monkeypatch.setattr(checks, "display", lambda output, **_: outputs.append(output))
    return outputs


@pytest.mark.parametrize("name", TAPPED)
def test_one_choice_is_right_and_the_others_hint_without_telling(name, shown):
    ask(name)
    replies, right = TAPPED[name]()
    assert shown[0]["text/html"].count(RIGHT) == 1
    assert shown[0]["text/html"].count(NOT_YET) == len(replies) - 1
    hints = [reply for choice, reply in replies.items() if choice != right]
    assert not any(right in hint for hint in hints)


def test_a_students_words_stay_text(shown):
    check("february-menu", "<b>Zoë</b>")
    assert "&lt;b&gt;Zoë" in shown[0]["text/html"]


def test_an_unknown_exercise_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"no exercise 'carots'.*carrots"):
        check("carots", 1)
