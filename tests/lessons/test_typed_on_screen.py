"""What a child sees as she types a number or a table of counts."""

from dataclasses import replace

import pytest
from course_files import questions
from screens import Page, fill, press

from seasonkit.lessons import ask_counts, ask_number
from seasonkit.lessons.marking.markbook import Markbook, Submission
from seasonkit.questions.answer import Answer
from seasonkit.questions.marks import RIGHT, UNCLEAR, WRONG

pytestmark = pytest.mark.usefixtures("kernel")


def test_she_sees_what_was_read_before_she_sends_it():
    asked = ask_number("q", "What is the chance?", share=True, answer="1/36")
    fill(asked, answer="one thirty-sixth")
    assert "Read as 1/36" in Page(asked).text
    fill(asked, answer="1/36")
    assert "Read as" not in Page(asked).text


def test_a_number_past_the_most_is_asked_for_again_and_is_no_value():
    asked = ask_number("q", "How many did we pick?", most=48)
    fill(asked, answer="480")
    press(asked, "Done")
    assert "It must be from 0 to 48." in Page(asked).text and asked.value is None


def test_a_broken_line_draws_neither_a_blank_nor_an_impossible_count():
    asked = ask_counts("q", "Pieces?", range(1, 7), shape="line", most=6)
    fill(asked, **{"row 0": "0", "row 1": "2", "row 3": "3", "row 4": "33"})
    press(asked, "Done")
    html = asked.view["html"]
    assert asked.value == {"1": 0, "2": 2, "4": 3}
    assert "A broken-line graph: 1 0, 2 2, 4 3." in html and html.count("sk-join") == 1
    assert "It must be from 0 to 6." in Page(asked).text


def test_a_blank_in_a_tally_is_none_but_what_cannot_be_read_is_not_drawn():
    asked = ask_counts("q", "Count.", ["a", "b", "c"])
    fill(asked, **{"row 0": "4", "row 1": "lots"})
    assert "A bar graph: a 4, c 0." in asked.view["html"]


def test_the_plus_button_stops_at_the_most_and_minus_fills_a_blank_with_0():
    asked = ask_counts("q", "Pieces?", ["a", "b", "c"], shape="line", most=1)
    for button in ("One more: a", "One more: a", "One less: b"):
        press(asked, button)
    assert asked.value == {"a": 1, "b": 0}


def in_lesson(lesson, name):
    return next(one for one in questions(lesson) if one.id == name)


def test_the_teacher_sees_no_fall_to_0_where_rounds_were_left_blank():
    question = in_lesson("14", "winter-by-round")
    entries = {"1": "1", "2": "3"}, {"1": "3"}
    pupils = [
        Submission(f"s{at}", f"s{at}", "fox", {question.id: Answer.of(entry)})
        for at, entry in enumerate(entries)
    ]
    (spread,) = Markbook("14", "News", (question,), (*pupils,), {}).spreads(question)
    assert {bar.label: bar.size for bar in spread.columns} == {"1": 2, "2": 3}
    assert [bar.label for bar in question.own_bars(entries[1]).columns] == ["1"]


@pytest.mark.parametrize(
    ("lesson", "name", "entry"),
    [
        ("14", "winter-by-round", {"1": "33"}),
        ("01", "picked-alone", {"answer": "49"}),
        ("01", "picked-together", {"answer": "480"}),
    ],
)
def test_a_lesson_refuses_more_than_its_game_has(lesson, name, entry):
    assert in_lesson(lesson, name).mark(entry).verdict == UNCLEAR


@pytest.mark.parametrize(
    ("lesson", "name", "table", "counts", "hers", "planned"),
    [
        ("03", "experimental", "our-rolls", {"Winter": "4", "pea": "25"}, "4/29", "4/30"),
        ("15", "my-experiment", "my-games", {"the gardeners": "2", "Winter": "1"}, "2/3", "2/4"),
    ],
)
def test_her_share_is_out_of_her_own_total(lesson, name, table, counts, hers, planned):
    question, answers = in_lesson(lesson, name), {table: Answer.of(counts)}
    assert question.mark({"answer": hers}, answers).verdict == RIGHT
    assert question.mark({"answer": planned}, answers).verdict == WRONG


@pytest.mark.parametrize(
    ("name", "prompt"),
    [
        ("july-fruit", "How many kinds are in season in July? Careful: the lines go up by twos."),
        ("fruit-bars", "Build a bar for each month. Careful: the lines go up by twos."),
    ],
)
def test_answers_about_the_graph_of_rows_are_not_marked_by_the_graph_of_crops(name, prompt):
    question = in_lesson("02", name)
    assert replace(question, prompt=prompt).edition != question.edition
