"""`seasonkit lab` run again never loses an edit."""

import shutil
from pathlib import Path

import pytest

from seasonkit.cli import lab
from seasonkit.core import resources
from seasonkit.hosts.notebook.lesson_folder import RECORD, hand_out

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def kit(tmp_path):
    (tmp_path / "kit" / "pictures").mkdir(parents=True)
    (tmp_path / "kit" / "01.ipynb").write_bytes(b"first")
    (tmp_path / "kit" / "pictures" / "board.png").write_bytes(b"picture")
    return tmp_path / "kit"


@pytest.fixture
def room(tmp_path, kit):
    assert hand_out(kit, tmp_path / "Room 12") == []
    return tmp_path / "Room 12"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_every_file_is_copied_but_not_jupyters_checkpoints(kit, room):
    wanted = contents(kit)
    (kit / ".ipynb_checkpoints").mkdir()
    (kit / ".ipynb_checkpoints" / "01.ipynb").write_bytes(b"stale")
    assert hand_out(kit, room) == []
    assert contents(room) == wanted


def test_edits_and_peoples_own_files_are_left_alone_in_silence(kit, room):
    (room / "01.ipynb").write_bytes(b"my work")
    (room / "mine.ipynb").write_bytes(b"mine")
    before = contents(room)
    assert hand_out(kit, room) == []
    assert contents(room) == before


def test_a_deleted_lesson_comes_back(kit, room):
    (room / "01.ipynb").unlink()
    hand_out(kit, room)
    assert contents(room) == contents(kit)


def test_an_untouched_lesson_is_updated(kit, room):
    (kit / "01.ipynb").write_bytes(b"second")
    [note] = hand_out(kit, room)
    assert "Updated" in note and "01.ipynb" in note
    assert contents(room) == contents(kit)


def test_a_newer_lesson_goes_beside_an_edited_one_until_it_is_dealt_with(kit, room):
    (room / "01.ipynb").write_bytes(b"my work")
    (kit / "01.ipynb").write_bytes(b"second")
    for _ in range(2):
        [note] = hand_out(kit, room)
        assert "A newer lesson" in note and "01 (newer).ipynb" in note
        assert contents(room) == contents(kit) | {
            "01.ipynb": b"my work",
            "01 (newer).ipynb": b"second",
        }
    (room / "01 (newer).ipynb").unlink()
    assert hand_out(kit, room) == []
    assert contents(room) == contents(kit) | {"01.ipynb": b"my work"}


def test_edits_to_the_newer_lesson_are_kept_too(kit, room):
    (room / "01.ipynb").write_bytes(b"my work")
    (kit / "01.ipynb").write_bytes(b"second")
    hand_out(kit, room)
    (room / "01 (newer).ipynb").write_bytes(b"more work")
    (kit / "01.ipynb").write_bytes(b"third")
    hand_out(kit, room)
    assert contents(room) == contents(kit) | {
        "01.ipynb": b"my work",
        "01 (newer).ipynb": b"more work",
        "01 (newer 2).ipynb": b"third",
    }


@pytest.mark.parametrize("record", [b"", b"\xff", b"[]", b'{"files": 3}', b'{"version": 2}'])
def test_a_damaged_record_costs_no_work(kit, room, record):
    (room / "01.ipynb").write_bytes(b"my work")
    (room / RECORD).write_bytes(record)
    hand_out(kit, room)
    assert contents(room)["01.ipynb"] == b"my work"


def test_a_version_1_record_is_still_read(kit, room):
    shutil.copyfile(SAMPLES / "lessons-record-v1.json", room / RECORD)
    (kit / "01.ipynb").write_bytes(b"second")
    hand_out(kit, room)
    assert contents(room) == contents(kit)


def test_answers_go_beside_the_students_folder_and_never_in_it(tmp_path):
    notebooks = resources.folder("notebooks")
    root, start = lab.fill_folders(tmp_path / "Room 12", teacher=True)
    assert root == tmp_path / "Room 12-teacher"
    assert (root / start).is_file()
    for name, copy in contents(tmp_path / "Room 12").items():
        assert copy == (notebooks / "student" / name).read_bytes()
    lesson = "04-does-helping-help.ipynb"
    assert (root / "teacher" / lesson).read_bytes() == (notebooks / "teacher" / lesson).read_bytes()
    assert (tmp_path / "Room 12" / lesson).read_bytes() != (root / "teacher" / lesson).read_bytes()


def test_only_the_usual_folders_hide_from_git(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lab.fill_folders(lab.USUAL_FOLDER, teacher=True)
    lab.fill_folders(Path("chosen"), teacher=False)
    assert {path.parent.name: path.read_bytes() for path in tmp_path.glob("*/.gitignore")} == {
        "seasonkit-lessons": b"*\n",
        "seasonkit-lessons-teacher": b"*\n",
    }
