"""What a student's code did is handed in as data, and marked by the lesson's key as it is now."""

import io
import json
from pathlib import Path

import openpyxl
import pypdf
import pytest
from bs4 import BeautifulSoup
from own_exercises import MEAN, Student, teachers

from seasonkit.core.screens.html import join
from seasonkit.hosts.notebook.answers import gathered
from seasonkit.lessons.builder.steps import make_lesson
from seasonkit.lessons.lesson import read_lesson
from seasonkit.lessons.marking.hand_in import HandIn
from seasonkit.lessons.marking.markbook import verdict_in_words
from seasonkit.lessons.marking.pile import Pile
from seasonkit.lessons.marking.screens import reading
from seasonkit.lessons.marking.spreadsheet import spreadsheet
from seasonkit.lessons.marking.student_pages import student_pages
from seasonkit.lessons.marking.uploads import open_files

SAMPLES = Path(__file__).parents[2] / "samples"
RIGHT = "return sum(numbers) / len(numbers)"
BY_HEART = "return {9: 4, 4: 4, 1: 1.5}.get(numbers[0], 0)"


@pytest.fixture
def hand_in(kernel, tmp_path):
    def file(lines):
        Student(teachers(MEAN), tmp_path).writes(lines)
        return HandIn.now("1", "Ana", "", *gathered()).to_file()

    return file


def book_of(data, source=MEAN):
    delivery = open_files([("ana.json", data)])
    assert delivery.problems == ()
    return Pile(delivery.papers).book("means", make_lesson("means", teachers(source)))


def square_in(book):
    return book.squares(book.submissions[0])[-1]


def edited(data, change):
    saved = json.loads(data)
    attempt = saved["answers"]["mean"]["attempts"][-1]
    attempt["verdict"] = attempt["entry"]["verdict"] = "right"
    attempt["entry"] = {
        name: new
        for name, text in attempt["entry"].items()
        if (new := change(text) if name.startswith("case ") else text) is not None
    }
    return json.dumps(saved).encode()


@pytest.mark.parametrize(
    ("lines", "verdict", "glimpse", "exported"),
    [
        (RIGHT, "Right", "5 of 5 cases", RIGHT),
        (BY_HEART, "Not yet right", "3 of 5 cases", "gave 0. It should give 2777.5."),
        ("return numbers", "Not yet right", "0 of 5 cases", "a number, and not a list"),
        ("...", "No answer", "", ""),
        ("return 1 / ...", "Unfinished or unclear", "def mean", "1 / ..."),
        ("return 1 / 0", "Not yet right", "Crashed", "stopped with ZeroDivisionError"),
        ("while True: pass", "Not yet right", "Out of time", "still running after 0.5 s"),
        ("print(4)", "Not yet right", "Only prints", "printed 4, but returned nothing"),
        ("return numbers.pop()", "Not yet right", "Alters input", "to [9, 1]"),
    ],
)
def test_each_ending_has_its_sign_in_the_grid_and_the_exports(
    hand_in, lines, verdict, glimpse, exported
):
    book = book_of(hand_in(lines))
    square = square_in(book)
    assert verdict_in_words(square) == verdict
    assert square.question.glimpse(square.answer.entry).startswith(glimpse)
    assert book.score(square.submission) == (verdict == "Right", 1)
    sheet = openpyxl.load_workbook(io.BytesIO(spreadsheet(book)))["Answers"]
    assert exported in (sheet["D2"].value or "") and sheet["E2"].value == verdict


def test_running_a_blank_first_leaves_no_earlier_try(hand_in):
    hand_in("...")
    square = square_in(book_of(hand_in(RIGHT)))
    assert (square.answer.tried, square.earlier_tries()) == (1, [])


def test_the_file_has_her_results_and_no_key(hand_in):
    entry = json.loads(data := hand_in(BY_HEART))["answers"]["mean"]["attempts"][0]["entry"]
    results = [json.loads(text) for name, text in entry.items() if name.startswith("case ")]
    assert [one["result"] for one in results] == [4, 4, 1.5, 0, 0]
    assert b"2777.5" not in data and b"Now divide" not in data


def test_the_page_that_she_gets_back_has_no_hidden_result(hand_in):
    book = book_of(hand_in(BY_HEART))
    hers, teachers_own = (
        pypdf.PdfReader(io.BytesIO(student_pages(book, hand_back=back))).pages[0].extract_text()
        for back in (True, False)
    )
    assert "mean([1234, 4321]) gave 0" in hers and "2777.5" not in hers
    assert "2777.5" in teachers_own


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        (lambda text: text, "wrong"),
        (lambda text: None, "unclear"),
        (lambda text: None if text == '{"result":0}' else text, "unclear"),
        (lambda text: "[" * 5000, "unclear"),
        (lambda text: '{"trouble":"none"}', "unclear"),
    ],
)
def test_an_edited_verdict_counts_for_nothing(hand_in, change, verdict):
    assert square_in(book_of(edited(hand_in(BY_HEART), change))).verdict == verdict


def test_her_code_is_beside_results_that_may_have_been_edited(hand_in):
    forged = iter(['{"result":2777.5}', '{"result":{"fraction":[1,3]}}'])
    data = edited(hand_in(BY_HEART), lambda text: next(forged) if ":0}" in text else text)
    book = book_of(data)
    page = join(reading.question_page(book, book.questions[0], (), ""))
    assert BY_HEART in page and "Hidden: mean([1234, 4321]) gave 2777.5." in page
    assert "which can be edited" in page


SQUARES = """\
import pandas as pd


def squares(n):
    # BEGIN ANSWER
    return pd.DataFrame({"n": [n], "<b>": [n * n]})
    # END ANSWER


check("mean", squares, prompt="Square it.", cases=[(2,)], hidden=[(7,)])"""


def test_a_dataframe_is_a_table_in_the_grid_beside_the_keys(kernel, tmp_path):
    Student(teachers(SQUARES), tmp_path).writes('return pd.DataFrame({"n": [n], "<b>": [n + n]})')
    data = HandIn.now("1", "Ana", "", *gathered()).to_file()
    book = book_of(data, SQUARES)
    page = BeautifulSoup(
        join(reading.question_page(book, book.questions[0], (), "")), "html.parser"
    )
    failed, passed = ([one.get_text(" ") for one in li("table")] for li in page.select(".cases li"))
    assert (failed, passed) == (["n <b> 0 7 14", "n <b> 0 7 49"], ["n <b> 0 2 4"])
    assert "Hidden: squares(7). At ['<b>'][0], it has 14 in place of 49." in page.text
    square = square_in(book)
    assert "49" not in str(square.question.details(square.answer.entry, with_key=False))
    no_rows = '{"result":{"table":[],"labels":5,"numbered":true}}'
    assert square_in(book_of(edited(data, lambda text: no_rows), SQUARES)).verdict == "unclear"


REWORDED = MEAN.replace("Write mean", "Finish mean")
LARGEST = MEAN.replace(RIGHT, "return max(numbers)")


@pytest.mark.parametrize(
    ("lines", "now", "verdict"),
    [
        (RIGHT, MEAN.replace("([4],), ([1, 2],)", "([1, 2],), ([4],)"), "Right"),
        (RIGHT, MEAN.replace("hidden=[", "hidden=[([8, 9],), "), "Unfinished or unclear"),
        (BY_HEART, MEAN.replace("hidden=[", "hidden=[([8, 9],), "), "Not yet right"),
        (BY_HEART, MEAN.replace("hidden=[", "# ["), "Right"),
        (RIGHT, LARGEST, "Not yet right"),
        (RIGHT, REWORDED, "Right"),
        (BY_HEART, REWORDED, "Not yet right"),
        ("return 0", REWORDED, "Not yet right, as recorded"),
        (RIGHT, LARGEST.replace("Write mean", "Find the largest in "), "Answered"),
    ],
)
def test_a_lesson_that_has_changed_marks_only_what_it_can(hand_in, lines, now, verdict):
    assert verdict_in_words(square_in(book_of(hand_in(lines), now))) == verdict


def test_the_samples_open_whole():
    delivery = open_files([("a.json", (SAMPLES / "answers-v2-exercise.json").read_bytes())])
    book = Pile(delivery.papers).book("means", read_lesson(SAMPLES / "lesson-v2-exercise.json"))
    square = square_in(book)
    assert (square.verdict, square.answer.tried) == ("right", 3)
    assert [verdict for _code, verdict in square.earlier_tries()] == ["wrong", "wrong"]
    assert book.questions[0].dump() == make_lesson("means", teachers(MEAN)).questions[0].dump()
