"""`seasonkit class` under load, through real sockets. Each student taps every two seconds."""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import psutil

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from devices import Device, as_a_command, free_port, plan

from seasonkit.hosts.class_folder import read_school

STUDENTS, CLASSES, EVERY, SECONDS = 35, 10, 2.0, 40
PING = 1.5  # seconds, as a page does
ROUNDS = {
    "own boards": {"activity": "own"},
    "harvest tables": {"activity": "tables"},
    "card tables": {"activity": "tables", "game": "cards"},
}


async def ping(device):
    while True:
        await asyncio.sleep(PING)
        await device.socket.write_message("ping")
        device.received.clear()


async def tap_away(device, rng, times, every, seconds):
    """A child who has no move opens and shuts How to play, so that nobody ever stops tapping."""
    end = time.monotonic() + seconds
    await asyncio.sleep(rng.uniform(0, every))
    while time.monotonic() < end:
        offered = device.offered
        if ["again"] in offered:
            await device.tap("again")
            device.games_ended += 1
        elif not await device.move(rng):
            await device.tap("dialog", "" if ["dialog", ""] in offered else "help")
        times.append(device.waited)
        await asyncio.sleep(rng.uniform(0.5 * every, 1.5 * every))


async def play(devices, watchers, every=EVERY, seconds=SECONDS):
    times, rng = [], Random(1)
    pings = [asyncio.create_task(ping(device)) for device in (*devices, *watchers)]
    await asyncio.gather(*(tap_away(device, rng, times, every, seconds) for device in devices))
    for task in pings:
        task.cancel()
    return 1000 * statistics.quantiles(times, n=20)[-1], len(times)


async def gather_class(address, size):
    devices = await asyncio.gather(*(Device().join(address) for _ in range(size)))
    for device in devices:
        device.games_ended = 0
    return devices


async def one_class(folder, size, choices, **pace):
    with as_a_command(folder, free_port()) as server:
        teacher = await Device().open(server.teacher)
        projector = Device()
        projector.cookies = dict(teacher.cookies)
        await projector.open(teacher.url.replace("teacher", "projector"))
        began = time.perf_counter()
        devices = await gather_class(server.students, size)
        joining = time.perf_counter() - began, sum(device.offers("roll") for device in devices)
        await plan(teacher, **choices)
        await teacher.tap("project", 1)
        return *await play(devices, [teacher, projector], **pace), *joining


async def many_classes(folder):
    with as_a_command(folder, free_port()) as server:
        teacher, classes = await Device().open(server.teacher), []
        for count in range(CLASSES):
            if count:
                await teacher.tap("tab", "classes")
                await teacher.tap("add", count)
            address = server.students[:-6] + read_school(folder).current.notices.code
            classes.append(await gather_class(address, STUDENTS))
            await plan(teacher, activity="own", length="short")
        await teacher.tap("tab", "tally")
        devices = [device for class_ in classes for device in class_]
        slowest, taps = await play(devices, [teacher], seconds=2 * SECONDS)
        await teacher.until(lambda: "How did our class do?" in teacher.view["html"])
        main = psutil.Process(server.process.pid)
        sizes = [one.memory_info().rss / 1e6 for one in (main, *main.children(recursive=True))]
        seen = sum(device.games_ended + device.offers("again") for device in devices)
    rooms = read_school(folder).rooms.values()  # after the kill
    counted = sum(len(room.results.tally.entries) for room in rooms)
    tables = [table for room in rooms for table in room.round.tables.values()]
    print(f"{CLASSES} classes of {STUDENTS}: {taps} taps, 95th percentile {slowest:.0f} ms")
    print(f"  server {sizes[0]:.0f} MB, or {sum(sizes):.0f} MB with the process that draws charts")
    print(f"  after kill -9: {len(tables)} boards; {counted} games counted, of {seen} seen to end")


async def measure(scratch):
    print(f"95th-percentile answer in ms: a lone student, {STUDENTS} students, and the ratio")
    for name, choices in ROUNDS.items():
        # The lone student taps oftener, to have enough taps for a percentile.
        lone = await one_class(scratch / f"lone {name}", 1, choices, every=0.25)
        slowest, taps, seconds, boards = await one_class(scratch / name, STUDENTS, choices)
        print(f"{name:16}{lone[0]:7.1f}{slowest:7.1f}{slowest / lone[0]:6.1f}×", end="   ")
        print(f"({taps} taps; joining at once, {boards} had a board in {seconds:.1f} s)")
    await many_classes(scratch / "many")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(scratch)))


if __name__ == "__main__":
    main()
