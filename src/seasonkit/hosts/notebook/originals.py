"""A notebook as it was before anyone worked in it."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from seasonkit.core import i18n, resources
from seasonkit.hosts.notebook.places import MARK, NOTEBOOK, lesson_in, store_path
from seasonkit.hosts.store import Store
from seasonkit.lessons.builder.cell_outputs import RUN, STILL, source_digest

_HANDED_OUT = "as handed out"
_SAVED = "saved"


def remember(notebook: Path, metadata: dict[str, Any]) -> None:
    """Before Jupyter first saves over a lesson, which may be a teacher's own and the only copy.

    `metadata` is that of the notebook that is being saved.
    """
    if isinstance(mark := metadata.get(MARK), dict) and "lesson" in mark:
        mark[_SAVED] = True
        with suppress(OSError, ValueError), closing(Store(store_path(notebook))) as store:
            if _is_untouched(json.loads(data := notebook.read_bytes())):
                store.write(NOTEBOOK, {_HANDED_OUT: data.decode()})


def fresh_copy(path: Path) -> tuple[bytes, bool]:
    """The notebook to start afresh with, and whether it has the code that is in it now."""
    from seasonkit.hosts.notebook.start_page import keeping_menu

    fresh, has_her_code = _as_it_was(path)
    return keeping_menu(path, fresh), has_her_code


def handed_out(path: Path, sources: Iterable[str]) -> set[str]:
    """Which of these cells' sources came with the lesson. If that is not known, none."""
    from seasonkit.lessons.builder import copies

    if given := copies.read(path).metadata.get(MARK, {}).get("given"):
        return {source for source in sources if source_digest(source) in given}
    fresh, is_hers = fresh_copy(path)
    return set() if is_hers else {"".join(cell["source"]) for cell in json.loads(fresh)["cells"]}


def _as_it_was(path: Path) -> tuple[bytes, bool]:
    from seasonkit.lessons.builder import copies

    notebook = copies.read(path)
    if any("teacher" in cell.metadata.get("tags", ()) for cell in notebook.cells):
        return path.read_bytes(), True  # its outputs are the answer key
    with closing(Store(store_path(path))) as store:
        remembered = store.on_disk(NOTEBOOK, _HANDED_OUT)
    if remembered and not _is_untouched(notebook):
        return remembered.encode(), False
    sources = {cell.source for cell in notebook.cells}
    ids = {cell.get("id") for cell in notebook.cells}
    course = max(
        _in_each_language(lesson_in(notebook.metadata) or path.stem),
        key=lambda copy: sum(cell.source in sources for cell in copy.cells),
        default=None,
    )
    if course:
        has_added = not ids <= {cell.id for cell in course.cells}
        # A teacher's own version of a lesson, or a notebook that only has a lesson's name.
        is_another = has_added and (_is_untouched(notebook) or not lesson_in(notebook.metadata))
        if not is_another:
            return copies.as_text(course).encode(), False
    for cell in notebook.cells:
        marks = (output.get("metadata", {}).get(MARK, {}) for output in cell.get("outputs", ()))
        if cell.get("execution_count") or any(mark.get(STILL) != RUN for mark in marks):
            cell.outputs, cell.execution_count = [], None
    return copies.as_text(notebook).encode(), not _is_untouched(notebook)


def _is_untouched(notebook: dict[str, Any]) -> bool:
    """Is it a lesson as `seasonkit lessons` wrote it? A kernel adds Python's version."""
    metadata = notebook.get("metadata", {})
    return (
        bool(lesson_in(metadata))
        and _SAVED not in metadata[MARK]
        and metadata.get("language_info") == {"name": "python"}
        and not any(cell.get("execution_count") for cell in notebook.get("cells", ()))
    )


def _in_each_language(lesson: str) -> Iterator[Any]:
    """The course's student notebook of this lesson, if it has one."""
    from seasonkit.lessons.builder import copies, editions

    source = resources.folder("notebooks") / "teacher" / f"{Path(lesson).name}.ipynb"
    for code in i18n.LANGUAGES if source.is_file() else ():
        with i18n.speaking(code):
            teachers = copies.read(source) if code == "en" else editions.translated(source)
            students = copies.student_copy(teachers, source.stem)
        yield students
