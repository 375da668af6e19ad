"""Make a notebook fresh, for the next student or after a rehearsal: no results, and no kept games.

A student's lesson is put back as it was handed out; any other notebook keeps its text and code.
Nothing is deleted: Start fresh, in the notebook's toolbar, can bring the old one back.
"""

import argparse
import sqlite3
from pathlib import Path

from seasonkit.core.errors import CommandError
from seasonkit.hosts.notebook import originals, renames, set_aside
from seasonkit.hosts.notebook.places import store_path
from seasonkit.lessons.builder.cell_outputs import LessonError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "notebooks",
        nargs="+",
        type=Path,
        metavar="NOTEBOOK",
        help="a notebook, or a folder of them",
    )


def run(args: argparse.Namespace) -> int:
    paths = [path for given in args.notebooks for path in _notebooks(given.expanduser())]
    for path in paths:
        renames.adopt(path)
    fresh = {path: _fresh_copy(path) for path in paths}  # all are read before any is changed
    with_code = []
    for path, (data, keeps_code) in fresh.items():
        try:
            old = set_aside.start_fresh(path, data)
        except sqlite3.Error as error:
            problem = f"Cannot clear {store_path(path)} ({error}). Move it away, and try again."
            raise CommandError(problem) from None
        if old:
            print(f"Reset {path}. The old one, with its work, is {old}")
        if keeps_code:
            with_code.append(path.name)
    if with_code:
        print(f"Games and answers are fresh. The code is as it was in: {', '.join(with_code)}")
    else:
        print("All fresh.")
    return 0


def _notebooks(given: Path) -> list[Path]:
    found = sorted(given.glob("[!.]*.ipynb")) if given.is_dir() else [given] * given.is_file()
    if not found:
        raise CommandError(f"There is no notebook at {given}. Name one, or its folder.")
    return found


def _fresh_copy(path: Path) -> tuple[bytes, bool]:
    try:
        return originals.fresh_copy(path)
    except LessonError as error:
        raise CommandError(f"Nothing was changed, because of {path}. {error}") from None
