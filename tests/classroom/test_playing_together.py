"""Rounds, tables and the tally, as the devices' messages show them."""

import io
import zipfile
from random import Random

import pandas as pd
import pytest
from devices import Device, in_this_process, plan, play_out
from loops import in_a_loop

import seasonkit as sk
from seasonkit.classroom.plans import Plan
from seasonkit.classroom.room import Room
from seasonkit.classroom.screens.teacher import status
from seasonkit.harvest import strategies
from seasonkit.hosts.server.classroom import hub

pytestmark = pytest.mark.usefixtures("hurried")


async def joined(server, count):
    return [await Device().join(server.students) for _ in range(count)]


def seating(room):
    tables = room.round.tables.values()
    return [["+".join(room.roster[s].animal for s in seat) for seat in t.seats] for t in tables]


def room_of(count):
    room = Room.create("0", "Ours", "B7B7B7")
    for number in range(count):
        room.online.add(f"device {number}")
        room.put_at(room.roster.add(), f"device {number}")
    return room


@pytest.mark.parametrize(
    ("count", "sizes"), [(0, []), (1, [1]), (5, [3, 2]), (30, [4] * 6 + [3] * 2), (48, [4] * 12)]
)
def test_tables_are_filled_evenly(count, sizes):
    room = room_of(count)
    room.start(Plan("tables"))
    assert [len(table.students) for table in room.round.tables.values()] == sizes


def test_children_stay_together_from_round_to_round_and_the_absent_get_no_seat():
    room = room_of(8)
    room.start(Plan("tables"))
    fox = room.roster.at("device 0")[0]
    room.move_seat(fox, 2, 3)
    before = seating(room)
    assert before[1][3] == "fox"
    room.start(Plan("tables").choosing(way="alone"))
    assert seating(room) == before
    room.online.remove("device 0")
    room.start(Plan("tables"))
    assert seating(room)[1] == [*before[1][:3], ""]


@in_a_loop
async def test_a_table_takes_turns_and_its_game_is_counted_once(tmp_path):
    async with in_this_process(tmp_path) as server:
        table, teacher = await joined(server, 4), server.teacher
        await plan(teacher, activity="tables", length="short", way="together")
        for device in table:
            await device.until("Table 1")
        assert [device.offers("roll") for device in table] == [True, False, False, False]
        await table[1].tap("roll")
        match = server.room.round.tables[1].match
        assert "not your turn" in table[1].text and not match.game.steps
        await play_out(table, Random(1))
        for before, step in zip(match.game.replay(), match.game.steps, strict=False):
            if before.roll:
                assert step.garden == strategies.together(before.position, before.moves).garden
        for device in table[:3]:
            await device.tap("again")
        assert "Waiting for Bear" in table[2].text and table[3].offers("again")
        await table[3].tap("again")
        await table[0].until(lambda: table[0].offers("roll"))
        [game] = sk.open_class(tmp_path).games.itertuples()
        assert (game.team, game.strategy, game.won) == ("Table 1", "together", match.game.won)
        assert (game.picked, game.turns) == (match.game.picked, match.game.turns)
        assert game.students == "Fox, Owl, Rabbit and Bear"


@pytest.mark.parametrize("same", [True, False])
@in_a_loop
async def test_the_same_dice_are_the_same_for_everyone_across_a_restart(tmp_path, same):
    async with in_this_process(tmp_path) as server:
        devices, port = await joined(server, 2), server.listeners.port
        await plan(server.teacher, activity="own", same_dice=same, winter_pieces="20")
        for device, moves in zip(devices, (40, 9), strict=True):
            await device.until("Help each other as")
            for _ in range(moves):
                await device.move(Random())
    async with in_this_process(tmp_path, port) as server:
        await devices[1].connect()
        for _ in range(31):
            await devices[1].move(Random())
        one, other = (t.match.dump()["dice"][:20] for t in server.room.round.tables.values())
        assert (one == other) == same and len(one) == 20


@in_a_loop
async def test_a_late_child_takes_a_computers_seat_and_a_computer_takes_a_leavers(tmp_path):
    async with in_this_process(tmp_path) as server:
        devices, teacher, room = await joined(server, 3), server.teacher, server.room
        await plan(teacher, activity="tables", length="short")
        assert room.round.tables[1].match.settings.computers == ("", "", "", "own_first")
        devices += await joined(server, 2)
        assert seating(room) == [["fox", "owl", "rabbit", "bear"], ["beaver", "", "", ""]]
        await teacher.tap("stand_in", room.round.tables[1].seats[1][0], 1)
        await devices[1].until("A computer is keeping your seat")
        await play_out([devices[0], *devices[2:]], Random(2))
        await devices[1].tap("come_back")
        assert devices[1].offers("again")
        assert sorted(sk.open_class(tmp_path).games.computers) == [1, 3]


@in_a_loop
async def test_in_teams_every_child_has_turns_and_the_projector_follows(tmp_path):
    async with in_this_process(tmp_path) as server:
        devices, teacher = await joined(server, 8), server.teacher
        projector = await Device().open(f"{server.home}projector?key={server.key_of('projector')}")
        await plan(teacher, activity="teams", winter_pieces="20", per_crop="2")
        await projector.until("Team Fox’s turn")
        await play_out(devices, Random(3), over=lambda device: "teacher starts" in device.text)
        assert all(any("Your turn!" in m for m in device.received) for device in devices)
        await projector.until("Our harvest")
        await teacher.tap("next_game", 1)
        await devices[0].until(lambda: devices[0].offers("roll"))


@in_a_loop
async def test_a_pause_stops_every_screen_and_a_round_started_by_mistake_is_undone(tmp_path):
    async with in_this_process(tmp_path) as server:
        [fox], teacher = await joined(server, 1), server.teacher
        for activity in ("free", "own"):
            await plan(teacher, activity=activity)
            await fox.send({})
            await fox.tap("roll")
            before = fox.view["html"]
            await teacher.tap("pause", 1)
            await fox.until("Pause.")
            for do in (["roll"], ["undo"], ["pick", 0, "pea"], ["tab", "cards"]):
                await fox.tap(*do)
            await teacher.tap("pause", 0)
            await fox.until(lambda before=before: fox.view["html"] == before)
        await plan(teacher, activity="tables", game="cards")
        await fox.until("Your cards")
        await teacher.tap(*next(do for do in teacher.offered if do[0] == "go_back"))
        await fox.until(lambda: fox.view["html"] == before)


@in_a_loop
async def test_only_the_teacher_sees_who_is_stuck_or_offline(tmp_path, monkeypatch):
    monkeypatch.setattr(hub, "GRACE", 0)
    async with in_this_process(tmp_path) as server:
        devices, teacher = await joined(server, 4), server.teacher
        projector = await Device().open(f"{server.home}projector?key={server.key_of('projector')}")
        await plan(teacher, activity="tables")
        await projector.until("Table 1")
        before = projector.view["html"]
        assert "Fox To move" in teacher.text
        monkeypatch.setattr(status, "STUCK_AT_A_TABLE", 0)
        await devices[2].leave()
        await teacher.until(
            lambda: "Fox Stuck?" in teacher.text and "Rabbit Offline" in teacher.text
        )
        await projector.send({})
        assert projector.view["html"] == before


@in_a_loop
async def test_the_tally_fills_itself_takes_paper_games_and_is_shown_when_she_says(tmp_path):
    async with in_this_process(tmp_path) as server:
        [fox], teacher = await joined(server, 1), server.teacher
        projector = await Device().open(f"{server.home}projector?key={server.key_of('projector')}")
        class_ = sk.open_class(tmp_path)
        await teacher.tap("tab", "tally")
        await teacher.tap("result", "won")
        await fox.tap("length", "short")
        await play_out([fox], Random(4))
        await fox.tap("undo")  # and the same ending again
        await play_out([fox], Random(4))
        await fox.tap("save")
        await fox.socket.write_message(fox.downloads[0], binary=True)
        await fox.send({"do": ["open"], "files": ["mine.json"]})
        assert class_.games.activity.tolist() == ["paper", "free"]
        await teacher.until("2 games so far")
        await teacher.tap("undo")  # her own step, and not Fox's game
        assert class_.games.team.tolist() == ["Fox"]
        assert not any("How did our class do?" in message for message in projector.received)
        await teacher.tap("project", "tally")
        await projector.until(lambda: "How did our class do?" in projector.view["html"])
        assert not any("How did our class do?" in message for message in fox.received)
        await teacher.tap("new_tally")
        await teacher.tap("result", "lost")
        assert class_.games.tally.tolist() == [1, 2]


def test_two_tables_that_draw_one_id_both_count():
    room = room_of(2)
    room.start(Plan("own"))
    for number, table in enumerate(room.round.tables.values()):
        table.match.id = "7KQ2M"
        while not table.match.over:
            view = table.match.view(table.match.mover)
            room.play(f"device {number}", (view.moves or ["roll"])[0], view.version)
    assert [entry.id for entry in room.results.tally.entries] == ["7KQ2M", "7KQ2M~2"]


@in_a_loop
async def test_classes_are_kept_apart_and_exported_with_names_as_text(tmp_path):
    async with in_this_process(tmp_path) as server:
        [fox], teacher = await joined(server, 1), server.teacher
        await teacher.fill("name", server.room.roster.members[0].id, name="=SUM(1)<b>")
        assert "=SUM(1)&lt;b&gt;" in teacher.view["html"]
        await plan(teacher, activity="own", game="cards")
        await fox.until("Your cards")
        await play_out([fox], Random(5))
        await teacher.tap("tab", "classes")
        await teacher.tap("export")
        await teacher.until(lambda: teacher.downloads)
        with zipfile.ZipFile(io.BytesIO(teacher.downloads[0])) as files:
            sheets = {name: pd.read_csv(files.open(name)) for name in files.namelist()}
        assert sheets["students.csv"].real_name.tolist() == ["'=SUM(1)<b>"]
        assert sheets["games.csv"].game.tolist() == ["cards"]
        scores = server.room.round.tables[1].match.game.scores
        assert sheets["card_scores.csv"].right_pairs.tolist() == scores
        await teacher.tap("add", 1)
        await teacher.tap("add", 1)
        await teacher.fill("name", name="Room 12")
        assert (sk.open_class(tmp_path).name, len(server.school.rooms)) == ("Room 12", 2)
        assert sk.open_class(tmp_path).games.empty
        assert sk.open_class(tmp_path, "Class 1").students.real_name.tolist() == ["=SUM(1)<b>"]
        with pytest.raises(ValueError, match=r"It has: .*Room 12"):
            sk.open_class(tmp_path, "Room 13")
        with pytest.raises(ValueError, match="There is no class in"):
            sk.open_class(tmp_path / "elsewhere")
