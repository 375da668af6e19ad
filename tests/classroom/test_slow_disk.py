"""A class's taps share commits, and none is shown before its commit."""

import asyncio
import sqlite3

from devices import Device, in_this_process, plan
from loops import run

from seasonkit.hosts.store import Store


async def class_of(server, size):
    devices = [await Device().join(server.students) for _ in range(size)]
    await plan(server.teacher, activity="own")
    for device in devices:
        await device.send({"browser": ""})  # so that it has been sent all that there is
    return devices


def test_taps_that_wait_together_are_committed_together(tmp_path, monkeypatch):
    async def lesson():
        async with in_this_process(tmp_path / "class") as server:
            devices, events, flush = await class_of(server, 12), [], Store._flush
            monkeypatch.setattr(Store, "_flush", lambda s: (flush(s), events.append("commit")))
            for socket in server.sockets:
                if socket.visit not in server.hub.staff.values():
                    write = socket._write
                    socket._write = lambda text, write=write: (events.append("sent"), write(text))
            await asyncio.gather(*(device.tap("roll") for device in devices))
            assert events[0] == "commit" and events.count("commit") <= 3

    run(lesson())


def test_the_answer_to_a_tap_whose_commit_fails_says_so(tmp_path, monkeypatch):
    def refuse(_store):
        raise sqlite3.OperationalError

    async def lesson():
        async with in_this_process(tmp_path / "class") as server:
            [device] = await class_of(server, 1)
            monkeypatch.setattr(Store, "_flush", refuse)
            device.received.clear()
            await device.tap("roll")
            assert all("Work is not being kept" in message for message in device.received)

    run(lesson())
