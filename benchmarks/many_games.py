"""A tap's cost with 1,000 finished games and with 10,000, through real sockets to real servers.

The two sizes take turns, so that whatever else the computer is doing falls on both.
"""

import asyncio
import statistics
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from random import Random

sys.path += [str(Path(__file__).parents[1] / "tests" / name) for name in ("support", "browser")]
from devices import Device, as_a_command, free_port
from launching import serving

from seasonkit.classroom.plans import OWN_BOARDS, Plan
from seasonkit.harvest import Rules
from seasonkit.harvest.match.match import ROLL
from seasonkit.harvest.match.settings import Settings
from seasonkit.hosts.class_folder import ClassFolder
from seasonkit.tally.file import write_tally

SIZES, STUDENTS, TURNS = (1_000, 10_000), 35, 40
CHART = "How did our class do?"


def fill(path, size):
    """A class in which each student has played one tiny game, copied until there are enough."""
    folder = ClassFolder(path)
    room = folder.school.current
    for device in map(str, range(STUDENTS)):
        room.online.add(device)
        room.put_at(room.roster.add(), device)
    room.start(Plan(OWN_BOARDS).choosing(board=Settings(Rules(1, per_crop=1))))
    for device in room.online:
        while not (match := room.table_at(device).match).over:
            room.play(device, (*match.view(0).moves, ROLL)[0], match.version)
    results, copies = room.results, []
    for number in range(size - STUDENTS):
        played = results.tally.entries[number % STUDENTS]
        copies.append(replace(played, id=f"{number:05}", deal="", fingerprint=""))
        room.parts.put(f"game/{copies[-1].id}", results.records[played.id])
    for entry in copies:
        results.tally.receive(entry)
    results.keep()
    folder.store_changes()
    folder.close()
    return results.tally.entries


async def use_tally(device, times, where):
    await device.fill("type", team=f"Team {len(times[f'{where}: a keystroke'])}")
    times[f"{where}: a keystroke"].append(device.waited)
    for name, do in {"a result": ["result", "won"], "Undo": ["undo"]}.items():
        await device.tap(*do)
        times[f"{where}: {name}"].append(device.waited)


async def one_turn(teacher, student, alone, times, rng):
    while not student.offers("again"):
        await student.move(rng)
        name = "a game's last move" if student.offers("again") else "a student's move"
        times[f"Class: {name}"].append(student.waited)
    await student.tap("again")
    for tab in "students", "rounds", "lessons", "classes", "tally":
        await teacher.tap("tab", tab)
        times[f"Class: the tab {tab}"].append(teacher.waited)
    await use_tally(teacher, times, "Class tally")
    await use_tally(alone, times, "No-code tally")
    await alone.tap("tab", "harvest")
    await alone.tap("roll")
    times["No-code: a tap on another tab"].append(alone.waited)
    await alone.tap("tab", "tally")


async def during(student, teacher, *do):
    """A student's longest wait while the teacher's file is made, and how long the file takes."""
    waits, files = [], len(teacher.downloads)
    asked = asyncio.create_task(teacher.tap(*do))
    while len(teacher.downloads) == files:
        await student.tap("dialog", "" if ["dialog", ""] in student.offered else "help")
        waits.append(student.waited)
    await asked
    return max(waits), sum(waits)


async def open_pages(servers, scratch, size):
    games = fill(scratch / "class", size)
    class_ = servers.enter_context(as_a_command(scratch / "class", free_port()))
    play = servers.enter_context(serving(scratch, "play"))
    teacher, alone = await Device().open(class_.teacher), await Device().open(play.url)
    for device in teacher, alone:
        await device.tap("tab", "tally")
    await alone.socket.write_message(write_tally(games), binary=True)
    await alone.send({"do": ["open"], "files": ["tally.csv"]})
    for device in teacher, alone:
        await device.until(lambda device=device: CHART in device.view["html"])
    return teacher, await Device().join(class_.students), alone


async def measure(scratch):
    rng, times = Random(1), {size: defaultdict(list) for size in SIZES}
    with ExitStack() as servers:
        pages = {size: await open_pages(servers, scratch / str(size), size) for size in SIZES}
        for _turn in range(TURNS):
            for size in SIZES:
                await one_turn(*pages[size], times[size], rng)
        print("Median answer in ms with {:,} games, with {:,}, and the ratio".format(*SIZES))
        for name in times[SIZES[0]]:
            usual, year = (1000 * statistics.median(times[size][name]) for size in SIZES)
            print(f"{name:34}{usual:7.1f}{year:7.1f}{year / usual:6.2f}×")
        teacher, student, _alone = pages[SIZES[-1]]
        for tab, do in {"tally": "save", "classes": "export"}.items():
            await teacher.tap("tab", tab)
            longest, whole = await during(student, teacher, do)
            print(f"{do} takes {whole:.1f} s; a student waits {1000 * longest:.0f} ms at most")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(scratch)))


if __name__ == "__main__":
    main()
