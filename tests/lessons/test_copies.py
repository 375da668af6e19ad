"""A student's copy reads well before it is run, gives nothing away, and finds its keys."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from screens import Page, fill, press

import seasonkit as sk
from seasonkit.cli import main
from seasonkit.cli.lab import fill_folders
from seasonkit.core import i18n
from seasonkit.hosts.notebook import originals, reopening
from seasonkit.lessons import ask_words
from seasonkit.lessons.builder import copies
from seasonkit.lessons.lesson import read_lesson
from seasonkit.lessons.paper.handouts import read_handout
from seasonkit.questions import text_form

SAMPLES = Path(__file__).parents[1] / "samples"
LESSON = """
# Get ready.
import seasonkit as sk
from seasonkit.lessons import *
---
board = sk.play_harvest(gardens=2)
board
--- nbval-ignore-output
guess = ask_prediction("guess", "Which way wins?", ["alone", "together"])
---
ask_choice("why", "Why?", ["Helping won", "Luck"], answer="Luck", hint="Look again", beside=guess)
---
ask_choice("next", "What next?", ["Play", "Rest"])
---
ask_choice("menu", "Choose a food.", sk.load_produce().name[:3])
---
print("two", "gardens")
--- preview
print(20 + 22)
---
mine = ask_number("mine", "How many gardens?", example=3)
---
gardens = mine.value
---
sk.play_harvest(gardens=gardens)
--- nbval-ignore-output
ask_words("echo", f"Why {gardens}?")
---
board
--- nbval-ignore-output
"""


@pytest.fixture(scope="module")
def teachers(tmp_path_factory):
    cells, lines = [], []
    for line in LESSON.strip().split("\n"):
        if line.startswith("---"):
            cells.append(new_code_cell("\n".join(lines), metadata={"tags": line.split()[1:]}))
            lines = []
        else:
            lines.append(line)
    return copies.refreshed(new_notebook(cells=cells), tmp_path_factory.mktemp("teacher"))


def exported(notebook):
    page = BeautifulSoup(
        HTMLExporter(template_name="basic").from_notebook_node(notebook)[0], "html.parser"
    )
    return " ".join(page.get_text(" ").split()), page


def test_an_export_has_each_question_and_board_and_nothing_that_spoils_one(teachers):
    text, page = exported(copies.student_copy(teachers, "mine"))
    assert "Which way wins? alone together Why? What next? Play Rest Choose a food. In" in text
    assert "two gardens" in text and "This question is about your own results." in text
    assert [
        part for part in ("Helping won", "Look again", "42", "Why 3", "ask_") if part in text
    ] == []
    first, designed, again = (picture["alt"] for picture in page.find_all("img"))
    assert "2 gardens" in first and (designed, again) == ("The harvest game", first)
    assert not page.find("button")


def test_a_teachers_export_gives_a_key_and_its_hint_once(teachers):
    text, page = exported(teachers)
    assert text.count("Answer key: Luck") == text.count("Look again") == 1
    assert "3 gardens" in page.find_all("img")[1]["alt"]


def test_a_result_of_her_own_answers_cannot_be_a_preview(teachers):
    notebook = nbformat.from_dict(json.loads(json.dumps(teachers)))
    notebook.cells[9].metadata.tags = ["preview"]
    with pytest.raises(copies.LessonError, match="result of your own answers"):
        copies.student_copy(notebook, "mine")


def test_saving_leaves_no_button_and_keeps_the_stills_fit_for_nbval(teachers, kernel, tmp_path):
    notebook = copies.student_copy(teachers, "mine")
    for cell in notebook.cells:
        cell.execution_count = None  # as JupyterLab sends it
    for cell, widget in zip(
        notebook.cells[1:3], (sk.play_cards(), ask_words("q", "Well?")), strict=True
    ):
        data, metadata = widget._repr_mimebundle_()
        cell.outputs = [new_output("display_data", data, metadata=metadata)]
    model = {"type": "notebook", "content": notebook}
    reopening.before_saving(model, "lesson.ipynb", SimpleNamespace(root_dir=tmp_path))
    text, page = exported(notebook)
    assert "Well? Not answered yet." in text and page.find("img")["alt"] == "Season card game"
    assert not page.find("button") and "Carry on" not in text
    assert all(cell.execution_count == 0 for cell in notebook.cells if cell.outputs)


def test_a_stills_words_stay_text():
    page = BeautifulSoup(text_form.still("From $1 to <b>$3</b>?"), "html.parser")
    assert page.select_one(".mathjax_ignore").text == "From $1 to <b>$3</b>?"


def run(kernel, path):
    names = {}
    for cell in copies.read(path).cells[1:]:
        kernel.cell["content"]["code"] = cell.source
        exec(cell.source, names)
    return names


def reply(question, typed):
    fill(question, answer=typed)
    press(question, "Check" if question.question.key else "Done")
    return Page(question).text


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("name", ["lesson.ipynb", "renamed behind its back.ipynb"])
def test_every_version_of_a_students_copy_marks(kernel, tmp_path, version, name):
    asked = run(kernel, shutil.copy(SAMPLES / f"copy-v{version}.ipynb", tmp_path / name))
    assert "One coin?" in reply(asked["both"], "1/2")
    assert "Yes!" in reply(asked["both"], "25") and "Yes!" in reply(asked["side"], "Tails")


def test_a_kernel_that_is_told_no_notebook_finds_it_among_copies(tmp_path, monkeypatch):
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    for name in ("mine.ipynb", "mine (1).ipynb"):
        notebook = copies.read(Path(shutil.copy(SAMPLES / "copy-v2.ipynb", tmp_path / name)))
    (tmp_path / "damaged.ipynb").write_text('{"cells": [3, {}]}')
    notebook.cells.append(new_code_cell("both.question.key.answer"))
    NotebookClient(notebook).execute(cwd=str(tmp_path))
    assert notebook.cells[-1].outputs[0].data["text/plain"] == "0.25"


@pytest.mark.parametrize("rivals", [0, 2])
def test_with_no_sure_key_it_says_so_and_asks_the_same_question(kernel, tmp_path, capsys, rivals):
    keyed = run(kernel, SAMPLES / "copy-v1.ipynb")
    for number in range(rivals):
        notebook = copies.read(SAMPLES / "copy-v2.ipynb")
        notebook.metadata.seasonkit["keys"]["both"] += "=" * number
        nbformat.write(notebook, tmp_path / f"{number}.ipynb")
    kernel.restart()
    asked = run(kernel, SAMPLES / "copy-v2.ipynb")
    assert "did not find its key" in capsys.readouterr().err
    assert "Saved." in reply(asked["both"], "25") and asked["both"].value == 0.25
    assert all(asked[q].question.edition == keyed[q].question.edition for q in ("both", "side"))


def test_a_newer_copy_asks_for_an_update(kernel, tmp_path):
    notebook = copies.read(SAMPLES / "copy-v2.ipynb")
    notebook.metadata.seasonkit.version = 3
    nbformat.write(notebook, tmp_path / "lesson.ipynb")
    with pytest.raises(ValueError, match="Update Seasonkit"):
        run(kernel, tmp_path / "lesson.ipynb")


@pytest.fixture
def hers(tmp_path, monkeypatch):
    """A lesson as 0833b88 refreshed it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SEASONKIT_LESSONS", raising=False)
    folder = tmp_path / "seasonkit-lessons-teacher" / "my-lessons" / "teacher"
    folder.mkdir(parents=True)
    return Path(shutil.copy(SAMPLES / "teachers-lesson-0833b88.ipynb", folder / "two coins.ipynb"))


def test_an_old_lesson_of_hers_passes_its_check_and_refreshes_without_being_written(hers):
    assert main(["lessons", "--mine", "--check"]) == 0
    hers.write_text(hers.read_text("utf-8").replace("a coin fair", "it fair"), "utf-8")
    before = hers.read_bytes(), hers.stat().st_mtime_ns
    assert main(["lessons", "--mine"]) == 0
    assert (hers.read_bytes(), hers.stat().st_mtime_ns) == before
    lesson = read_lesson(hers.parents[1] / "steps" / "two coins.json")
    assert lesson.question("fair").prompt.endswith("is it fair?")
    assert dict(read_handout(hers).plan)["Exit question"] == "Is it fair?"
    students = hers.parents[1] / "student" / hers.name
    assert originals.fresh_copy(students)[0] == students.read_bytes()


@pytest.mark.parametrize(
    "start",
    ["<details><summary><b>Plan</b></summary>", "<details open>\r\n<summary>Plan</summary>"],
)
def test_a_folded_plan_is_printed_as_a_plain_one(hers, start):
    plain, notebook = read_handout(hers), copies.read(hers)
    notebook.cells[1].source = notebook.cells[1].source.replace("## Plan", start) + "\n</details>\n"
    nbformat.write(notebook, hers)
    assert read_handout(hers) == plain


def links(page):
    _text, html = exported(copies.read(page))
    found = {a.text: a["href"].replace("%20", " ") for a in html.select("li a")}
    assert all((page.parent / link).is_file() for link in found.values())
    return found


@pytest.mark.parametrize("language", ["en", pytest.param("fr", marks=pytest.mark.slow)])
def test_her_lessons_are_on_the_start_pages_even_one_that_was_played_in(hers, language, capsys):
    with i18n.speaking(language):
        root, start = fill_folders(Path("seasonkit-lessons"), teacher=False)
        page, played = root / start, copies.read(root / start)
        played.cells.append(new_markdown_cell("My note"))
        played.metadata.language_info.version = "3.11"
        nbformat.write(played, page)
        hers.write_text(hers.read_text("utf-8").replace("# Two coins", "# Two [coins]"), "utf-8")
        assert main(["lessons", str(hers.parents[1])]) == 0
        for _again in range(2):
            root, start = fill_folders(Path("seasonkit-lessons"), teacher=True)
    assert list(links(page)) == ["Two [coins]"] and "My note" in page.read_text("utf-8")
    marking, lesson = links(root / start).values()
    assert "open_answers()" in (root / start).parent.joinpath(marking).read_text("utf-8")
    assert lesson.endswith("teacher/two coins.ipynb")
    assert "newer" not in capsys.readouterr().out
    assert main(["reset", str(page)]) == 0
    assert list(links(page)) == ["Two [coins]"] and "My note" not in page.read_text("utf-8")


def test_she_is_told_when_her_lessons_are_out_of_jupyters_reach(hers, monkeypatch, capsys):
    fill_folders(Path("seasonkit-lessons"), teacher=True)
    assert "cannot open" not in capsys.readouterr().out
    elsewhere = hers.parents[1].rename("elsewhere").resolve()
    monkeypatch.setenv("SEASONKIT_LESSONS", str(elsewhere))
    fill_folders(Path("seasonkit-lessons"), teacher=True)
    assert f"your own lessons from here, as they are in {elsewhere}" in capsys.readouterr().out
