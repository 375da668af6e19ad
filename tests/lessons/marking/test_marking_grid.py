"""Hand in and the teacher's grid, used through their buttons."""

import json
from functools import partial

import pytest
from marking_examples import GOOD, LESSON, file, whole_class
from screens import Page, downloaded, fill, notice, press

from seasonkit.core.i18n.animals import CLASS_ANIMALS
from seasonkit.hosts.notebook.widget import ScreenWidget
from seasonkit.hosts.notebook.widgets.marking import open_answers
from seasonkit.lessons.marking.uploads import open_files
from seasonkit.lessons.player.with_hand_in import LessonToHandIn


def grid_of(*files):
    grid = open_answers()
    grid.tap("open", list(files))
    return grid


def press_starting(grid, start):
    press(grid, next(name for name in Page(grid).buttons if name.startswith(start)))


def comment(grid, text, at=0):
    name = [has["name"] for tag, has in Page(grid).tags if tag == "textarea"][at]
    fill(grid, **{name: text})


def test_a_lesson_is_handed_in_under_an_animal_and_again_as_the_same_student():
    lesson, files = ScreenWidget(partial(LessonToHandIn, lesson=LESSON)), []
    lesson.send = lambda message, buffers: files.append((message["download"], buffers[0]))
    press(lesson, "Hand in")
    press(lesson, "Hand in")
    assert "First choose your animal" in notice(lesson)
    press(lesson, "Choose my animal")
    press(lesson, "Turtle")
    press(lesson, "Hand in")
    assert "nothing to hand in" in notice(lesson)
    press(lesson, "Back to the lesson")
    fill(lesson, **{next(iter(Page(lesson).fields)): "seventy"})
    press(lesson, "Hand in")
    press(lesson, "Hand in")
    assert "dice-Turtle.json" in Page(lesson).text

    tomorrow = ScreenWidget(partial(LessonToHandIn, lesson=LESSON))
    tomorrow.send = lesson.send
    tomorrow.session.screen.restore(json.loads(json.dumps(lesson.session.screen.dump())))
    press(tomorrow, "Hand in")
    press(tomorrow, "I am Turtle")
    press(tomorrow, "Hand in")
    first, second = open_files(files).papers
    assert first.work.student == second.work.student
    assert grid_of(*files).answers[["student", "value"]].values.tolist()[0] == ["Turtle", 70]


def test_the_dataframe_has_a_row_for_each_square_with_her_remarks():
    grid = grid_of(file("Ana", **GOOD), file("Bo", face="winter"))
    assert "2 files added." in Page(grid).text
    assert "can edit a file" in Page(grid).text
    press_starting(grid, "7 Why")
    comment(grid, "Say more.")
    press(grid, "Level 2")  # the last student's
    frame = grid.answers.set_index(["student", "question"])
    assert len(frame) == 16
    assert frame.loc["Ana", "why"].comment == "Say more."
    assert frame.level.dropna().to_dict() == {("Bo", "why"): 2}
    chance = frame.loc["Ana", "chance"]
    assert [*chance[["answer", "value", "verdict", "tries"]]] == ["1 out of 6", 1 / 6, "right", 2]
    assert frame.loc["Bo"].verdict.value_counts().to_dict() == {"blank": 7, "wrong": 1}
    press(grid, "Level 2")  # a second tap takes it back
    assert grid.answers.level.isna().all()


def test_a_written_answer_waits_to_be_read_until_it_has_a_remark():
    grid = grid_of(file("Ana", **GOOD))
    press_starting(grid, "✎For you to read")
    press(grid, "Level 3")
    press(grid, "The grid")
    assert not [name for name in Page(grid).buttons if "to read" in name]


def test_what_is_projected_has_no_name_verdict_or_key():
    grid = grid_of(*whole_class())
    press_starting(grid, "5 What is")
    for _ in range(7):
        press(grid, "Choose")
    assert "At most 6" in notice(grid)
    for what in ("Project 6 answers", "Project the chart"):
        press(grid, what)
        html = grid.view["html"]
        assert ("1 out of 6" in html) == ("answers" in what)
        assert not [a for a, name in CLASS_ANIMALS.items() if name in html or f"art-{a}" in html]
        assert not [word for word in ("✓", "✗", "Right", "Answer key") if word in html]
        press(grid, "Back to the names")


def test_names_and_answers_stay_text():
    grid = grid_of(file("<img src=x>", why="<script>1</script>"))
    for look in ("<img", "The grid", "7 Why", "Choose", "Project 1"):
        press_starting(grid, look)
        assert not {"img", "script"} & {tag for tag, _ in Page(grid).tags}
    assert "<script>1</script>" in Page(grid).text


def test_saved_marking_opens_on_another_computer_and_removal_can_be_undone():
    grid = grid_of(file("12", **GOOD))
    press(grid, "12")
    comment(grid, "Well done.")
    fill(grid, **{next(iter(Page(grid).fields)): "Ana "})
    press(grid, "Remove this file")
    assert grid.answers.empty
    press(grid, "Undo")
    elsewhere = grid_of(file("12", **GOOD), ("marking.json", downloaded(grid)))
    whole = elsewhere.answers.iloc[-1]
    assert [*whole[["student", "kind", "comment"]]] == ["Ana", "lesson", "Well done."]


def test_a_lesson_that_she_lacks_can_still_be_read():
    grid = grid_of(file("Ana", **GOOD), file("Bo", lesson="other", **GOOD))
    assert "more than one lesson" in Page(grid).text
    fill(grid, lesson="other")
    assert "does not have the lesson “other”" in Page(grid).text
    assert set(grid.answers.query("lesson == 'other'").verdict) == {"open", "right"}  # as recorded


def test_a_folder_is_read_each_time_and_her_remarks_carry_on(tmp_path):
    def hand_over(student):
        name, data = file(student, **GOOD)
        (tmp_path / "in" / student).mkdir(parents=True)
        (tmp_path / "in" / student / name).write_bytes(data)

    hand_over("Ana")
    (tmp_path / "in" / "notes.json").write_text("{}")
    grid = open_answers(tmp_path / "in")
    assert "notes.json: This is not a file of answers" in Page(grid).text
    press(grid, "Ana")
    comment(grid, "Good.")
    hand_over("Bo")
    again = open_answers(tmp_path / "in")
    again.session.screen.restore(json.loads(json.dumps(grid.session.screen.dump())))
    assert set(again.answers.student) == {"Ana", "Bo"}
    assert "Good." in set(again.answers.comment)
    with pytest.raises(ValueError, match="There is no file"):
        open_answers(tmp_path / "out")


@pytest.mark.parametrize(
    ("label", "name", "start"),
    [
        ("Spreadsheet", "dice-marks.xlsx", b"PK"),
        ("Pages for your records", "dice-records.pdf", b"%PDF"),
        ("Pages to hand back", "dice-to-hand-back.pdf", b"%PDF"),
    ],
)
def test_each_export_is_one_download(label, name, start):
    grid, files = grid_of(file("Ana", **GOOD)), []
    grid.send = lambda message, buffers: files.append((message["download"], buffers[0]))
    press(grid, label)
    assert [(named, data[: len(start)]) for named, data in files] == [(name, start)]
