"""What is on disk: it outlives a kill, belongs to one owner and one server, and can be erased."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import pytest
from devices import Device, as_a_command, free_port, in_this_process, plan, play_out
from loops import in_a_loop
from tornado.websocket import WebSocketClosedError

import seasonkit as sk
from seasonkit.hosts.class_folder import ClassFolder, FolderError, read_school

SAMPLE = Path(__file__).parents[1] / "samples" / "class-v1.sql"


def everything_in(folder):
    return b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())


@in_a_loop
async def test_what_was_shown_as_done_outlives_many_kills(tmp_path):
    rng, port, folder = Random(7), free_port(), tmp_path / "class"
    teacher, devices = Device(), [Device() for _ in range(6)]
    shown = {
        device: [0, 0] for device in devices
    }  # games that it saw end, and the last one's steps
    rolled = 0

    async def play(device):
        with suppress(ConnectionError, WebSocketClosedError):
            while True:
                if device.offers("again"):
                    await device.tap("again")
                    shown[device] = [shown[device][0] + 1, 0]
                else:
                    await device.move(rng)
                    shown[device][1] += 1

    for kill in range(10):
        with as_a_command(folder, port) as server:
            for device in devices:
                await (device.connect() if kill else device.join(server.students))
            if not kill:
                await plan(await teacher.open(server.teacher), activity="own", length="short")
                await asyncio.gather(*(device.until("Help each other as") for device in devices))
            playing = asyncio.gather(*map(play, devices))
            goal = rolled + rng.randrange(30, 90)
            while (rolled := sum(len(device.received) for device in devices)) < goal:
                await asyncio.sleep(0.001)
            server.process.kill()
            await playing
        room = read_school(folder).current
        for device, table in zip(devices, room.round.tables.values(), strict=True):
            (games, steps), kept = (
                shown[device],
                [table.game_number - 1, len(table.match.game.steps)],
            )
            # The tap that was on its way may or may not have been stored.
            assert kept in ([games, steps], [games, steps + 1], [games + 1, 0])
            shown[device] = kept
        ended = sum(t.game_number - 1 + t.match.over for t in room.round.tables.values())
        assert len(room.results.tally.entries) == len(room.results.records) == ended
    assert ended > 3


def test_the_folder_is_one_servers_one_owners_and_not_gits(tmp_path):
    folder = tmp_path / "class"
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    with as_a_command(folder, free_port()):
        again = [sys.executable, "-m", "seasonkit", "class", folder, "--no-browser"]
        second = subprocess.run(again, capture_output=True, encoding="utf-8", timeout=60)
        assert second.returncode == 1 and "already running" in second.stderr
        assert {path.stat().st_mode & 0o077 for path in (folder, *folder.rglob("*"))} == {0}
        assert subprocess.check_output(["git", "status", "--porcelain"], cwd=tmp_path) == b""


def test_a_folder_with_other_things_in_it_is_left_alone(tmp_path):
    (tmp_path / "marks.xlsx").touch()
    with pytest.raises(FolderError, match="a folder of its own"):
        ClassFolder(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["marks.xlsx"]


@in_a_loop
async def test_deleting_leaves_no_trace(tmp_path, hurried):
    async with in_this_process(tmp_path) as server:
        teacher, room = server.teacher, server.room
        devices = [await Device().join(server.students) for _ in range(2)]
        fox, owl = room.roster.members
        await teacher.fill("name", fox.id, name="Zebulon")
        await devices[0].tap("dialog", "settings")
        await devices[0].fill("draft", name0="Quimby")
        await devices[0].tap("length", "short")
        await play_out(devices[:1], Random(8))
        for activity in ("own", "tables"):
            await plan(teacher, activity=activity, length="short")
            await asyncio.gather(*(device.send({}) for device in devices))
            await play_out(devices, Random(8))
        traces = [
            text.encode() for text in ("Zebulon", "Quimby", "Fox", fox.id, fox.card, fox.device)
        ]
        assert all(trace in everything_in(tmp_path) for trace in traces)
        await teacher.tap("tab", "students")
        await teacher.tap("delete", fox.id)
        assert [trace for trace in (*traces, b'"fox"') if trace in everything_in(tmp_path)] == []
        await devices[0].until("Welcome")
        assert sk.open_class(tmp_path).games.students.tolist() == ["Owl", "Owl"]

        await teacher.tap("tab", "classes")
        await teacher.tap("delete", room.id)
        left = everything_in(tmp_path) + " ".join(p.name for p in tmp_path.rglob("*")).encode()
        assert [x for x in (owl.id, room.id, room.notices.code) if x.encode() in left] == []
        await devices[1].until(lambda: devices[1].closed)
        assert (await devices[1].fetch(server.students)).code == 404


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE work SET data = json_set(data, '$.version', 99) WHERE part = 'class'",
        "PRAGMA user_version = 99",
    ],
)
@in_a_loop
async def test_a_newer_kits_class_is_left_alone_and_the_teacher_is_told(tmp_path, change):
    async with in_this_process(tmp_path) as server:
        await Device().join(server.students)
    [file] = tmp_path.glob("class-*.sqlite")
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(change)
    before = file.read_bytes()
    with pytest.raises(ValueError, match=r"cannot be read \(a newer Seasonkit"):
        sk.open_class(tmp_path)
    async with in_this_process(tmp_path) as server:
        assert "cannot be opened" in server.teacher.text
        assert (await Device().join(server.students)).offers("roll")
    assert file.read_bytes() == before


@in_a_loop
async def test_a_rescue_is_told_to_the_teacher_alone_at_each_start_until_she_answers(tmp_path):
    async with in_this_process(tmp_path) as server:
        fox = await Device().join(server.students)
    [file] = tmp_path.glob("class-*.sqlite")
    file.write_bytes(b"")
    with pytest.raises(ValueError, match="which rescues it"):
        sk.open_class(tmp_path)
    for start in range(3):
        async with in_this_process(tmp_path) as server:
            await fox.open(server.students)
            assert fox.animals == ["fox"] and "backup" not in fox.text
            assert ("came back from a backup" in server.teacher.text) == (start < 2)
            if start == 1:
                await server.teacher.tap("heard")
                assert "backup" not in server.teacher.text


@in_a_loop
async def test_on_a_full_disk_play_goes_on_and_is_stored_once_there_is_room(tmp_path, monkeypatch):
    from seasonkit.hosts.store import Store

    def full(_store):
        raise OSError(28, "No space left on device")

    async with in_this_process(tmp_path) as server:
        with monkeypatch.context() as patch:
            patch.setattr(Store, "_flush", full)
            fox = await Device().join(server.students)
            assert fox.offers("roll") and "Tell your teacher" in fox.text
            await server.teacher.until("The disk is full")
        await server.teacher.until(lambda: "The disk is full" not in server.teacher.text)
        assert sk.open_class(tmp_path).students.student.tolist() == ["Fox"]


@in_a_loop
async def test_a_version_1_class_opens_whole(tmp_path):
    (tmp_path / "teacher.sqlite").touch()
    with closing(sqlite3.connect(tmp_path / "class-0123456789ab.sqlite")) as database:
        database.executescript(SAMPLE.read_text("utf-8"))
    class_ = sk.open_class(tmp_path)
    assert class_.students.real_name.tolist() == ["Zoë", "", ""]
    assert class_.games.activity.tolist() == ["free", "paper", "tables"]
    async with in_this_process(tmp_path) as server:
        fox = Device()
        fox.cookies["seasonkit-browser"] = server.room.roster.members[0].device
        await fox.open(server.students)
        await fox.tap("show", "")
        assert "Your cards" in fox.text
        await server.teacher.tap("go_back", 2)
        await fox.until("Our harvest")
        await plan(server.teacher, activity="free")
        await fox.until("Luck or choices?")
