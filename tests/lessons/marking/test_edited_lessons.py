"""An answer stays beside the question that she saw, however the lesson is edited later."""

import io
import json
from dataclasses import replace
from functools import partial
from pathlib import Path

import openpyxl
import pytest
from marking_examples import GOOD, LESSON, QUESTIONS, edited, file, handed_in, install, work
from pypdf import PdfReader
from screens import Page, fill, press

from seasonkit.core import i18n
from seasonkit.core.screens.html import join
from seasonkit.hosts.notebook.widget import ScreenWidget
from seasonkit.hosts.notebook.widgets.marking import open_answers
from seasonkit.lessons.lesson import all_lessons
from seasonkit.lessons.marking.hand_in import HandIn
from seasonkit.lessons.marking.pile import Paper, Pile
from seasonkit.lessons.marking.screens import reading
from seasonkit.lessons.marking.spreadsheet import spreadsheet
from seasonkit.lessons.marking.student_pages import student_pages
from seasonkit.lessons.marking.uploads import open_files
from seasonkit.lessons.player.with_hand_in import LessonToHandIn
from seasonkit.questions.answer import Answer
from seasonkit.questions.kinds.number import NumberKey
from seasonkit.questions.question import OTHER_DATA

SAMPLES = Path(__file__).parents[2] / "samples"
SEEN, NEW = QUESTIONS["chance"].prompt, "What is the chance of a crop?"
REWORDED = edited("chance", prompt=NEW, key=NumberKey(2 / 3))
RENAMED = edited("chance", id="odds")


def marked_pile(**typed):
    pile = Pile(open_files([file("Ana", **typed)]).papers)
    [student] = pile.papers
    pile.write(student, *pile.book("dice", LESSON).revised(student, "chance", level=3))
    return Pile(open_files([("saved", pile.to_file())]).papers)


def rows(book):
    shown = ("prompt", "answer", "verdict", "level")
    return [tuple(row[part] for part in shown) for row in book.records(book.submissions[0])]


def player(lesson, parts=None):
    widget = ScreenWidget(partial(LessonToHandIn, lesson=lesson))
    widget.session.screen.restore(json.loads(json.dumps(parts or {"step": 4})))
    widget.show()
    return widget


@pytest.mark.parametrize("lesson", [REWORDED, RENAMED])
def test_every_export_keeps_her_prompt_verdict_and_level(lesson):
    book = marked_pile(**GOOD).book("dice", lesson)
    assert rows(book)[-1] == (SEEN, "1 out of 6", "right", 3) and len(rows(book)) == 8
    assert book.score(book.submissions[0]) == (5, 5)
    sheet = openpyxl.load_workbook(io.BytesIO(spreadsheet(book)))["Answers"]
    last = f"(Another version) {SEEN}", "1 out of 6", "Right, as recorded", 2, 3
    assert list(sheet.values)[-1][2:7] == last
    page = PdfReader(io.BytesIO(student_pages(book, hand_back=False))).pages[0].extract_text()
    assert SEEN in page and "Level 3" in page and NEW not in page


def test_a_mended_key_marks_her_answer_again_and_her_level_stays():
    book = marked_pile(chance="1/5").book("dice", edited("chance", key=NumberKey(0.2)))
    assert (SEEN, "1/5", "right", 3) in rows(book) and not book.strays
    page = join(reading.student_page(book, book.submissions[0], None))
    assert "By the key at the time: Not yet right" in page


def test_a_level_for_an_answer_given_aloud_stays_with_its_question():
    assert rows(marked_pile(why="Um.").book("dice", REWORDED))[-1] == (SEEN, "", "blank", 3)


@pytest.mark.parametrize(("sample", "level"), [("marking-v1.json", None), ("marking-v2.json", 4)])
def test_a_saved_marking_of_each_version_outlasts_an_edit(sample, level):
    pile = Pile(open_files([("m", (SAMPLES / sample).read_bytes())]).papers)
    book = pile.book("dice", edited("why", prompt="Why not?"))
    [row] = [row for row in book.records(book.submissions[0]) if row.get("comment") == "Say why."]
    assert (row["prompt"], row["answer"]) == (QUESTIONS["why"].prompt, "No roll is wasted.")
    assert level is None or row["level"] == level


def test_the_player_asks_the_new_question_afresh_and_hands_in_both():
    before = player(LESSON)
    fill(before, answer="1/6")
    press(before, "Check")
    after = player(REWORDED, before.session.screen.dump())
    text = Page(after).text
    assert SEEN in text and "✓ 1/6" in " ".join(text.split()) and "Not yet" not in text
    fill(after, answer="1/2")
    press(after, "Hand in")
    fill(after, name="Ana")
    data = handed_in(after)
    assert b"0.166" not in data and b"0.666" not in data and b'"key": {"' not in data
    book = Pile(open_files([("a", data)]).papers).book("dice", REWORDED)
    assert {(NEW, "1/2", "wrong", None), (SEEN, "1/6", "right", None)} < set(rows(book))
    assert book.score(book.submissions[0]) == (0, 5)


def test_the_player_hands_in_an_answer_to_a_question_that_it_no_longer_has():
    before = player(LESSON)
    fill(before, answer="1/6")
    after = player(RENAMED, before.session.screen.dump())
    press(after, "Hand in")
    fill(after, name="Ana")
    book = Pile(open_files([("a", handed_in(after))]).papers).book("dice", RENAMED)
    assert rows(book)[-1] == (SEEN, "1/6", "right", None)


def test_the_grid_marks_a_stray_like_any_other(tmp_path, monkeypatch):
    monkeypatch.setenv(*install(tmp_path, REWORDED).popitem())
    grid = open_answers()
    grid.tap("open", [file("Ana", **GOOD)])
    press(grid, next(name for name in Page(grid).buttons if "Another version" in name))
    for name in ("Level 2", "Choose", "Project 1 answer"):
        press(grid, name)
    assert SEEN in Page(grid).text and "1 out of 6" in Page(grid).text
    assert grid.answers.query("level == 2").prompt.tolist() == [SEEN]


def test_a_french_file_shares_the_english_columns():
    name = "12-no-peeking"
    with i18n.speaking("fr"):
        asked = {question.id: question for question in all_lessons()[name].questions}
    right = Answer.of({"answer": asked["not-a-carrot"].key.answer[0]})
    made = HandIn.now("1", "Zoé", "", name, asked, {"not-a-carrot": right})
    book = Pile(open_files([("a", made.to_file())]).papers).book(name, all_lessons()[name])
    assert not book.strays and book.score(book.submissions[0])[0] == 1


@pytest.mark.parametrize(("key", "score"), [(NumberKey(0.5), (1, 5)), (None, (0, 4))])
def test_an_answer_from_her_own_data_scores_or_else_is_not_counted(key, score):
    """A file of version 1 has no verdict for it."""
    own = replace(QUESTIONS["chance"], id="chance" + OTHER_DATA, key=key)
    made = HandIn.now("1", "Ana", "", "dice", {own.id: own}, {own.id: Answer.of({"answer": "1/2"})})
    book = Pile([Paper(made, "a")]).book("dice", LESSON)
    assert book.score(book.submissions[0]) == score


def test_a_total_that_was_right_scores_after_she_rolls_again():
    answers = dict(work("Ana", rolls=GOOD["rolls"]).answers)
    answers["total"] = Answer().with_entry({"answer": "21"}, QUESTIONS["total"], answers).sent()
    answers["rolls"] = answers["rolls"].with_entry({"carrot": "2"})
    data = HandIn.now("1", "Ana", "", "dice", QUESTIONS, answers).to_file()
    book = Pile(open_files([("a", data)]).papers).book("dice", LESSON)
    assert book.score(book.submissions[0]) == (1, 5)
