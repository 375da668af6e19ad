"""Two students at one notebook: the second gets none of the first one's work, and none is lost."""

import json
import shutil
import sqlite3
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from screens import Page, fill, press

from seasonkit.cli import main
from seasonkit.core import resources
from seasonkit.hosts.notebook import answers, fresh_start, places, renames, reopening, set_aside
from seasonkit.lessons import ask_words, hand_in, open_answers, stored_work

LESSON = resources.folder("notebooks") / "student" / "08-code-a-strategy.ipynb"


@pytest.fixture
def notebook(kernel, tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / LESSON.name))
    return Path(shutil.copy(LESSON, tmp_path))


def shown(widget):
    widget._receive(widget, {"browser": "b"}, [])
    return widget


def save(path, *added, code=None):
    """As Jupyter's server saves it, with her code in the last cell and any cells that she added."""
    content = nbformat.read(path, 4)
    content.metadata.language_info.version = "3.11"
    if code:
        content.cells[-1].update(source=code, execution_count=1)
    content.cells += [nbformat.v4.new_code_cell(source) for source in added]
    model = {"type": "notebook", "content": content}
    reopening.before_saving(model, path.name, SimpleNamespace(root_dir=path.parent))
    nbformat.write(content, path)


def work(notebook, name):
    """She answers, writes code and hands in. Returns her file."""
    question = shown(ask_words("why", "Why?"))
    fill(question, answer=f"Says {name}")
    press(question, "Done")
    save(notebook, code=f"solution = {name!r}")
    button, files = shown(hand_in()), []
    button.send = lambda _message, buffers: files.extend(buffers)
    if f"I am {name}" in Page(button).buttons:
        press(button, f"I am {name}")
    fill(button, name=name)
    press(button, "Hand in")
    return files[0].decode()


def dialog(notebook):
    return Page(SimpleNamespace(view=fresh_start.answer(notebook, "question")))


def bring_back(notebook):
    assert fresh_start.answer(notebook, *dialog(notebook).buttons["Bring it back"]) == {}


def her_words():
    return shown(ask_words("why", "Why?")).value


@pytest.mark.parametrize("restarts", [True, False])
def test_the_second_student_hands_in_only_her_own_work_under_her_own_id(notebook, kernel, restarts):
    first = work(notebook, "Zoë")
    assert fresh_start.answer(notebook, "start_fresh") == {}
    if restarts:
        kernel.restart()
    assert notebook.read_bytes() == LESSON.read_bytes()
    assert not her_words() and answers.gathered()[2] == {}
    second = work(notebook, "Ali")
    assert "Zo" not in second and json.loads(first)["id"] != json.loads(second)["id"]


def test_a_question_that_was_left_open_writes_nothing_into_the_next_students_work(notebook):
    left_open = shown(ask_words("why", "Why?"))
    fill(left_open, answer="Mine")
    typing = {"do": [*Page(left_open).live["answer"], {"answer": "Mine still"}], "live": True}
    hers = left_open.view["work"]
    assert main(["reset", str(notebook)]) == 0
    left_open._receive(left_open, typing, [])
    fresh = shown(ask_words("why", "Why?"))
    assert not fresh.value and fresh.view["work"] != hers


def test_two_students_take_turns_and_each_gets_back_her_answers_code_and_id(notebook, kernel):
    first = work(notebook, "Zoë")
    fresh_start.answer(notebook, "start_fresh")
    kernel.restart()
    work(notebook, "Ali")
    for waiting in ("Zoë", "Ali", "Zoë"):
        assert f"{waiting} · 1 answer · 1 cell run" in dialog(notebook).text
        assert "Says" not in dialog(notebook).text
        kernel.restart()
        bring_back(notebook)
        assert her_words() == f"Says {waiting}"
        assert nbformat.read(notebook, 4).cells[-1].source == f"solution = {waiting!r}"
    assert json.loads(work(notebook, "Zoë"))["id"] == json.loads(first)["id"]


@pytest.mark.parametrize("added", ["", "def mine(): return 'the solution'"])
@pytest.mark.parametrize("was_remembered", [True, False])
def test_reset_makes_fresh_whatever_was_added_and_whatever_its_name(
    notebook, capsys, added, was_remembered
):
    save(notebook, added, code="solution = 1")
    if not was_remembered:  # as when an earlier release, or another editor, saved it
        shutil.rmtree(notebook.parent / places.FOLDER)
        notebook = notebook.rename(notebook.with_stem("Zoë"))
    hers = notebook.read_bytes()
    assert main(["reset", str(notebook)]) == 0
    assert notebook.read_bytes() == LESSON.read_bytes() and "All fresh" in capsys.readouterr().out
    bring_back(notebook)
    assert notebook.read_bytes() == hers


def test_a_teachers_own_version_of_a_lesson_goes_back_to_her_version(notebook):
    own = nbformat.read(notebook, 4)
    own.cells.append(nbformat.v4.new_code_cell("starter = ..."))
    nbformat.write(own, notebook)
    for worked in (False, True):
        for code in ["starter = 1", "starter = 2"] * worked:
            save(notebook, "", code=code)
        assert main(["reset", str(notebook)]) == 0
        assert nbformat.read(notebook, 4) == own


def test_reset_does_not_call_fresh_a_notebook_that_keeps_its_code(tmp_path, capsys):
    cell = nbformat.v4.new_code_cell("mine = 1", execution_count=1)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / LESSON.name)
    assert main(["reset", str(tmp_path)]) == 0
    assert nbformat.read(tmp_path / LESSON.name, 4).cells[0].source == "mine = 1"
    assert "All fresh" not in capsys.readouterr().out


def test_a_lesson_that_was_only_opened_is_not_set_aside(notebook):
    save(notebook)
    fresh_start.answer(notebook, "start_fresh")
    assert (set_aside.of_lesson(notebook), notebook.read_bytes()) == ([], LESSON.read_bytes())


def test_a_checkpoint_goes_with_its_student(notebook):
    save(notebook, code="solution = 1")
    checkpoint = Path(".ipynb_checkpoints", f"{notebook.stem}-checkpoint.ipynb")
    places.write_whole(notebook.parent / checkpoint, notebook.read_bytes())
    old = set_aside.start_fresh(notebook, LESSON.read_bytes())
    assert [(place.parent / checkpoint).exists() for place in (notebook, old)] == [False, True]


def test_a_fresh_start_that_cannot_set_her_work_aside_changes_nothing(notebook, kernel):
    work(notebook, "Zoë")
    hers = notebook.read_bytes()
    (notebook.parent / places.SET_ASIDE).touch()
    assert "nothing is lost" in fresh_start.answer(notebook, "start_fresh")["html"]
    kernel.restart()
    assert (her_words(), notebook.read_bytes()) == ("Says Zoë", hers)


def test_the_work_of_a_deleted_notebook_can_be_brought_back_into_a_new_copy(notebook, kernel):
    work(notebook, "Zoë")
    kernel.restart()
    notebook.unlink()
    renames.release_names(notebook.parent)
    shutil.copy(LESSON, notebook)
    assert not her_words()
    kernel.restart()
    bring_back(notebook)
    assert her_words() == "Says Zoë"


def test_a_rename_never_writes_over_work_that_it_cannot_read(notebook):
    work(notebook, "Zoë")
    newer = places.store_path(notebook.with_stem("other"))
    database = sqlite3.connect(newer)
    database.executescript("CREATE TABLE theirs (x); PRAGMA user_version = 99")
    database.close()
    before = newer.read_bytes()
    with pytest.raises(sqlite3.Error):
        renames.copy_work(notebook, notebook.with_stem("other"), move=True)
    assert newer.read_bytes() == before and renames.has_work(notebook)


def test_a_rename_to_the_same_file_leaves_the_work_there(notebook):
    work(notebook, "Zoë")
    renames.copy_work(notebook, notebook, move=True)
    assert renames.has_work(notebook) and set_aside.of_lesson(notebook) == []


def test_the_dialog_speaks_the_notebooks_language(notebook):
    save(notebook, 'set_language("fr")')
    assert "Rien n’est supprimé." in dialog(notebook).text


def test_a_teacher_sees_what_has_piled_up_and_deletes_only_what_she_chooses(
    notebook, kernel, monkeypatch
):
    work(notebook, "Zoë")
    fresh_start.answer(notebook, "start_fresh")
    kernel.restart()
    handed_in = notebook.with_name("Ali.json")
    handed_in.write_text(work(notebook, "Ali"), "utf-8")
    marks = Path(shutil.copy(LESSON, notebook.with_stem("marks")))
    for name in (marks, notebook.with_stem("desk")):
        kernel.restart()
        monkeypatch.setenv("JPY_SESSION_NAME", str(name))
        shown(open_answers(handed_in))
        save(marks, code="open_answers()")
    listing = shown(stored_work(notebook.parent))
    assert all(words in Page(listing).text for words in ("3 pieces", "Zoë · 1", "Ali · 1"))

    for sweep, left in (("Delete students’ set-aside work", 2), ("Delete all students’ work", 1)):
        assert "Ali · 1" in Page(listing).text
        press(listing, sweep)
        press(listing, "Delete for good")
        assert f"{left} piece" in Page(listing).text
    assert "marks.ipynb" in Page(listing).text and notebook.read_bytes() == LESSON.read_bytes()
    files = (file for file in (notebook.parent / places.FOLDER).rglob("*") if file.is_file())
    assert [file for file in files if b"Says Zo" in file.read_bytes()] == []


def test_stored_work_looks_in_the_students_folder_too(kernel, tmp_path, monkeypatch):
    for folder in ("room-teacher/teacher", "room/fr"):
        (tmp_path / folder).mkdir(parents=True)
    save(Path(shutil.copy(LESSON, tmp_path / "room/fr")), code="solution = 1")
    monkeypatch.chdir(tmp_path / "room-teacher/teacher")
    assert f"room/fr/{LESSON.name}" in Page(stored_work()).text
    with pytest.raises(ValueError, match="no folder"):
        stored_work("nowhere")


def test_stored_work_does_not_open_in_a_students_lesson(notebook):
    with pytest.raises(ValueError, match="for the teacher"):
        stored_work()


@pytest.mark.parametrize("before", ["", "Before."])
def test_hand_in_has_the_words_that_the_browser_held_over_a_restart(notebook, kernel, before):
    question = shown(ask_words("why", "Why?"))
    if before:
        fill(question, answer=before)
    held = [[json.dumps(Page(question).live["answer"]), "answer", "Typed while stuck."]]
    kernel.restart()
    button, files = shown(hand_in()), []
    button.send = lambda _message, buffers: files.extend(buffers)
    fill(button, name="7")
    button._receive(button, {"do": ["hand_in"], "held": held}, [])
    assert b"Typed while stuck." in files[0]
