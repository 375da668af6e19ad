"""Getting in, being the same student again, and the teacher's say in both."""

import asyncio
import re
import time
from contextlib import closing

import pytest
from devices import Device, in_this_process
from loops import in_a_loop

from seasonkit.classroom.roster import MOST_STUDENTS
from seasonkit.core.screens.screen import LONG_PAUSE
from seasonkit.hosts.class_folder import ClassFolder
from seasonkit.hosts.server.classroom import network

pytestmark = pytest.mark.usefixtures("hurried")


def student(server, animal):
    return next(s for s in server.room.roster.students.values() if s.animal == animal)


def board(device):
    return device.view["html"].partition("</nav>")[2]


@in_a_loop
async def test_a_full_class_joins_at_once_and_each_has_her_own_animal_and_board(tmp_path):
    async with in_this_process(tmp_path) as server:
        class_ = await asyncio.gather(
            *(Device().join(server.students) for _ in range(MOST_STUDENTS))
        )
        assert len({device.animals[0] for device in class_}) == MOST_STUDENTS >= 40
        assert all(device.offers("roll") for device in class_)
        assert {do[1] for do in class_[0].offered if do[0] == "tab"} == {"harvest", "cards"}
        assert "class is full" in (await Device().join(server.students)).text


@in_a_loop
async def test_a_second_tap_a_reload_and_a_restart_keep_her_animal_game_and_language(tmp_path):
    async with in_this_process(tmp_path) as server:
        fox = await Device().join(server.students)
        for do in (["join"], ["roll"], ["language", "fr"]):
            await fox.tap(*do)
        before, port = fox.view["html"], server.listeners.port
        assert len(server.room.roster.students) == 1
    async with in_this_process(tmp_path, port) as server:
        assert (await fox.connect()).view["html"] == before


@in_a_loop
async def test_a_code_is_typed_in_any_case_with_its_space(tmp_path):
    async with in_this_process(tmp_path) as server:
        code, device = server.room.notices.code.lower(), Device()
        await device.fetch(f"{server.home}?code=+{code[:3]}+{code[3:]}&language=fr")
        assert device.url == f"{server.students}?language=fr"
        for wrong in ("B7B7B7", "%C3%A9", "<b>", "x" * 99):
            reply = await device.fetch(f"{server.home}?code={wrong}")
            assert (reply.code, b"not right" in reply.body) == (404, True)


@in_a_loop
async def test_her_card_brings_her_work_to_another_device_even_past_a_locked_door(tmp_path):
    async with in_this_process(tmp_path) as server:
        old = await Device().join(server.students)
        await old.tap("roll")
        before = board(old)
        await server.teacher.tap("lock", 1)
        sheet = (await server.teacher.fetch(f"{server.home}cards")).body.decode()
        card = "".join(re.search(r'class="code"[^>]*>(\w+) (\w+)', sheet).groups())
        new = await Device().open(server.home + card)
        assert new.url == server.students and old.animals == ["fox"]  # opening it takes nothing
        await new.tap("use_card", 0)
        assert (new.animals, board(new)) == (["fox"], before)
        await old.until("The door is locked")
        await old.tap("join")
        await old.tap("roll")
        assert (old.animals, board(new)) == ([], before)


@in_a_loop
async def test_without_a_card_only_the_teachers_yes_to_that_device_lets_her_back(tmp_path):
    async with in_this_process(tmp_path) as server:
        teacher, _fox = server.teacher, await Device().join(server.students)
        new = await Device().open(server.students)
        await new.tap("claim", "fox")
        await new.tap("use_card", 0)
        number, fox = int(re.search(r"\b\d\d\b", new.text)[0]), student(server, "fox").id
        await teacher.until(f"shows {number} says that it is Fox")
        await teacher.tap("answer", fox, number + 1, 1)
        await new.send({})
        assert new.animals == []
        await teacher.tap("answer", fox, number, 1)
        await new.until(lambda: new.animals == ["fox"])


@in_a_loop
async def test_the_teacher_mends_a_join_that_should_have_been_a_return(tmp_path):
    async with in_this_process(tmp_path) as server:
        yesterday = await Device().join(server.students)
        await yesterday.tap("roll")
        before, today = board(yesterday), await Device().join(server.students)
        await server.teacher.tap("really", student(server, "owl").id, student(server, "fox").id)
        await today.until(lambda: today.animals == ["fox"])
        assert board(today) == before and len(server.room.roster.students) == 1


@in_a_loop
async def test_a_pair_shares_a_device_and_an_animal_taken_by_mistake_is_free_again(tmp_path):
    async with in_this_process(tmp_path) as server:
        pair = await Device().join(server.students)
        for do in (["roll"], ["add_partner"], ["add_partner"], ["show", ""]):
            await pair.tap(*do)
        assert pair.animals == ["fox", "owl"]
        for animal in ("owl", "fox"):
            await pair.tap("leave", animal)
        assert pair.offers("join") and [s.animal for s in server.room.roster.members] == ["fox"]


@in_a_loop
async def test_a_removed_student_is_out_with_her_card_and_can_be_put_back(tmp_path):
    async with in_this_process(tmp_path) as server:
        device = await Device().join(server.students)
        fox = student(server, "fox")
        card = fox.card
        await server.teacher.tap("remove", fox.id)
        await device.until("Welcome")
        assert (await device.fetch(server.home + card)).code == 404
        await device.tap("claim", "fox")
        assert "Show your teacher" not in device.text
        await server.teacher.tap("put_back", fox.id)
        await device.tap("claim", "fox")
        assert "Show your teacher" in device.text


@in_a_loop
async def test_after_a_long_pause_a_device_asks_who_has_it(tmp_path):
    async with in_this_process(tmp_path) as server:
        device = await Device().join(server.students)
        await device.tap("roll")
        student(server, "fox").tapped = time.time() - LONG_PAUSE - 1
        await device.send({"browser": ""})
        assert "Is this you, Fox?" in device.text and "sk-harvest" not in device.view["html"]


@in_a_loop
async def test_it_listens_elsewhere_only_between_the_teachers_taps(tmp_path, monkeypatch):
    addresses = {}
    monkeypatch.setattr(network, "own_addresses", lambda: addresses)
    async with in_this_process(tmp_path) as server:
        teacher, outside = server.teacher, server.students.replace("127.0.0.1", "127.0.0.2")
        await teacher.tap("let_in", "")
        assert "not on a network" in teacher.text
        addresses["127.0.0.2"] = "Wi-Fi"
        with pytest.raises(ConnectionRefusedError):
            await Device().fetch(outside)
        for do in (["let_in", "8.8.8.8"], ["help"]):
            await teacher.tap(*do)
        assert f"127.0.0.2:{server.listeners.port}" in teacher.text and "firewall" in teacher.text
        device = await Device().join(outside)
        await teacher.tap("shut_out")
        await device.until(lambda: device.closed)
        with pytest.raises(ConnectionRefusedError):
            await Device().fetch(outside)
        await teacher.tap("let_in", "")
        addresses.clear()
        await teacher.until("network has changed")
        addresses["127.0.0.2"] = "Wi-Fi"
        await teacher.until("Lock the door")
    async with in_this_process(tmp_path) as server:
        assert not server.listeners.is_open


def test_a_real_network_comes_before_a_virtual_one(monkeypatch):
    from types import SimpleNamespace as Fake

    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "en5": "169.254.1.1", "en0": "10.0.0.7"}
    stats = {name: Fake(isup=True) for name in found} | {"down": Fake(isup=False)}
    found["down"] = "10.0.0.8"
    each = {name: [Fake(family=network.socket.AF_INET, address=ip)] for name, ip in found.items()}
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: each)
    assert list(network.own_addresses()) == ["10.0.0.7", "172.17.0.1", "169.254.1.1"]


@pytest.mark.parametrize(("ago", "reopens"), [(60, True), (network.REOPEN_WITHIN + 1, False)])
@in_a_loop
async def test_soon_after_a_crash_devices_are_let_in_again(tmp_path, monkeypatch, ago, reopens):
    monkeypatch.setattr(network, "own_addresses", lambda: {"127.0.0.2": "Wi-Fi"})
    with closing(ClassFolder(tmp_path)) as crashed:
        crashed.school.parts.put("open", ("127.0.0.2", time.time() - ago))
        crashed.store_changes()
    async with in_this_process(tmp_path) as server:
        assert server.listeners.is_listening_at("127.0.0.2") == reopens
