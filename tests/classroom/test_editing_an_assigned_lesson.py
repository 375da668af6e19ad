"""A class's markbook, after its lesson has been edited."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from devices import in_this_process
from loops import in_a_loop
from marking_examples import LESSON, edited, install
from test_lessons_in_class import begun, remark, write

import seasonkit as sk
from seasonkit.hosts.class_folder import read_school
from seasonkit.questions.kinds.number import NumberKey

pytestmark = pytest.mark.usefixtures("hurried")
VERSION_1 = Path(__file__).parents[1] / "samples" / "class-v1.sql"


@in_a_loop
async def test_editing_a_lesson_leaves_each_answer_beside_its_question(tmp_path, monkeypatch):
    own_lessons = tmp_path / "own"
    monkeypatch.setenv(*install(own_lessons).popitem())
    folder, seen = tmp_path / "class", LESSON.question("chance").prompt
    async with in_this_process(folder) as server:
        fox, owl = await begun(server)
        await write(fox, "chance", "1/6")
        await remark(server, fox, "chance", "Good.", 3)
        await remark(server, owl, "chance", "Said aloud.", 2)
        for lesson in (edited("chance", prompt="A crop?"), edited("chance", id="odds")):
            install(own_lessons, lesson)
            server.room.lessons.assign(lesson)
            await server.teacher.tap("look", "", "")
            assert "Another version" in server.teacher.text
            rows = sk.open_class(folder).answers.dropna(subset="level")
            assert rows[["prompt", "answer", "verdict", "level"]].values.tolist() == [
                [seen, "1/6", "right", 3],
                [seen, "", "blank", 2],
            ]
        install(own_lessons, edited("chance", key=NumberKey(0.5)))
        rows = sk.open_class(folder).answers.query("level == 3")
        assert rows.verdict.tolist() == ["wrong"]


def test_a_version_1_answer_and_its_level_stay_with_the_question_that_was_assigned(tmp_path):
    (tmp_path / "teacher.sqlite").touch()
    with closing(sqlite3.connect(tmp_path / "class-0123456789ab.sqlite")) as database:
        database.executescript(VERSION_1.read_text("utf-8"))
    lessons, reworded = read_school(tmp_path).current.lessons, edited("why", prompt="Why not?")
    lessons.assign(reworded)
    book = lessons.book(reworded)
    [square] = book.column(book.questions[-1])
    assert square.question.prompt == LESSON.question("why").prompt
    assert (square.words, square.remark.level) == ("We share.", 2)
    assert all(one.is_empty for one in book.column(book.question("why")))
