"""A right answer is right however a child writes it, and nothing else is."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seasonkit.core.i18n import speaking
from seasonkit.lessons.lesson import all_lessons
from seasonkit.questions.answer import Answer
from seasonkit.questions.kinds.number import Number, NumberKey
from seasonkit.questions.kinds.prediction import NumberPrediction
from seasonkit.questions.kinds.words import Words, WordsKey
from seasonkit.questions.marks import OPEN, RIGHT, UNCLEAR, VERDICTS, WRONG
from seasonkit.questions.question import SoFar


def asking(answer, prompt="How many foods?", **settings):
    if isinstance(answer, list):
        return Words("q", prompt, key=WordsKey(tuple(answer)), **settings)
    return Number("q", prompt, key=NumberKey(answer), **settings)


def each(table):
    return [(key, text) for key, texts in table.items() for text in texts.split("|")]


COUNTS = {
    21: "21| 21 |21.|021|21.0|twenty-one|Twenty One|twentyone|There are 21|there are twenty one!"
    "|13+8=21|21 = 13 + 8|13 + 8 is = 21|21 foods|21foods|about 21|vingt et un|vingt-et-une|２１"
    '|"21"|21 out of 73|Il y en a 21|I count 21|that one has 21|21?|21!|13 and 8 = 21',
    36: "IQR = 36|48-12=36|IQR=48 − 12=36|iqr: 36|thirty six|Q3 - Q1 = 36",
    7: "07|seven|sept|x7",
    6000: "6,000|6 000|6\xa0000|6000|six thousand|six mille|6 thousand",
    1500: "1,500|fifteen hundred|one thousand five hundred|mille cinq cents",
    1.5: "1,500|1,5|1 1/2|1½|one and a half|un et demi|3/2|one point five",
    0: "0|zero|none|zéro|aucun",
    1: "one|1 out of 6|une|just one",
    97: "quatre-vingt-dix-sept|ninety-seven",
    71: "soixante et onze",
    435: "four hundred and thirty-five|30 × 29 ÷ 2 = 435|30*29/2=435",
    10: "7478/761 = 10",
    -3: "-3|−3|negative three|x = -3",
}
SHARES = {
    1 / 6: "1/6|1 / 6|1 out of 6|one out of six|1 in 6|one in six|1 chance in 6|one sixth|a sixth"
    "|1/6th|2/12|une chance sur six|un sixième|0.167|0.17|.16|17%|16.7 %|17|⅙|one over six",
    0.5: "0,5|.5|,5|half|a half|one-half|½|50%|50|fifty percent|50 pour cent|la moitié|3 of 6",
    2 / 3: "0.667|0,667|0.67|0.66|0.6666666|two thirds|deux tiers|67%|66 2/3%|2/3 = 0.67",
    0.65: "13/20|13 out of 20|13/20 = 65%|13/20 or 65%|65 per cent|13 of the 20 foods",
}


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(("key", "text"), each(COUNTS))
def test_a_number_is_right_however_it_is_written_and_is_the_one_drawn(key, text, language):
    with speaking(language):
        assert asking(key).mark({"answer": text}).verdict == RIGHT
        assert asking(key).value({"answer": text}) == key


@pytest.mark.parametrize(("key", "text"), each(SHARES))
def test_a_share_is_right_however_it_is_written(key, text):
    assert asking(key, share=True).mark({"answer": text}).verdict == RIGHT
    assert asking(key, share=True).value({"answer": text}) == pytest.approx(key, abs=0.01)


@pytest.mark.parametrize(
    ("key", "text"),
    each(
        {
            21: "20|21 out of 3|21%|2.1|-21|21/73|21.4|20.9|210|twenty",
            6: "6,000",
            2 / 3: "0.6|0.68|67",
        }
    ),
)
def test_a_near_miss_is_wrong(key, text):
    assert asking(key).mark({"answer": text}).verdict == WRONG


@pytest.mark.parametrize(
    "text",
    [
        "not 21",
        "it isn't 21",
        "20 or 21",
        "more than 21",
        "<21",
        "13+8",
        "13+8=22",
        "20+2=21",
        "!= 21",
        "21 or more",
        "21 or",
        "moins de 21",
        "plus de 21",
        "twenty eleven",
        "21 games",
        "21 an",
        "20-21",
        "2 1",
        "two one",
        "lots",
        "21/0",
        "1.2.1",
        "21e9",
        "21²",
    ],
)
def test_what_cannot_be_told_is_neither_right_nor_wrong(text):
    assert asking(21).mark({"answer": text}).verdict == UNCLEAR


@pytest.mark.parametrize(
    "text", ["Vegetable ", "VEGETABLES", "a vegetable.", '"vegetable"', "It's a veggie", "legumes"]
)
def test_a_word_is_right_however_it_is_typed_and_is_drawn_as_the_key_spells_it(text):
    question = asking(["vegetable", "veggie", "légume"])
    assert question.mark({"answer": text}).verdict == RIGHT
    assert question.value({"answer": text}) == "vegetable"


@pytest.mark.parametrize("text", ["not a vegetable", "fruit or vegetable", "vegetable soup"])
def test_no_keyword_is_hunted_for_in_a_sentence(text):
    assert asking(["vegetable"]).mark({"answer": text}).verdict != RIGHT


# By lesson and question: what is right, what is never right, and what is never wrong.
VERDICTS_IN_THE_COURSE = {
    ("03-likely-or-unlikely", "theoretical"): (
        "1/6|one in six|une chance sur six|0,17|17%|2/12|1/6 chance|P(winter) = 1/6",
        "16 times|6/1|not 1/6|1/6 or 1/5|more then 1/6|1/6 of 6|16/100",
        "1:6|1/6 because there are 6 sides|one 6th|1 outta 6",
    ),
    ("13-double-trouble", "both"): (
        "1/36|one thirty-sixth|un trente-sixième|2.8%|1/36 = 3%|1/6 x 1/6 = 1/36"
        "|P(2 snowflakes)=1/36",
        "2/36|1/35|3/100|1/6+1/6=1/36",
        "3%|0.03",
    ),
    ("13-double-trouble", "just-one"): (
        "10/36|5/18|28%|10/36 or 5/18",
        "11/36|10/36 or 1/2",
        "",
    ),
    ("07-break-the-card-game", "second-fruit"): (
        "half|la moitié|50%|,5|2/4",
        "less then half|more then 50%|plus que la moitié|moins que la moitié"
        "|pas la moitié|plus grand que 1/2"
        "|not even half|half of a half",
        "50/50|fifty-fifty",
    ),
    ("05-eating-local", "empty-fields"): (
        "4|four|quatre mois|4 months|4 out of 12",
        "4 weeks|4th|4 years|April 4|4 et demi",
        "IV",
    ),
}


def in_the_course(lesson, name):
    return next(one for one in all_lessons()[lesson].questions if one.id == name)


def verdict(question, text, answers=None):
    return question.mark({"answer": text}, answers).verdict


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("asked", VERDICTS_IN_THE_COURSE)
def test_the_courses_questions_give_the_same_fair_verdicts_in_each_language(asked, language):
    with speaking(language):
        question = in_the_course(*asked)
        right, never_right, never_wrong = (
            {text: verdict(question, text) for text in texts.split("|") if text}
            for texts in VERDICTS_IN_THE_COURSE[asked]
        )
    assert set(right.values()) == {RIGHT}, right
    assert RIGHT not in never_right.values(), never_right
    assert WRONG not in never_wrong.values(), never_wrong


RIGHT_ANSWERS = [(asking(key), text) for key, text in each(COUNTS)]
RIGHT_ANSWERS += [(asking(key, share=True), text) for key, text in each(SHARES)]
CHANGE_THE_MEANING = (
    "not no never less more fewer than then under above below least most almost nearly except twice"
    " double squared weeks dozen maximum isn't pas non jamais presque sauf semaines dizaine idée"
)
MADE_UP = st.from_regex(r"[a-zé]{0,4}(qk|zw)[a-z]{0,4}", fullmatch=True)


@given(st.sampled_from(RIGHT_ANSWERS), MADE_UP | st.sampled_from(CHANGE_THE_MEANING.split()))
def test_a_right_answer_with_an_unknown_word_anywhere_in_it_is_asked_for_again(right, word):
    question, text = right
    words = text.split()
    for place in range(len(words) + 1):
        assert verdict(question, " ".join([*words[:place], word, *words[place:]])) == UNCLEAR


def test_the_word_that_was_not_understood_is_named_as_it_was_typed():
    assert "“Idée”" in asking(0).mark({"answer": "aucune Idée"}).hint


@pytest.mark.parametrize(
    ("question", "right", "unclear"),
    [
        (asking(7, "?", unit="times"), "7x|7 times|sept fois|7 times as often", "7 months"),
        (asking(7, "How many more kinds?"), "7 more|7 more kinds|7 sortes de plus", "7 or more"),
        (asking(7, "Combien de sortes de plus?"), "7 more|7 sortes de plus", "plus de 7"),
        (asking(7, "How many days are in 1 week?"), "7 days|seven day", "7 weeks"),
        (asking(7, "How many cents?"), "7 cents|seven cents", "7 dollars"),
        (asking(7, "How many are not red?"), "there are 7", "not 7"),
        (asking(7, "?", unit="%"), "7%|seven percent|14/2", "7 months"),
        (asking(7, "?", unit="km/h"), "7|14/2", "7 miles"),
        (asking(7, "?", unit="cm²"), "7 cm²", "7 cm|7²"),
    ],
)
def test_an_answer_may_name_what_the_question_counts_and_nothing_else(question, right, unclear):
    assert {verdict(question, text) for text in right.split("|")} == {RIGHT}
    assert {verdict(question, text) for text in unclear.split("|")} == {UNCLEAR}


def test_within_loosens_a_decimal_but_never_a_fraction():
    question = in_the_course("13-double-trouble", "experimental")
    rolls = {"no snowflakes": "300", "one snowflake": "120", "two snowflakes": "12"}
    answers = {"class-pairs": Answer.of(rolls)}
    for text in ("12/432", "1/36", "0.029", "3%"):
        assert verdict(question, text, answers) == RIGHT
    for text in ("12/420", "12 out of 420", "12/420 = 2.8%"):
        found = question.mark({"answer": text}, answers)
        assert (found.verdict, "must be exact" in found.hint) == (WRONG, True)


@pytest.mark.parametrize(("key", "text"), each({1 / 36: "3%|0.03|3|0,03", 2 / 3: "0.7"}))
def test_one_figure_that_is_rounded_well_asks_for_another(key, text):
    found = asking(key, share=True).mark({"answer": text})
    assert (found.verdict, "one more digit" in found.hint) == (UNCLEAR, True)


def guessing(**settings):
    return NumberPrediction("q", "?", **settings)


@pytest.mark.parametrize(
    ("question", "text", "recorded", "shown"),
    [
        (guessing(share=True), "50/50", 0.5, "Read as 1/2"),
        (guessing(share=True), "one thirty-sixth", 1 / 36, "Read as 1/36"),
        (guessing(share=True), "75", 0.75, "Read as 75%"),
        (guessing(share=True), "75 %", 0.75, ""),
        (guessing(share=True), "2 in 12", 1 / 6, "Read as 2/12"),
        (guessing(share=True), "120", None, ""),
        (guessing(most=30), "twelve", 12, "Read as 12"),
        (guessing(most=30), "12", 12, ""),
        (guessing(most=30), "5 out of 30", 5, "Read as 5"),
        (guessing(most=30), "1 out of 6", None, ""),
        (guessing(most=30), "half", None, ""),
        (guessing(most=30), "une dizaine", None, ""),
        (guessing(most=30), "31", None, ""),
    ],
)
def test_a_guess_is_recorded_as_it_is_shown_or_not_at_all(question, text, recorded, shown):
    assert question.value({"answer": text}) == recorded
    assert question.reading({"answer": text}) == shown
    assert verdict(question, text) == (UNCLEAR if recorded is None else OPEN)


PIECES = [*"0123456789/,.-+=% ½٣", " out of ", "one", "hundred ", "million ", "half", "point "]
PIECES += [" x ", "th", " or ", "(", ")", " and ", "e"]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_nothing_that_can_be_typed_raises(text):
    for question in (asking(21), asking(0.5, share=True), asking(["yes"])):
        assert question.mark({"answer": text}).verdict in VERDICTS
        question.value({"answer": text})
        question.controls(SoFar({"answer": text}))
