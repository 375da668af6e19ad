"""A number in a lesson's prose is worked out in lesson_figures.py, or these tests fail."""

import re

import pytest
from course_files import NAMES, prose
from lesson_figures import PHRASES, SAMPLES, TIMED

from seasonkit import harvest
from seasonkit.lessons.paper.unit_pages import unit_text

# Numbers that claim nothing about the games: code, numbering, timing, grades, codes and scales.
NO_CLAIM = re.compile(
    r"`[^`]*`|^\d+\. |\(\d\)|\*\*\d+ min\.\*\*|\*\*Grades .*?\*\*|grades? \d+( and \d)?|[Ll]evel \d"
    r"|\b[A-D]\d\.\d\b|MTH1W|MDM4U|0%, 25%, 50%, 75%, 100%|; \d+/\d+;",
    re.MULTILINE,
)


def problems(text, phrases):
    text = re.sub(r"`(\[.*\])`$", r"\1", text, flags=re.MULTILINE)  # a worksheet's labels count
    text = NO_CLAIM.sub("", text).replace("*", "").lower()
    found = [f"Not in the lesson: {phrase}" for phrase in phrases if phrase.lower() not in text]
    for phrase in sorted(phrases, key=len, reverse=True):
        text = re.sub(rf"(?<!\d){re.escape(phrase.lower())}", "…", text)
    return found + [f"Not checked: {rest}" for rest in re.findall(r".{0,30}\d.{0,30}", text)]


@pytest.mark.parametrize("name", NAMES[1:])
def test_every_number_in_the_prose_is_true_today(name):
    assert problems(prose(name), PHRASES[name[:2]]()) == []


@pytest.mark.parametrize("name", SAMPLES)
def test_every_number_in_the_sample_answers_is_true_today(name):
    assert problems(unit_text(name), SAMPLES[name]()) == []


@pytest.mark.parametrize(("lesson", "words", "seconds", "played"), TIMED)
def test_games_of_the_usual_length_fit_their_slot(lesson, words, seconds, played):
    (minutes,) = re.findall(rf"\*\*(\d+) min\.\*\* .*{re.escape(words)}", prose(lesson))
    turns = sum(harvest.simulate(way, rules, 2000, seed=0).turns.mean() for way, rules in played)
    assert turns * seconds <= 60 * int(minutes)


def test_a_stale_figure_and_an_unchecked_one_are_both_caught():
    assert problems("- **5 min.** We win 74%.", ["win 74%"]) == []
    assert "Not in the lesson: win 70%" in problems("We win 74%.", ["win 70%"])
    assert problems("We win 74%, or 9 times.", ["win 74%"]) == ["Not checked: we …, or 9 times."]
