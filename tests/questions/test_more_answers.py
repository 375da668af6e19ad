"""Answers that a model wrote once the reader was finished, as a child might type them."""

import pytest

from seasonkit.core.i18n import speaking
from seasonkit.lessons.lesson import all_lessons
from seasonkit.questions.marks import RIGHT, WRONG

# By lesson and question: answers that mean the key, and answers that do not.
ANSWERS = {
    ("03", "theoretical"): (
        "its 1/6|I think it's one out of six.|1 out of 6 sides|a 1 in 6 chance|16.67%|about 17 %"
        "|1/6 of the time|one-sixth|The probability is 1/6|5/30|0.1666...|1 of the 6 faces|1/6!!"
        "|the chance of getting winter is 1/6|1\\6|un sur six|1 chance sur 6|c'est 1/6|16,7 %"
        "|La probabilité est de 1/6|une fois sur six|environ 0,167|1 face sur 6|je pense que 1/6",
        "6|5/6|1 to 6|1 in 5|six to one|1.6|1,6|1-6|16 rolls|almost never|under 1/6|1/6 less"
        "|anything but 1/6|1/6 x 30|one or six|sixth|6 sur 1|jamais 1/6|1/6 au plus|1 contre 6"
        "|au moins 1/6|tout sauf 1/6|une ou six|un sixième de moins|1/6 et plus",
    ),
    ("13", "just-one"): (
        "ten thirty-sixths|five eighteenths|10 out of 36 outcomes|5/36 + 5/36 = 10/36|27.8%"
        "|10/36 = 5/18 = 0.28|10 over 36|10/36 (28%)|dix sur trente-six|cinq dix-huitièmes"
        "|0,278|10 chances sur 36|vingt-huit pour cent|dix trente-sixièmes",
        "10|36/10|10/36 - 1/36|6/36 + 6/36 = 10/36|10/36 or 11/36|12/36 = 28%|28/100|10 or 36"
        "|1/3|10 à 36|dix ou onze sur 36|28 fois|moins de 28 %|10/36 = 1/3",
    ),
    ("07", "second-fruit"): (
        "a half|half the time|1 in 2|50 percent|0.50|even chance|50-50|one out of two cards"
        "|une chance sur deux|un demi|cinquante pour cent|moitié-moitié|une demie|0,5",
        "over half|nearly half|half or less|50 cards|one and a half|2 halves|half a percent|0.5%"
        "|presque la moitié|la moitié de la moitié|deux demis|50 cartes"
        "|plus de la moitié|un ou deux",
    ),
    ("02", "more-fruit"): (
        "9 more|nine more kinds|12-3=9|12 take away 3 is 9|There are 9 more.|3+9=12 so 9|NINE"
        "|9 fruits|its nine|9 de plus|neuf sortes|Il y en a neuf de plus"
        "|12 moins 3 égale 9|9 sortes",
        "9 less|9 fewer|nein|3+9=12|12-3|9th|90|9 or 10|9ish 10|september 9|9 months|nineteen"
        "|9 de moins|dix-neuf|neuvième|9 mois|le 9 mai|9 et quelques|je sais pas|9 fois plus",
    ),
    ("05", "february-count"): (
        "20 local foods|twenty foods|13+7=20|13 plus 7 makes 20|20 kinds|Bear can buy 20 foods"
        "|20 in total|20 out of 67|vingt aliments|20 aliments locaux|13 et 7 font 20|en tout 20",
        "20%|20 cents|$20|20 kg|twenty thousand|2 0|13+8=20|no idea|February 20|20 dozen"
        "|une vingtaine|quatre-vingts|vingt-deux|20 $|20 jours|aucune idée|vingt mille|20 et demi",
    ),
    ("09", "games-needed"): (
        "about 7600 games|7,613|seven thousand six hundred|≈ 7600|~7600|7.6 thousand|7.6k"
        "|7 600 parties|sept mille six cents|environ 7613|à peu près 7600",
        "7.613|7600%|at least 7600|7600 turns|76 hundredths|7600/2|7600 million|sept cents"
        "|7600 jours|pas 7600|7600 au moins",
    ),
}


def verdicts(lesson, name, texts):
    (found,) = (one for id, one in all_lessons().items() if id.startswith(lesson))
    question = next(one for one in found.questions if one.id == name)
    return {text: question.mark({"answer": text}).verdict for text in texts.split("|")}


@pytest.mark.parametrize("asked", ANSWERS)
def test_no_verdict_is_unfair_and_most_right_answers_pass_at_once(asked):
    good, bad = (verdicts(*asked, texts) for texts in ANSWERS[asked])
    assert [text for text in good if good[text] == WRONG] == []
    assert [text for text in bad if bad[text] == RIGHT] == []
    assert list(good.values()).count(RIGHT) >= 0.7 * len(good)


@pytest.mark.parametrize("asked", ANSWERS)
def test_the_french_lesson_gives_the_same_verdicts(asked):
    texts = "|".join(ANSWERS[asked])
    english = verdicts(*asked, texts)
    with speaking("fr"):
        assert verdicts(*asked, texts) == english
