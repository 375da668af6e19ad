"""`seasonkit lessons`, on a teacher's own lesson."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from seasonkit.cli import main
from seasonkit.cli.lab import fill_folders
from seasonkit.hosts.paper.contents import lesson_sheets
from seasonkit.lessons.builder import copies
from seasonkit.lessons.lesson import all_lessons
from seasonkit.lessons.paper.handouts import own_lessons
from seasonkit.questions.kinds import KINDS


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mes leçons" / "teacher").mkdir(parents=True)
    return tmp_path / "mes leçons"


def save(folder, *cells):
    path = folder / "teacher" / "mine.ipynb"
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=list(cells), metadata=kernel), path)
    return path


def students(folder):
    return copies.read(folder / "student" / "mine.ipynb")


@pytest.mark.parametrize(
    ("teachers", "expected"),
    [
        ('answer = "é, 1/2"  # ANSWER', 'answer = ""'),
        ("x=[1, 2] # ANSWER", "x=..."),
        ("def f():\n    return 6  # ANSWER: 0", "def f():\n    return 0"),
        ('d = {\n    "a b": 7,  # ANSWER: 0\n}', 'd = {\n    "a b": 0,\n}'),
        (
            "if x:\n  # BEGIN ANSWER\n  a\n\n  b\n  # END ANSWER\nc",
            "if x:\n  # Write your code here.\n  ...\nc",
        ),
        ("board()\n# Not compared: fresh dice.", "board()"),
        ("# Check my answer\nx = 1", "# Check my answer\nx = 1"),
    ],
)
def test_answers_are_blanked_and_teachers_cells_left_out(folder, teachers, expected):
    save(folder, new_markdown_cell("Key", metadata={"tags": ["teacher"]}), new_code_cell(teachers))
    assert main(["lessons", str(folder)]) == 0
    assert [cell.source for cell in students(folder).cells] == [expected]


@pytest.mark.parametrize(
    "code",
    ["print(6)  # ANSWER", "# BEGIN ANSWER\nx = 6", "x = 6  # answer", "x = [  # ANSWER\n6]"],
)
def test_a_mark_that_would_let_an_answer_through_stops_the_command(folder, code, capsys):
    save(folder, new_code_cell(code))
    assert main(["lessons", str(folder)]) == 1
    assert "would show its answer" in capsys.readouterr().err
    assert not (folder / "student").exists()


def test_a_students_work_is_never_written_over(folder, capsys):
    save(folder, new_code_cell("x = 1"))
    main(["lessons", str(folder)])
    work = students(folder)
    work.cells[0].execution_count = 1
    nbformat.write(work, folder / "student" / "mine.ipynb")
    assert main(["lessons", str(folder)]) == 1
    assert "someone's work" in capsys.readouterr().err
    assert students(folder) == work


@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b"{}", b'{"nbformat": 4.0}', b"\xff\xfe", b'{"nbformat": 4, "cells": 3}'],
)
def test_a_damaged_notebook_is_named(folder, content, capsys):
    (folder / "teacher" / "mine.ipynb").write_bytes(content)
    assert main(["lessons", str(folder)]) == 1
    assert "mine.ipynb. It is not a notebook" in capsys.readouterr().err


def test_a_wrong_folder_or_name_says_so(folder, capsys):
    assert main(["lessons", str(folder)]) == 1
    save(folder, new_code_cell("1"))
    assert main(["lessons", str(folder), "--refresh", "99"]) == 1
    said = capsys.readouterr().err
    assert "no notebooks" in said and "begins with 99" in said


def test_refreshed_outputs_pass_nbval_until_a_result_changes(folder):
    def nbval():
        command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", path]
        return subprocess.run(command, cwd=folder, capture_output=True).returncode

    widget = "import ipywidgets\nipywidgets.Button()"
    path = save(
        folder,
        new_code_cell("print(6 * 7)"),
        new_code_cell(widget, metadata={"tags": [copies.NOT_COMPARED]}),
    )
    assert main(["lessons", str(folder), "--refresh"]) == 0
    saved = copies.read(path)
    assert (saved.cells[0].outputs[0].text, saved.cells[1].outputs) == ("42\n", [])
    assert students(folder).cells[0].outputs == []
    assert nbval() == 0
    saved.cells[0].source = "print(6 * 8)"
    nbformat.write(saved, path)
    assert nbval() == 1


@pytest.mark.parametrize(
    ("code", "why"),
    [("1 / 0", "ZeroDivisionError"), ("import ipywidgets\nipywidgets.Box()", "tag")],
)
def test_a_failed_refresh_leaves_the_notebook_alone(folder, code, why, capsys):
    path = save(folder, new_code_cell(code))
    before = path.read_bytes()
    assert main(["lessons", str(folder), "--refresh"]) == 1
    assert why in capsys.readouterr().err
    assert path.read_bytes() == before


def text(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


@pytest.mark.parametrize(
    "cell",
    [
        new_code_cell("x = 30  # Answer: 30"),
        new_code_cell("# answer = 30\nx = 0"),
        new_code_cell("x = 30  #ANSWER 30"),
        new_code_cell("# Solution: 30"),
        new_code_cell("# begin answer\nx = 30\n# end answer"),
        text("It is 30.", "Teacher"),
        text("It is 30.", "teachers"),
        text("It is 30.", "teacher-only"),
        text("It is 30.", "teacher plan"),
        text("It is 30.", "plan"),
        text("It is 30. # ANSWER"),
        text("# ANSWER\n30"),
        text("# Answer: 30"),
        text("> **Teacher.** It is 30."),
    ],
)
def test_a_near_miss_that_would_leak_an_answer_is_refused(folder, cell, capsys):
    save(folder, cell)
    assert main(["lessons", str(folder)]) == 1
    assert re.search("would show its answer|hides nothing", capsys.readouterr().err)
    assert not (folder / "student").exists()


@pytest.mark.parametrize(
    "cell",
    [
        text("# Answer the questions\n\n## Answers vary"),
        text("Hi", "hide-input"),
        new_code_cell("# Answer below."),
    ],
)
def test_ordinary_words_are_no_near_miss(folder, cell):
    save(folder, cell)
    assert main(["lessons", str(folder)]) == 0


ASK = "from seasonkit.lessons import *\n"
COUNTS = ASK + "ours = ask_counts('ours', 'Count.', ['a'], example=[1])"
CHART = "import matplotlib.pyplot as plt\nplt.bar(['a'], [mine['a']])\nshow_chart('Bars.')"


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        ([ASK + "check('one-ending', '1/7')"], "does not pass the key"),
        ([ASK + "ask_choice('q', '?', [1, 2], answer=3)"], "Spell it the same"),
        ([ASK + "right = 21", "ask_number('q', '?', answer=right)"], "right = 21"),
        ([ASK + "for n in 'ab':\n    ask_number(n, '?', answer=1)"], "one question"),
        ([COUNTS, "mine = ours.value", CHART], "student's own values"),
        ([COUNTS, "print('hello')"], "none of them"),
        ([COUNTS, "ask_words('ours', 'Why?')"], "Two questions"),
    ],
)
def test_refreshing_refuses_a_wrong_key_and_a_cell_that_cannot_be_a_step(
    folder, cells, why, capsys
):
    path = save(folder, *map(new_code_cell, cells))
    before = path.read_bytes()
    assert main(["lessons", str(folder), "--refresh"]) == 1
    assert why in capsys.readouterr().err
    assert path.read_bytes() == before and [p.name for p in folder.iterdir()] == ["teacher"]


def test_a_key_that_is_to_stay_as_code_must_not_be_the_answer_itself(folder, capsys):
    asking = new_code_cell("ask_number('q', '?', answer=21)", metadata={"tags": ["own-data"]})
    save(folder, new_code_cell(ASK), asking)
    assert main(["lessons", str(folder)]) == 1
    assert "this answer would show" in capsys.readouterr().err


def test_the_guides_steps_give_a_lesson_that_works_everywhere(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SEASONKIT_LESSONS", raising=False)
    assert main(["lessons", "--new", "Pile ou façe?"]) == 0
    assert main(["lessons", "--new", "Pile ou face"]) == 1
    root, _start = fill_folders(Path("seasonkit-lessons"), teacher=True)
    path = root / "my-lessons" / "teacher" / "pile-ou-face.ipynb"
    assert main(["lessons", "--mine", "--check"]) == 0

    path.write_text(path.read_text("utf-8").replace(r"answer=\"1/2\"", r"answer=\"3/7\""), "utf-8")
    assert main(["lessons", "--mine", "--check"]) == 1
    assert "3/7 (42.9%)" in capfd.readouterr().out
    assert main(["lessons", "--mine"]) == 0

    fill_folders(Path("seasonkit-lessons"), teacher=False)
    given = (tmp_path / "seasonkit-lessons" / "my-lessons" / path.name).read_text("utf-8")
    assert "sealed=True" in given and not re.search("3/7|0.428|How many sides|Discovery", given)
    lesson = all_lessons()["pile-ou-face"]
    assert lesson.title == "Pile ou façe?" and {q.kind for q in lesson.questions} == {
        "code",
        *(kind.kind for kind in KINDS),
    }
    assert lesson.question("chance").key.answer == pytest.approx(3 / 7)
    tried = copies.read(path.parents[1] / "student" / path.name)
    tried.cells[1].execution_count = 1
    nbformat.write(tried, path.parents[1] / "student" / path.name)
    fill_folders(Path("seasonkit-lessons"), teacher=False)
    assert "not handed out" in capfd.readouterr().out
    sheets = dict(lesson_sheets("a4", own_lessons()[0]))
    assert {"questions/pile-ou-face.pdf", "teacher-plans/pile-ou-face-plan.pdf"} <= sheets.keys()
