"""What `seasonkit lab` adds to a start page: a teacher's own lessons, and her way into marking.

They are one cell, which is kept up to date even in a page that someone has played in.
"""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat.v4

from seasonkit.core.i18n import _, language
from seasonkit.hosts.notebook.places import saved_cells, write_whole
from seasonkit.lessons.builder import copies, stills

_ID = "own-menu"
_MARKUP = re.compile(r"[][\\`*_<>$&~]")
_v4: Any = nbformat.v4


def set_menu(page: Path, markdown: str) -> None:
    """With no `markdown`, a page that has no edits is once more as it was handed out."""
    if markdown or any(cell.get("id") == _ID for cell in saved_cells(page)):
        with suppress(copies.LessonError):  # she is told of a damaged page when she opens it
            write_whole(page, _with_menu(copies.read(page), markdown))


def keeping_menu(page: Path, fresh: bytes) -> bytes:
    """A fresh copy of a notebook, with the menu that it has now."""
    menu = "".join(part for c in saved_cells(page) if c.get("id") == _ID for part in c["source"])
    had_one = f'"id": "{_ID}"'.encode() in fresh
    return _with_menu(_v4.reads(fresh.decode()), menu) if menu or had_one else fresh


def for_students(page: Path, lessons: Path) -> str:
    links = _links(page, lessons.glob("[!.]*.ipynb"))
    return links and _headed("##", _("From your teacher"), links)


def for_teacher(page: Path, lessons: Iterable[Path]) -> str:
    """Also makes the notebook for marking, unless she has it already."""
    marking = page.parents[1] / "marking.ipynb"
    if not marking.exists():
        write_whole(marking, copies.as_text(_marking()).encode())
    return _headed("##", _("For you"), f"{_links(page, [marking])}\n{_links(page, lessons)}")


def _headed(level: str, heading: str, text: str) -> str:
    return f"{level} {heading}\n\n{text}".strip()


def _with_menu(notebook: copies.Notebook, markdown: str) -> bytes:
    cells = notebook.cells = [cell for cell in notebook.cells if cell.get("id") != _ID]
    if markdown:
        cells.insert(1, _v4.new_markdown_cell(markdown, id=_ID))
    return copies.as_text(notebook).encode()


def _links(page: Path, notebooks: Iterable[Path]) -> str:
    titles = {path: _title(path) for path in sorted(notebooks)}
    lines = []
    for path, title in titles.items():
        is_shared = list(titles.values()).count(title) > 1
        words = _MARKUP.sub(r"\\\g<0>", f"{title} ({path.name})" if is_shared else title)
        lines.append(f"- [{words}]({quote(Path(os.path.relpath(path, page.parent)).as_posix())})")
    return "\n".join(lines)


def _title(notebook: Path) -> str:
    with suppress(copies.LessonError):
        for cell in copies.read(notebook).cells:
            if cell.cell_type == "markdown" and (found := re.search(r"(?m)^# +(.+)", cell.source)):
                return found[1].strip()
    return notebook.stem


def _marking() -> copies.Notebook:
    words = _(
        "Open the files that your students handed in, or one ZIP file of them all. Your comments "
        "and levels are kept with this notebook."
    )
    code = "from seasonkit.lessons import open_answers\n"
    if language() != "en":
        code = f'from seasonkit import set_language\n{code}\nset_language("{language()}")'
    still = stills.of_screen({"name": _("Marking"), "icon": "owl"})
    cells = [
        _v4.new_markdown_cell(_headed("#", _("Mark what was handed in"), words)),
        _v4.new_code_cell(f"{code}\ngrid = open_answers()\ngrid", outputs=[still]),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return _v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
