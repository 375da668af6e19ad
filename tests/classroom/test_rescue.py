"""A class outlasts damage and sync services, and a deletion outlasts everything."""

import json
import re
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from seasonkit.classroom.plans import Plan
from seasonkit.hosts.class_folder import ClassFolder, read_school
from seasonkit.hosts.disk.database import peek
from seasonkit.hosts.store import Store
from seasonkit.lessons.lesson import all_lessons
from seasonkit.lessons.marking.markbook import Remark
from seasonkit.questions.answer import Attempt

SAMPLE = Path(__file__).parents[1] / "samples" / "class-v1.sql"
NAMES = ["Zebulon", *(f"Child {n}" for n in range(5))]
RENAMED = ["{} (1)", "{} (Room 12's conflicted copy 2026-10-05)", "{}-LAPTOP-7Q", "Copy of {}"]


@pytest.fixture
def file(tmp_path):
    """A class of six at their tables, each with an answer and a remark."""
    with closing(ClassFolder(tmp_path / "class")) as folder:
        room, lesson = folder.school.current, next(iter(all_lessons().values()))
        room.lessons.assign(lesson)
        for name in NAMES:
            student = room.roster.add()
            room.roster.change(student, real_name=name, known=True)
            room.put_at(student, f"device {student.id}")
            room.online.add(student.device)
            answer = Attempt("1", {"answer": name}, lesson.questions[0], sent=True)
            room.lessons.add(student.id, lesson.id, lesson.questions[0].id, [answer])
            room.lessons.write(student.id, lesson.id, "q", Remark(comment=f"Well done, {name}"))
        room.start(Plan("tables"))
        folder.store_changes()
    return folder.path / f"class-{room.id}.sqlite"


def names(room):
    return sorted(student.real_name for student in room.roster.students.values())


def started(path):
    """Each class's real names, and what the teacher is told."""
    with closing(ClassFolder(path)) as folder:
        return [names(room) for room in folder.school.rooms.values()], " ".join(folder.problems())


def files(path):
    return {f.relative_to(path): f.read_bytes() for f in path.rglob("*") if f.is_file()}


def holding(path, text):
    return [name for name, data in files(path).items() if text.encode() in data]


def without_backups(file):
    shutil.rmtree(file.parent / "backups")


def change(file, statement, *values):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(statement, values)


def test_a_zeroed_index_loses_nobody(file):
    without_backups(file)
    before, data = peek(file, "class"), file.read_bytes()
    file.write_bytes(data[:8192] + bytes(512) + data[8704:])
    classes, told = started(file.parent)
    assert classes == [sorted(NAMES)] and "Class 1: " in told and "All of the work" in told
    assert peek(file, "class") == before


def test_an_empty_file_with_no_backup_is_named_and_her_own_copy_can_take_its_place(file):
    without_backups(file)
    own_copy = file.read_bytes()
    file.write_bytes(b"")
    for _start in range(2):
        assert f"{file} was empty or unreadable" in started(file.parent)[1]
    file.write_bytes(own_copy)
    assert started(file.parent) == ([sorted(NAMES)], "")


def test_a_damaged_teachers_file_keeps_her_key(file):
    key = peek(own := file.with_name("teacher.sqlite"), "class")["key"]
    for harm in (
        lambda: own.write_bytes(b"?" * 9000),
        lambda: own.rename(own.with_stem("teacher 2")),
    ):
        harm()
        assert "teacher.sqlite" in started(file.parent)[1] and peek(own, "class")["key"] == key


@pytest.mark.parametrize("emptied", [False, True])
@pytest.mark.parametrize("renamed", RENAMED)
def test_a_renamed_file_gets_its_name_back(file, renamed, emptied):
    without_backups(file)
    copy = file.rename(file.with_stem(renamed.format(file.stem)))
    if emptied:
        file.touch()
    classes, told = started(file.parent)
    assert classes == [sorted(NAMES)] and copy.name in told
    assert file.exists() and not copy.exists()


@pytest.mark.parametrize("renamed", RENAMED)
def test_a_copy_beside_the_file_opens_as_a_class_of_its_own(file, renamed):
    copy = Path(shutil.copy(file, file.with_stem(renamed.format(file.stem))))
    change(copy, "UPDATE work SET data = replace(data, 'Zebulon', 'Quimby')")
    for _start in range(2):
        classes, told = started(file.parent)
        assert classes == [sorted(NAMES), sorted(["Quimby", *NAMES[1:]])]
        assert "Class 1 (copy): " in told and copy.name in told
    with closing(ClassFolder(file.parent)) as folder:
        first, second = folder.school.rooms.values()
        card = first.roster.members[0].card
        assert first.notices.code != second.notices.code and folder.school.find(card)[0] is first
        folder.school.delete(first)
        folder.store_changes()
        assert folder.school.find(card)[0] is second
    assert started(file.parent)[0] == classes[1:]


@pytest.mark.parametrize("bad", ["{", "[7]"])
def test_any_bad_row_comes_back_from_a_backup(file, tmp_path, bad):
    good = peek(file, "class")
    one_of_each = {re.sub("[0-9a-f]{16}", "", part): part for part in good if part != "whole"}
    for number, part in enumerate(one_of_each.values()):
        copy = shutil.copytree(file.parent, tmp_path / str(number)) / file.name
        change(copy, "UPDATE work SET data = ? WHERE part = ?", bad, part)
        assert "could not be read" in started(copy.parent)[1], part
        assert peek(copy, "class") == good


@pytest.mark.parametrize("harm", ["UPDATE work SET data = '{'", "DELETE FROM work"])
def test_with_no_backup_a_bad_row_of_version_1_costs_only_itself(tmp_path, harm):
    def opened(name, part=None):
        (path := tmp_path / name).mkdir()
        with closing(sqlite3.connect(file := path / "class-0123456789ab.sqlite")) as database:
            database.executescript(SAMPLE.read_text("utf-8"))
        change(file, f"{harm} WHERE part = ?", part)
        started(path)
        return read_school(path).current.parts.stored

    good = opened("good")
    for number, part in enumerate(good):
        after = opened(str(number), part)
        lost = {name for name in good if after.get(name) != good[name]}
        assert [name for name in lost if not f"{name}/".startswith(f"{part}/")] == []
        assert {n for n in after if n.startswith("student/")} >= {
            f"student/{student}"
            for name, data in after.items()
            if "/table/" in name
            for seat in json.loads(data)["seats"]
            for student in seat
        }


@pytest.mark.parametrize("kind", ["student", "assigned"])
def test_answers_outlast_the_row_of_their_student_or_lesson(file, kind):
    without_backups(file)
    change(file, "DELETE FROM work WHERE part LIKE ?", f"{kind}/%")
    assert "could not be read" in started(file.parent)[1]
    [book] = read_school(file.parent).current.lessons.books()
    assert [len(one.answers) for one in book.submissions] == [1] * len(NAMES)


# Deleting


def scatter_copies(file):
    """Wherever her name could linger."""
    data = file.read_bytes()
    file.with_stem(f"{file.stem} (1)").write_bytes(data)
    file.with_stem(f"{file.stem} (damaged 1)").write_bytes(b"\7" * 9 + b"Zebulon")
    file.with_name(f"{file.stem} (2).sqlite-wal").write_bytes(data)
    (file.parent / "backups" / file.stem / "damaged 1.sqlite").write_bytes(data)


def delete(folder, what):
    room = folder.school.current
    if what == "class":
        folder.school.delete(room)
    else:
        room.delete(next(s for s in room.roster.members if s.real_name == "Zebulon"))
    folder.store_changes()


def at_every_step(path, work):
    """Each state of the folder that a kill could leave, between any two calls into C."""
    states = [files(path)]
    steps = {"execute", "backup", "unlink", "rmdir", "replace", "open", "close"}

    def look(_frame, event, function):
        if event == "c_return" and function.__name__ in steps and files(path) != states[-1]:
            states.append(files(path))

    sys.setprofile(look)
    try:
        work()
    finally:
        sys.setprofile(None)
    return states[1:]


def left_as(state, path):
    for name, data in state.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data)
    return path


@pytest.mark.parametrize(
    ("what", "then_lost"), [("student", False), ("student", True), ("class", False)]
)
def test_a_deletion_is_finished_after_a_kill_at_any_step(file, tmp_path, what, then_lost):
    with closing(ClassFolder(file.parent)) as folder:
        scatter_copies(file)
        states = at_every_step(file.parent, lambda: delete(folder, what))
    assert len(states) > 8
    for number, state in enumerate(states[:: 3 if then_lost else 1]):
        path = left_as(state, tmp_path / str(number))
        if then_lost and (path / file.name).exists():
            (path / file.name).write_bytes(b"")
        classes, _told = started(path)
        assert holding(path, "Zebulon") == [], number
        if what == "class":
            assert holding(path, "Child") == []
        elif not then_lost:
            assert classes[0] == NAMES[1:]


def test_a_rescue_is_finished_after_a_kill_at_any_step(file, tmp_path):
    without_backups(file)
    file.write_bytes(bytes(512) + file.read_bytes()[512:])
    for number, state in enumerate(at_every_step(file.parent, lambda: started(file.parent))):
        classes, told = started(left_as(state, tmp_path / str(number)))
        assert classes == [sorted(NAMES)] and told


def test_a_deletion_on_a_full_disk_is_finished_at_the_next_start(file, monkeypatch):
    def full(_store):
        raise OSError(28, "No space left on device")

    with closing(ClassFolder(file.parent)) as folder:
        monkeypatch.setattr(Store, "_flush", full)
        delete(folder, "student")
        assert "disk is full" in folder.problems()[0]
    monkeypatch.undo()
    assert holding(file.parent, "Zebulon") and names(read_school(file.parent).current) == NAMES[1:]
    assert (started(file.parent), holding(file.parent, "Zebulon")) == (([NAMES[1:]], ""), [])


@pytest.mark.parametrize("place", ["{}.sqlite", "{} (1).sqlite", "backups/{}/9.sqlite"])
def test_an_old_copy_that_turns_up_later_does_not_bring_her_back(file, place):
    old = file.read_bytes()
    with closing(ClassFolder(file.parent)) as folder:
        delete(folder, "student")
    if "backups" in place:
        file.unlink()
    (file.parent / place.format(file.stem)).write_bytes(old)
    assert started(file.parent)[0][0] == NAMES[1:] and holding(file.parent, "Zebulon") == []


def test_a_child_who_gives_up_an_animal_removes_no_backup(file):
    damaged = Path(shutil.copy(file, file.parent / "backups" / file.stem / "damaged 1.sqlite"))
    with closing(ClassFolder(file.parent)) as folder:
        room = folder.school.current
        room.put_at(mistaken := room.roster.add(), "a device")
        room.leave(mistaken)
        folder.store_changes()
    assert damaged.exists()
