"""Make a rehearsed notebook fresh again, before projecting it: no results, and no kept games.

One of the kit's own student lessons is put back as it was handed out; any other notebook keeps
its text and code. The notebook and its work are first copied to .seasonkit/set-aside beside it.
"""

import argparse
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from seasonkit import i18n, resources
from seasonkit.cli.errors import CommandError
from seasonkit.cli.handing_out import write_whole
from seasonkit.hosts.notebook import moving
from seasonkit.hosts.notebook.places import store_path
from seasonkit.hosts.store import make_folder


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
    fresh = {path: _fresh_copy(path) for path in paths}  # all are read before any is changed
    for path in paths:
        moving.adopt(path)
    for path, data in fresh.items():
        if data == path.read_bytes() and not store_path(path).exists():
            continue
        make_folder(store_path(path).parent)
        backup = moving.aside(path)
        write_whole(backup, path.read_bytes())
        try:
            moving.copy_work(path, backup, move=True)
        except sqlite3.Error as error:
            problem = f"Cannot clear {store_path(path)} ({error}). Move it away, and try again."
            raise CommandError(problem) from None
        write_whole(path, data)
        print(f"Reset {path}. The old one, with its work, is {backup}")
    print("All fresh. If one is open in JupyterLab, choose File > Reload Notebook from Disk.")
    return 0


def _notebooks(given: Path) -> list[Path]:
    found = sorted(given.glob("[!.]*.ipynb")) if given.is_dir() else [given] * given.is_file()
    if not found:
        raise CommandError(f"There is no notebook at {given}. Name one, or its folder.")
    return found


def _fresh_copy(path: Path) -> bytes:
    from seasonkit.lessons import copies

    try:
        notebook = copies.read(path)
    except copies.LessonError as error:
        raise CommandError(f"Nothing was changed, because of {path}. {error}") from None
    if any("teacher" in cell.metadata.get("tags", ()) for cell in notebook.cells):
        return path.read_bytes()  # its outputs are the answer key
    sources = {cell.source for cell in notebook.cells}
    in_its_language = max(
        _as_handed_out(path.name),
        key=lambda copy: sum(cell.source in sources for cell in copy.cells),
        default=None,
    )
    ids = {cell.get("id") for cell in notebook.cells}
    if in_its_language and ids <= {cell.id for cell in in_its_language.cells}:  # she added none
        return copies.as_text(in_its_language).encode()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return copies.as_text(notebook).encode()


def _as_handed_out(name: str) -> Iterator[Any]:
    """The course's student notebook of this name, if there is one, in each language."""
    from seasonkit.lessons import copies, editions

    source = resources.folder("notebooks") / "teacher" / name
    for code in i18n.LANGUAGES if source.is_file() else ():
        with i18n.speaking(code):
            teachers = copies.read(source) if code == "en" else editions.translated(source)
            students = copies.student_copy(teachers, source.stem)
        yield students
