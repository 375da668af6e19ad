"""A right answer is right however a child writes it, and nothing else is."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seasonkit.i18n import speaking
from seasonkit.questions.marks import RIGHT, UNCLEAR, VERDICTS, WRONG, mark
from seasonkit.questions.question import Question
from seasonkit.questions.values import value


def asking(answer, **settings):
    kind = "words" if isinstance(answer, list) else "number"
    return Question("q", kind, "?", settings=settings, key={"answer": answer})


def each(table):
    return [(key, text) for key, texts in table.items() for text in texts.split("|")]


COUNTS = {
    21: "21| 21 |21.|021|21.0|twenty-one|Twenty One|twentyone|There are 21|there are twenty one!"
    "|13+8=21|21 = 13 + 8|13 + 8 is = 21|21 foods|21foods|about 21|vingt et un|vingt-et-une|２１"
    '|"21"|21 out of 73|Il y en a 21|I count 21|that one has 21|21?|21!|13 and 8 = 21',
    36: "IQR = 36|48-12=36|IQR=48 − 12=36|iqr: 36|thirty six|Q3 - Q1 = 36",
    7: "07|seven|sept|x7|7x|7 times|7 more than May|sept fois",
    6000: "6,000|6 000|6\xa0000|6000|six thousand|six mille|6 thousand",
    1500: "1,500|fifteen hundred|one thousand five hundred|mille cinq cents",
    1.5: "1,500|1,5|1 1/2|1½|one and a half|un et demi|3/2|one point five",
    0: "0|zero|none|zéro|aucun",
    1: "one|1 out of 6|une|one face|just one",
    97: "quatre-vingt-dix-sept|ninety-seven",
    71: "soixante et onze",
    435: "four hundred and thirty-five|30 × 29 ÷ 2 = 435|30*29/2=435",
    10: "7478/761 = 10|ten times as often",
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
        assert mark(asking(key), {"answer": text}).verdict == RIGHT
        assert value(asking(key), {"answer": text}) == key


@pytest.mark.parametrize(("key", "text"), each(SHARES))
def test_a_share_is_right_however_it_is_written(key, text):
    assert mark(asking(key, share=True), {"answer": text}).verdict == RIGHT
    assert value(asking(key, share=True), {"answer": text}) == pytest.approx(key, abs=0.01)


@pytest.mark.parametrize(
    ("key", "text"),
    each(
        {
            21: "20|21%|2.1|-21|21/73|21.4|20.9|210|13+8=22|twenty",
            6: "6,000",
            2 / 3: "0.7|0.6|0.68|67",
        }
    ),
)
def test_a_near_miss_is_wrong(key, text):
    assert mark(asking(key), {"answer": text}).verdict == WRONG


@pytest.mark.parametrize(
    "text",
    [
        "not 21",
        "it isn't 21",
        "20 or 21",
        "more than 21",
        "<21",
        "13+8",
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
    assert mark(asking(21), {"answer": text}).verdict == UNCLEAR


@pytest.mark.parametrize(
    "text", ["Vegetable ", "VEGETABLES", "a vegetable.", '"vegetable"', "It's a veggie", "legumes"]
)
def test_a_word_is_right_however_it_is_typed_and_is_drawn_as_the_key_spells_it(text):
    question = asking(["vegetable", "veggie", "légume"])
    assert mark(question, {"answer": text}).verdict == RIGHT
    assert value(question, {"answer": text}) == "vegetable"


@pytest.mark.parametrize("text", ["not a vegetable", "fruit or vegetable", "vegetable soup"])
def test_no_keyword_is_hunted_for_in_a_sentence(text):
    assert mark(asking(["vegetable"]), {"answer": text}).verdict != RIGHT


PIECES = [*"0123456789/,.-+=% ½٣", " out of ", "one", "hundred ", "million ", "half", "point "]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_nothing_that_can_be_typed_raises(text):
    for question in (asking(21), asking(0.5, share=True), asking(["yes"])):
        assert mark(question, {"answer": text}).verdict in VERDICTS
        value(question, {"answer": text})
