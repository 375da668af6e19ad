"""Whose row a file joins, which of her files counts, and that none is discarded."""

import json
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import permutations

import pytest
from marking_examples import LESSON, file, handed_in, work
from screens import Page, downloaded, fill, notice, press

from seasonkit.hosts.notebook.widget import ScreenWidget
from seasonkit.hosts.notebook.widgets.marking import open_answers
from seasonkit.lessons.marking.pile import Paper, Pile
from seasonkit.lessons.marking.uploads import open_files
from seasonkit.lessons.player.with_hand_in import LessonToHandIn
from seasonkit.questions.entries import LONGEST_WORDS


@pytest.fixture
def device():
    """It has handed in a draft, as "7"."""
    lesson = ScreenWidget(partial(LessonToHandIn, lesson=LESSON))
    lesson.tap("lesson_step", 6)
    fill(lesson, answer="A draft.")
    press(lesson, "Hand in")
    fill(lesson, name="7")
    first = handed_in(lesson)
    press(lesson, "Back to the lesson")
    return lesson, first


def hand_in(lesson, text, *taps):
    fill(lesson, answer=text)
    for name in ("Hand in", *taps):
        press(lesson, name)
    return handed_in(lesson)


def grid_of(*files):
    grid = open_answers()
    grid.tap("open", [(f"{at}.json", data) for at, data in enumerate(files)])
    return grid


def whys(grid):
    return sorted(grid.answers.query("question == 'why'")[["student", "answer"]].values.tolist())


def test_adding_an_animal_keeps_one_row_and_the_earlier_file(device):
    lesson, first = device
    second = hand_in(lesson, "The final.", "I am 7", "Choose my animal", "Owl")
    for files in ((first, second), (second, first)):
        grid = grid_of(downloaded(grid_of(*files)))  # by way of Save
        assert whys(grid) == [["7", "The final."]]
        press(grid, "7")
        assert "Earlier file" in Page(grid).text and "A draft." in Page(grid).text


def test_the_next_child_is_asked_and_gets_a_row_of_her_own(device):
    lesson, first = device
    press(lesson, "Hand in")
    assert "name" not in Page(lesson).fields and "Hand in" not in Page(lesson).buttons
    press(lesson, "Back to the lesson")
    second = hand_in(lesson, "Mine.", "I am someone else", "Choose my animal", "Owl")
    assert whys(grid_of(first, second)) == [["7", "A draft."], ["Owl", "Mine."]]


def test_the_next_child_hands_in_the_first_ones_answers_only_if_they_worked_together(device):
    lesson, _first = device
    for name in ("Hand in", "I am someone else", "Choose my animal", "Owl", "Hand in"):
        press(lesson, name)
    assert "someone else’s" in notice(lesson)
    press(lesson, "Back to the lesson")
    lesson.tap("lesson_step", 0)
    fill(lesson, answer="Mine.")
    press(lesson, "Hand in")
    assert b"A draft." not in handed_in(lesson)
    lesson.session.screen.restore(lesson.session.screen.dump())
    press(lesson, "I am Owl")
    assert b"A draft." not in handed_in(lesson)
    press(lesson, "I am Owl")
    fill(lesson, together=True)
    assert whys(grid_of(handed_in(lesson))) == [["Owl", "A draft."]]


def test_a_draft_never_beats_the_final_when_the_clock_goes_back(device):
    lesson, first = device
    final = json.loads(hand_in(lesson, "The final.", "I am 7"))
    final = json.dumps(final | {"made": "2001-01-01T00:00+00:00"}).encode()
    for files in permutations((first, final)):
        assert whys(grid_of(*files)) == [["7", "The final."]]


def test_files_that_were_not_numbered_go_by_their_tries():
    draft, final = work("7", why="Um."), work("7", why=["Um.", "No waste."])
    pile = Pile([Paper(replace(final, made=draft.made - timedelta(days=9)), "final")])
    assert pile.add(Paper(draft, "draft")) == "older"


def test_two_rows_that_were_marked_differently_stay_two():
    papers = []
    for level, animal in ((2, ""), (3, "owl")):
        pile = Pile([Paper(work("7", animal, why="Um."), "f")])
        [student] = pile.papers
        pile.write(student, *pile.book("dice", LESSON).revised(student, "why", level=level))
        papers.append(pile.to_file())
    assert sorted(grid_of(*papers).answers.level.dropna()) == [2, 3]


def test_undo_brings_a_removed_file_back_after_a_reload():
    grid, reloaded = grid_of(file("7", why="Um.")[1]), open_answers()
    press(grid, "7")
    press(grid, "Remove this file")
    reloaded.session.screen.restore(json.loads(json.dumps(grid.session.screen.dump())))
    reloaded.tap("undo")
    assert whys(reloaded) == [["7", "Um."]]


def test_a_long_report_and_comment_arrive_whole_and_too_long_a_comment_is_refused():
    report = "word " * (LONGEST_WORDS // 5 - 1) + "last."
    name, data = file("7", why=report)
    assert open_files([(name, data)]).papers[0].work.answers["why"].entry["answer"] == report
    grid = grid_of(data)
    press(grid, "7")
    box = next(has["name"] for tag, has in Page(grid).tags if tag == "textarea")
    fill(grid, **{box: report})
    fill(grid, **{box: report + " More."})
    assert "too long to save: 20,006 characters" in Page(grid).text
    assert "last. More.</textarea>" in grid.view["html"]
    assert grid.answers.comment.iloc[-1] == report
    fill(grid, **{box: "Short."})
    assert "too long" not in Page(grid).text and grid.answers.comment.iloc[-1] == "Short."


def test_save_gives_no_file_that_is_too_large_to_open(monkeypatch):
    grid = grid_of(file("7", why="Um.")[1])
    monkeypatch.setattr("seasonkit.lessons.marking.screens.pile.LARGEST", len(downloaded(grid)) - 1)
    press(grid, "Save")
    assert "too much for one file" in Page(grid).text
