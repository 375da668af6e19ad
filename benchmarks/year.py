"""A year's work: what a tap costs with ten times the usual stored, as a ratio to the usual."""

import hashlib
import json
import os
import pickle
import statistics
import sys
import tempfile
from concurrent.futures import Future
from functools import partial
from itertools import count
from pathlib import Path

from measure import seconds
from PIL import Image

from seasonkit.hosts.server.app import Server
from seasonkit.hosts.server.visit import Visit
from seasonkit.hosts.store import Store
from seasonkit.lessons.marking.rubric import RUBRIC
from seasonkit.playroom.screen import PlayroomScreen

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
import marking_examples
import report_examples

TAPS, TIMES = 41, 10
FILES = 35


def compare(title, usual, larger):
    """Each is a dictionary of cases: a function that gets ready, and gives the tap to be timed."""
    print(f"{title:44}{'usual':>9}{f'×{TIMES}':>9}{'ratio':>7}")
    for name in usual:
        taps = usual[name](), larger[name]()
        rounds = [[1000 * seconds(tap) for tap in taps] for _ in range(TAPS)]  # they take turns
        small, large = map(statistics.median, zip(*rounds, strict=True))
        print(f"  {name:42}{small:6.1f} ms{large:6.1f} ms{large / small:6.2f}×", flush=True)


def at_once(job):
    outcome = Future()
    outcome.set_result(job())
    return outcome


def desk(folder, files):
    """A teacher's desk in `play`, and the way into it. Every file has a report of 120 kB."""
    server = Server(PlayroomScreen, Store(folder / f"marking-{files}.sqlite"), "en")
    visit: Visit = server.visit("a" * 32)
    visit._run, visit._send = at_once, json.dumps
    enter = partial(visit.update, partial(server.desk._enter, visit, server.desk._owner))
    enter()
    cells = report_examples.cells(report_examples.encoded(Image.effect_noise((180, 180), 60)))
    report = report_examples.report_of(cells * 2).dump()

    def file(at):
        saved = json.loads(marking_examples.file(f"Student {at}", **marking_examples.GOOD)[1])
        own = {"own": True, "nodes": [f"Student {at} wrote this. " * 1000]}
        return f"{at}.json", json.dumps(saved | {"report": [*report, own]}).encode()

    visit.tap("open", [file(at) for at in range(files)])
    assert len(visit.screen.marking.pile.papers) == files
    return visit, enter


def whole_pile(visit, enter):
    """What has to go through every file: seconds on the loop, since a worker does the rest."""

    def handed_over(job):
        hashlib.sha256(pickle.dumps(job))  # as `Workers.run` does
        return Future()

    visit._run = handed_over
    return seconds(enter), seconds(visit.tap, "pages", "records")


def marking(visit):
    students, numbers = list(visit.screen.marking.pile.papers), count()
    for student in students:
        visit.tap("level", student, f"{RUBRIC}Thinking", 3)
    her = students[7]

    def on(page, *actions):
        """Go to a page. The tap then does the actions in turn."""
        visit.tap("desk_page", 0)
        visit.tap("look", *page)

        def tap():
            action = actions[(number := next(numbers)) % len(actions)]
            visit.tap(*(action(number) if callable(action) else action))
            assert not visit._notice

        return tap

    def typed(about):
        return lambda number: ("comment", {json.dumps([her, about]): f"Say more {number}"})

    def in_turn(page, there, back):
        one, other = on(page, there), on(page, back)
        return lambda: (one(), other())

    grid, levels = ("", ""), [("level", her, f"{RUBRIC}Thinking", level) for level in (1, 2)]
    return {
        "a key in a comment, on her page": partial(on, (her, ""), typed("why")),
        "a key in a comment, on a question's page": partial(on, (her, "wins"), typed("wins")),
        "a key in a comment, beside her report": partial(on, (her, RUBRIC), typed("")),
        "a key in her name": partial(on, (her, ""), lambda at: ("rename", {her: f"Ana {at}"})),
        "a level of the rubric": partial(on, (her, RUBRIC), *levels),
        "another tab, and back to the grid": partial(
            in_turn, grid, ("desk_page", 1), ("desk_page", 0)
        ),
        "her report, and back to the grid": partial(
            in_turn, grid, ("look", her, RUBRIC), ("look", *grid)
        ),
    }


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(marking_examples.install(folder / "lessons"))
        print(f"Processor time a tap, median of {TAPS}")
        desks = [desk(folder, files) for files in (FILES, TIMES * FILES)]
        compare(f"Marking {FILES} files with reports", *(marking(visit) for visit, _ in desks))
        once = zip(*(whole_pile(*one) for one in desks), strict=True)
        for name, (small, large) in zip(
            ("unlocking the desk", "starting the PDF"), once, strict=True
        ):
            print(f"  {name + ', once':42}{small:6.2f} s {large:6.2f} s")


if __name__ == "__main__":
    main()
