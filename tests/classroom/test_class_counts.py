"""What a class's chart and exports count, and what they call it."""

import csv
import io
import zipfile
from dataclasses import replace
from random import Random

import pytest
from devices import Device, in_this_process, plan, play_out
from loops import in_a_loop
from tally_examples import once_a_deal

import seasonkit as sk
from seasonkit import charts
from seasonkit.classroom.finished_games import Results
from seasonkit.classroom.plans import OWN_BOARDS, Plan
from seasonkit.classroom.room import Room
from seasonkit.classroom.sheets import export, export_name
from seasonkit.core.i18n import speaking
from seasonkit.harvest import Rules
from seasonkit.harvest.match.match import ROLL
from seasonkit.harvest.match.settings import Settings

pytestmark = pytest.mark.usefixtures("hurried")


def played(students, games=1, **how):
    room = Room.create("0123456789ab", "Room 5", "B3C4D6")
    for number in range(students):
        room.online.add(f"device {number}")
        room.put_at(room.roster.add(), f"device {number}")
    room.start(Plan(OWN_BOARDS).choosing(board=Settings(Rules(1, per_crop=1)), **how))
    for device in sorted(room.online) * games:
        room.next_game(table := room.table_at(device))
        while not (match := table.match).over:
            room.play(device, (*match.view(0).moves, ROLL)[0], match.version)
    return room


def exported(room):
    with zipfile.ZipFile(io.BytesIO(export(room.id, room.parts.stored))) as files:
        texts = {name: files.read(name).decode("utf-8-sig") for name in files.namelist()}
    return {name: [*csv.DictReader(io.StringIO(text))] for name, text in texts.items()}


@pytest.mark.parametrize(("same_dice", "deals"), [(True, 2), (False, 60)])
def test_thirty_boards_on_one_deal_count_once(same_dice, deals):
    room = played(30, games=2, same_dice=same_dice)
    tally = room.results.tally
    assert (len(tally.entries), len(once_a_deal(tally.entries))) == (60, deals)
    for sheet in "games.csv", "tally-1.csv":
        assert len({row["deal"] for row in exported(room)[sheet]}) == deals
    assert {row["same_dice"] for row in exported(room)["games.csv"]} == {str(same_dice)}
    as_once_stored = [replace(entry, deal="").dump() for entry in tally.entries]
    room.parts.drop("tally/1")
    lists = {"entries": as_once_stored, "removed": [], "questions": [], "undo": []}
    room.parts.put("tally/1", {"version": 1, **lists})
    assert len(once_a_deal(Results(room.parts).tally.entries)) == deals


def test_a_team_is_filed_one_way_and_read_in_the_readers_language():
    with speaking("fr"):
        room = played(1)
        assert exported(room)["games.csv"][0]["team"] == "Renard"
    assert room.results.tally.entries[0].team == exported(room)["games.csv"][0]["team"] == "Fox"


def test_the_exports_agree_and_name_their_class():
    room = played(1, games=3)
    room.results.tally.remove(room.results.tally.entries[0].id)
    room.results.keep()
    files = exported(room)
    assert files["students.csv"][0]["games"] == "2"
    assert [row["id"] for row in files["games.csv"]] == [row["id"] for row in files["tally-1.csv"]]
    assert {row["class"] for rows in files.values() for row in rows} == {"Room 5"}
    assert export_name(room).startswith("seasonkit-room-5-")


@in_a_loop
async def test_a_french_teachers_saved_tally_opens_again_with_nothing_to_ask(tmp_path):
    async with in_this_process(tmp_path) as server:
        teacher, fox = server.teacher, await Device().join(server.students)
        await plan(teacher, activity="own", length="short")
        await play_out([fox], Random(1))
        await teacher.tap("tab", "tally")
        await teacher.tap("language", "fr")
        assert "Renard" in teacher.text
        await teacher.tap("save")
        await teacher.until(lambda: teacher.downloads)
        assert b"Renard" in teacher.downloads[0]
        await teacher.tap("language", "en")
        await teacher.socket.write_message(teacher.downloads[0], binary=True)
        await teacher.send({"do": ["open"], "files": ["class-tally.csv"]})
        await teacher.until("1 was already in")


@in_a_loop
async def test_lesson_four_simply_followed_gives_each_way_its_bar(tmp_path):
    async with in_this_process(tmp_path) as server:
        teacher, rng = server.teacher, Random(4)
        pairs = [await Device().join(server.students) for _ in range(2)]
        await teacher.tap("tab", "lessons")
        await teacher.tap("see_lesson", "04-does-helping-help")
        await teacher.tap(*next(do for do in teacher.offered if do[::2] == ["assign", 0]))
        for pair in pairs:
            await pair.until("Three friends")
            step = 0
            while "Pool the class’s games" not in pair.text:
                if pair.offers("roll"):
                    await play_out([pair], rng)
                await pair.tap("lesson_step", step := step + 1)
        games = sk.open_class(tmp_path).games
        assert games.strategy.tolist() == ["alone", "own_first", "together"] * 2
        assert charts.class_results(games).alt.count(" of 2.") == 3
