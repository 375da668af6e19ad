"""A lesson in a class, tested on the messages that each device is sent."""

import csv
import io
import json
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace
from random import Random

import openpyxl
import pytest
from devices import Device, free_port, in_this_process, plan, play_out
from loops import in_a_loop
from marking_examples import LESSON, install
from test_class_folder import SAMPLE, everything_in

import seasonkit as sk
from seasonkit.classroom.sheets import export
from seasonkit.hosts.class_folder import read_school
from seasonkit.lessons.lesson import LessonStep

pytestmark = pytest.mark.usefixtures("hurried")
STEP_OF = {step.question: at for at, step in enumerate(LESSON.steps)}


@pytest.fixture(autouse=True)
def own_lessons(tmp_path, monkeypatch):
    for name, value in install(tmp_path / "own").items():
        monkeypatch.setenv(name, value)
    return tmp_path / "own"


async def assign(teacher, *, paced):
    await teacher.tap("tab", "lessons")
    await teacher.tap("see_lesson", "dice")
    await teacher.tap(*next(do for do in teacher.offered if do[::2] == ["assign", paced]))
    assert "sk-notice" not in teacher.view["html"], teacher.text


async def begun(server, students=2, *, paced=0):
    devices = [await Device().join(server.students) for _ in range(students)]
    await assign(server.teacher, paced=paced)
    for device in devices:
        await device.until("Rolling along")
    return devices


async def write(device, asked, text):
    await device.tap("lesson_step", STEP_OF[asked])
    await device.fill("answer_type", asked, answer=text)
    await device.tap("answer_send", asked)


async def projector_of(server):
    projector = Device()
    projector.cookies = dict(server.teacher.cookies)
    return await projector.open(f"{server.home}projector")


def id_of(server, device, at=0):
    return next(s.id for s in server.room.roster.members if s.animal == device.animals[at])


async def remark(server, device, asked, comment, level):
    student = id_of(server, device)
    await server.teacher.fill("comment", **{json.dumps([student, asked]): comment})
    await server.teacher.tap("level", student, asked, level)


def answered(folder):
    answers = sk.open_class(folder).answers.query("verdict != 'blank' and kind != 'lesson'")
    return {(row.student, row.question): row.answer for row in answers.itertuples()}


@in_a_loop
async def test_she_paces_the_class_with_her_notes_and_then_lets_it_run(tmp_path):
    async with in_this_process(tmp_path / "class") as server:
        teacher, projector = server.teacher, await projector_of(server)
        fox, owl = await begun(server, paced=1)
        assert "note 1." in teacher.text and not fox.offers("lesson_step")
        await fox.tap("lesson_step", 3)
        assert "Part 1" in fox.text

        await teacher.tap("turn_to", 1)
        assert "note 2." in teacher.text and "Answer key: Carrot" in teacher.text
        late = await Device().join(server.students)
        for device in (fox, owl, late, projector):
            await device.until("Which face helps us?")
        await fox.fill("answer_type", "wins", answer="9")  # typed as the page turned
        await fox.tap("answer_choose", "face", "carrot")
        await teacher.until("1 of 3 right")
        assert answered(tmp_path / "class") == {("Fox", "face"): "Carrot"}

        await teacher.tap("pace", 0)
        await owl.until(lambda: owl.offers("lesson_step"))
        await owl.tap("lesson_step", 4)
        await teacher.tap("turn_to", 2)  # only her notes turn now
        await teacher.until("Owl Step 5")
        await fox.send({})
        assert "Part 2" in fox.text and "note 3." in teacher.text


@in_a_loop
async def test_no_note_key_mark_name_or_neighbours_answer_reaches_a_student(tmp_path):
    async with in_this_process(tmp_path / "class") as server:
        teacher, projector = server.teacher, await projector_of(server)
        fox, owl = await begun(server)
        await teacher.tap("tab", "students")
        await teacher.fill("name", id_of(server, fox), name="Philippa")
        await teacher.tap("tab", "lessons")
        await write(fox, "why", "Zebras share.")
        await write(fox, "chance", "1/5")
        for asked in ("why", ""):
            await remark(server, fox, asked, "Needs coaching.", 2)
        await teacher.tap("look", id_of(server, fox), "")
        assert all(word in teacher.text for word in ("Philippa", "Zebras", "Needs coaching"))

        for device in (fox, owl, projector):  # what the teacher's own controls send
            before = dict(server.room.parts.stored)
            await device.tap("level", id_of(server, fox), "why", 4)
            for do in (("look", "", "why"), ("pace", 1), ("present", "chart"), ("spreadsheet",)):
                await device.tap(*do)
            assert (server.room.parts.stored, device.downloads) == (before, [])
            for step in range(len(LESSON.steps)):
                await device.tap("lesson_step", step)
            sent = "".join(device.received)
            private = ["Teacher only", "Philippa", "coaching", "Level", "0.166", "16.7%", " right<"]
            assert [w for w in [*private, *["Zebras"] * (device is not fox)] if w in sent] == []


@in_a_loop
async def test_the_projector_shows_predictions_live_and_chosen_answers_as_they_were(tmp_path):
    async with in_this_process(tmp_path / "class") as server:
        teacher, projector = server.teacher, await projector_of(server)
        fox, owl = await begun(server)
        await write(fox, "wins", "sixty")
        await teacher.tap("look", "", "wins")
        await teacher.tap("present", "chart")
        await projector.until("1 student. The median is 60.")
        await write(owl, "wins", "80")
        await projector.until("2 students. The median is 70.")

        await write(fox, "why", "We share.")
        await write(owl, "why", "Not this one.")
        await teacher.tap("look", "", "why")
        await teacher.tap("choose_answer", id_of(server, fox), 1)
        await write(fox, "why", "Something rude.")
        await teacher.tap("present", "answers")
        await projector.until("We share.")
        shown = projector.view["html"]
        assert not [w for w in ("rude", "Not this", "Fox", "fox", id_of(server, fox)) if w in shown]
        await teacher.tap("project", "task")
        await projector.until(lambda: "We share." not in projector.text)


@in_a_loop
async def test_answers_marks_and_pace_outlive_a_restart_and_the_lessons_file(tmp_path, own_lessons):
    folder, port = tmp_path / "class", free_port()
    async with in_this_process(folder, port) as server:
        [fox] = await begun(server, 1)
        await write(fox, "chance", "1 out of 6")
        await remark(server, fox, "chance", "=Good", 3)
        await server.teacher.tap("turn_to", STEP_OF["chance"])
        await server.teacher.tap("pace", 1)
    async with in_this_process(folder, port) as server:
        await fox.connect()
        assert "1 out of 6" in fox.view["html"] and not fox.offers("lesson_step")
    (own_lessons / "steps" / "dice.json").unlink()
    async with in_this_process(folder, port) as server:
        await fox.connect()
        assert "This lesson is missing" in fox.text
        assert "1 of 1 right" in server.teacher.text
        await server.teacher.tap("spreadsheet")
        await server.teacher.until(lambda: server.teacher.downloads)
        sheet = openpyxl.load_workbook(io.BytesIO(server.teacher.downloads[0]))["Answers"]
        assert list(sheet.values)[5][3:] == ("1 out of 6", "Right", 1, 3, "=Good")
        exported = zipfile.ZipFile(
            io.BytesIO(export(server.room.id, server.room.parts.stored))
        ).read("answers.csv")
    row = list(csv.DictReader(io.StringIO(exported.decode("utf-8-sig"))))[4]
    assert (row["answer"], row["comment"], row["level"]) == ("1 out of 6", "'=Good", "3")
    row = sk.open_class(folder).answers.set_index("question").loc["chance"]
    assert [*row[["student", "value", "verdict", "level"]]] == ["Fox", 1 / 6, "right", 3]


@in_a_loop
async def test_a_pairs_answers_count_for_both_and_stay_hers_when_they_part(tmp_path):
    async with in_this_process(tmp_path / "class") as server:
        [pair] = await begun(server, 1)
        await write(pair, "wins", "10")
        await pair.tap("add_partner")
        await pair.tap("show", "")
        await write(pair, "why", "Together.")
        await pair.tap("leave", "fox")
        assert pair.animals == ["owl"] and "Together." in pair.view["html"]
        await write(pair, "why", "Alone.")
        assert answered(tmp_path / "class") == {
            ("Fox", "wins"): "10",
            ("Fox", "why"): "Together.",
            ("Owl", "why"): "Alone.",
        }


@in_a_loop
async def test_answers_follow_a_child_who_took_a_new_animal_by_mistake(tmp_path):
    async with in_this_process(tmp_path / "class") as server:
        fox, owl = await begun(server)
        ids = id_of(server, owl), id_of(server, fox)
        await write(fox, "wins", "10")
        await fox.leave()
        await write(owl, "wins", "20")
        await write(owl, "why", "Today's.")
        await server.teacher.tap("tab", "students")
        await server.teacher.tap("really", *ids)
        answers = answered(tmp_path / "class")
        assert (answers["Fox", "wins"], answers["Fox", "why"]) == ("20", "Today's.")


@in_a_loop
async def test_deleting_a_student_deletes_her_answers_and_marks_everywhere(tmp_path):
    folder = tmp_path / "class"
    async with in_this_process(folder) as server:
        teacher, projector = server.teacher, await projector_of(server)
        fox, owl = await begun(server)
        student = id_of(server, fox)
        await write(fox, "why", "Quokkas share.")
        await write(owl, "why", "Owls share.")
        await remark(server, fox, "why", "Xylophone.", 1)
        await teacher.tap("look", "", "why")
        await teacher.tap("choose_answer", student, 1)
        await teacher.tap("present", "answers")
        await projector.until("Quokkas")
        assert b"Xylophone" in everything_in(folder)

        await teacher.tap("tab", "students")
        await teacher.tap("delete", student)
        await projector.until(lambda: "Quokkas" not in projector.text)
        await fox.fill("answer_type", "why", answer="Quokkas again.")
        await teacher.tap("tab", "lessons")
        await teacher.tap("level", student, "why", 2)
        assert "no longer here" in teacher.text and "Quokkas" not in teacher.text
        left = everything_in(folder)
        assert [word for word in ("Quokkas", "Xylophone", student) if word.encode() in left] == []
        assert answered(folder) == {("Owl", "why"): "Owls share."}


@in_a_loop
async def test_a_game_in_a_lesson_is_tallied_and_a_lesson_carries_on_after_a_round(
    tmp_path, own_lessons
):
    board = {"game": "harvest", "name": "first", "settings": {"rules": {"gardens": 1}}}
    install(own_lessons, replace(LESSON, steps=(*LESSON.steps, LessonStep("Play", (board,)))))
    async with in_this_process(tmp_path / "class") as server:
        [fox] = await begun(server, 1)
        await fox.tap("lesson_step", len(LESSON.steps))
        await play_out([fox], Random(1))
        await plan(server.teacher, activity="tables")
        await fox.until("Table 1")
        await assign(server.teacher, paced=1)
        await fox.until("Play again")
        games = sk.open_class(tmp_path / "class").games
        assert games[["students", "activity"]].values.tolist() == [["Fox", "lesson"]]


def test_the_kept_sample_opens_with_its_answers_marks_and_invention(tmp_path, monkeypatch):
    monkeypatch.setenv("SEASONKIT_LESSONS", str(tmp_path / "none"))
    (tmp_path / "teacher.sqlite").touch()
    with closing(sqlite3.connect(tmp_path / "class-0123456789ab.sqlite")) as database:
        database.executescript(SAMPLE.read_text("utf-8"))
    answers = sk.open_class(tmp_path).answers.query("real_name == 'Zoë'").set_index("question")
    assert [*answers.loc["chance"][["verdict", "tries"]]] == ["right", 2]
    assert [*answers.loc["why"][["answer", "comment", "level"]]] == ["We share.", "Say why.", 2]
    room = read_school(tmp_path).current
    assert [*room.lessons.exhibit()[1].entries.values()] == [{"answer": "We share."}]
    assert [game.name for _, game, _ in room.inventions.on_offer()] == ["Zip"]
