"""`seasonkit lessons`, on a teacher's own lesson."""

import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from seasonkit.cli import main
from seasonkit.lessons import copies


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
            "if x:\n  ...  # Write your code here.\nc",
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
