"""From a child's answer to the teacher's mark: by a file, in a notebook, and in a class."""

import os
from functools import partial
from pathlib import Path

import pytest
from devices import as_a_command
from driving import after, free_port, serious_problems, tap
from launching import open_tab, serving, showing
from marking_examples import GOOD, file, install
from playwright.sync_api import expect
from voices import ENGLISH, give_voices, heard, read_every_turn


@pytest.fixture(autouse=True)
def own_lesson(tmp_path, monkeypatch):
    for name, value in install(tmp_path / "own").items():
        monkeypatch.setenv(name, value)


def press(widget, name, **options):
    tap(widget, widget.get_by_role("button", name=name, **options).first)


def go_in(widget, digits):
    for box in widget.get_by_role("textbox").all():
        after(widget, partial(box.fill, digits))
    press(widget, "Go in")


def download(widget, name):
    with widget.page.expect_download() as given:
        press(widget, name, exact=True)
    return given.value.suggested_filename, Path(given.value.path()).read_bytes()


def upload(widget, name, files, folder):
    """From disk, since Playwright is very slow to pass megabytes to a page."""
    for filename, data in files:
        (folder / filename).write_bytes(data)
    with widget.page.expect_file_chooser() as chooser:
        widget.get_by_role("button", name=name).first.click()
    chooser.value.set_files([folder / filename for filename, _data in files])


def test_a_lesson_is_read_aloud_handed_in_and_marked_with_no_code(tmp_path, new_page):
    with serving(tmp_path, "play", env=os.environ) as server:
        child, teacher = new_page({"width": 390, "height": 664}), new_page()
        give_voices(child, ENGLISH)
        child.goto(server.url)
        lesson = open_tab(child, "Lessons")
        press(lesson, "Rolling along")
        read_every_turn(lesson)
        assert "How many of 100 games will we win?" in heard(child)
        lesson.get_by_role("button", name="Next").click(trial=True)  # the tick box is not over it
        lesson.get_by_role("textbox").press_sequentially("seventy")
        press(lesson, "Next")
        assert heard(child) == "Part 2 Which face helps us? Carrot Winter"
        press(lesson, "Winter")
        assert "Try again" in (hint := heard(child)) and "Which face" not in hint
        press(lesson, "Hand in")
        press(lesson, "Choose my animal")
        press(lesson, "Turtle")
        handed = download(lesson, "Hand in")
        assert serious_problems(child) == []

        teacher.goto(server.url)
        grid = open_tab(teacher, "Lessons")
        press(grid, "For teachers")
        go_in(grid, server.teachers_code)
        go_in(grid, "246810")
        too_big = "film.json", b" " * 9_000_000  # it must not cut the others short
        others = [file(str(number), **GOOD | {"why": "a" * 2000}) for number in range(3)]
        upload(grid, "Open students", [too_big, handed, *others], tmp_path)
        expect(grid.get_by_role("row", name="Turtle")).to_contain_text("seventy")
        expect(grid.get_by_role("alert")).to_contain_text("film.json")
        press(grid, "Turtle")
        grid.get_by_role("textbox", name="The whole lesson").press_sequentially("\nWell  done.")
        press(grid, "Level 3")
        teacher.reload()
        grid = showing(teacher)
        press(grid, "For teachers")
        go_in(grid, "246810")
        expect(grid.get_by_role("textbox", name="The whole lesson")).to_have_value("\nWell  done.")
        expect(grid.get_by_role("button", name="Level 3", pressed=True)).to_have_count(1)
        assert serious_problems(teacher) == []


def test_a_notebook_hands_in_and_a_cell_marks_it(show, tmp_path):
    page = show(
        "lab",
        "from seasonkit.lessons import *\nask_number('sum', 'What is 13 + 8?', answer=21)",
        "hand_in()",
        "grid = open_answers()\ngrid",
    )
    question, form, grid = (page.locator(".sk").nth(at) for at in range(3))
    question.get_by_role("textbox").press_sequentially("twenty-one")
    form.get_by_role("textbox").press_sequentially("dd 12")  # dd would delete the cell
    unsaved = {"cell_type": "markdown", "source": "I added $13 + 8$."}
    page.evaluate(
        "cell => void jupyterapp.shell.currentWidget.model.sharedModel.addCell(cell)", unsaved
    )
    name, data = download(form, "Hand in")
    assert name.endswith("-dd-12.json")
    upload(grid, "Open students", [(name, data)], tmp_path)
    press(grid, "For you to read Report")
    report = grid.frame_locator("iframe")
    expect(report.locator("section.own math")).to_have_text("13+8")
    report.get_by_role("checkbox").check()
    press(grid, "3 considerable")
    expect(report.get_by_role("checkbox")).to_be_checked()  # so it was not loaded again
    press(grid, "The grid")
    press(grid, "twenty-one")
    grid.get_by_role("textbox").press_sequentially("a dd b")
    press(grid, "Level 4")
    expect(grid.get_by_role("textbox")).to_have_value("a dd b")
    expect(page.locator(".jp-CodeCell")).to_have_count(3)


@pytest.mark.slow
def test_a_teacher_paces_a_class_marks_as_it_fills_and_projects(tmp_path, new_page):
    with as_a_command(tmp_path / "class", free_port()) as server:

        def student():
            page = new_page()
            page.goto(server.students)
            press(showing(page), "Join", exact=True)
            return showing(page)

        page = new_page()
        page.goto(server.teacher)
        teacher, fox = showing(page), student()
        with page.expect_popup() as opened:
            teacher.get_by_role("link", name="Open the projector").click()
        projector = showing(opened.value)
        press(teacher, "Lessons")
        press(teacher, "Rolling along")
        press(teacher, "Start, at my pace")
        teacher.get_by_label("Everyone is on").select_option("7. Part 7")
        expect(teacher.get_by_role("region", name="Your notes")).to_contain_text("note 7")
        expect(projector).to_contain_text("Why does helping help?")
        fox.get_by_role("textbox").press_sequentially("We <b>share</b>")
        press(teacher, "We <b>share</b>")

        # Late children, one of whom comes before Fox in the list, take no letter of her comment.
        teacher.get_by_role("textbox", name="Fox").click()
        page.keyboard.type("Say ")
        late = [student() for _ in range(3)]
        expect(teacher.get_by_role("heading", name="Bear")).to_be_visible()
        page.keyboard.type("why.")
        expect(teacher.get_by_role("textbox", name="Fox")).to_have_value("Say why.")
        expect(late[0]).to_contain_text("Why does helping help?")

        press(teacher, "Choose", exact=True)
        press(teacher, "Project 1 answer")
        expect(projector.get_by_role("listitem")).to_have_text("AWe <b>share</b>")
        press(teacher, "The grid")
        assert download(teacher, "Pages to hand back")[1].startswith(b"%PDF")
        assert serious_problems(projector.page) == serious_problems(page) == []
