"""A notebook's work follows it when it is renamed, moved or copied, and goes when it does."""

import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from seasonkit.hosts.notebook import places
from seasonkit.hosts.notebook.places import store_path
from seasonkit.hosts.store import Store


def aside(notebook: Path) -> Path:
    """A new place for a notebook that is being replaced, where it still finds its work."""
    moment = datetime.now().strftime("%Y-%m-%d %H.%M.%S.%f")
    return store_path(notebook).parent / "set-aside" / moment / notebook.name


def copy_work(old: Path, new: Path, *, move: bool = False) -> None:
    """Through SQLite and never by the file's name, since a kernel may have either one open."""
    if _has_work(new):  # left by an earlier notebook of that name
        copy_work(new, aside(new), move=True)
    if _has_work(old):
        with closing(Store(store_path(old))) as store:
            store.copy_to(store_path(new))
            if move:
                store.clear()


def adopt(notebook: Path) -> None:
    """For a notebook that got its name behind Jupyter's back: its outputs tell the old one."""
    for _cell, output in places.marked_outputs(places.saved_cells(notebook)):
        old = notebook.with_name(Path(output["metadata"][places.MARK]["notebook"]).name)
        if not store_path(notebook).exists():
            with suppress(sqlite3.Error, OSError):
                copy_work(old, notebook)


def release_names(folder: Path) -> None:
    """Clear the work of notebooks that have gone, so that new ones of those names are fresh."""
    names = (folder / f"{kept.stem}.ipynb" for kept in (folder / places.FOLDER).glob("*.sqlite"))
    for gone in [name for name in names if not name.exists() and _has_work(name)]:
        for notebook in folder.glob("*.ipynb"):
            adopt(notebook)
        with suppress(sqlite3.Error, OSError):
            copy_work(gone, aside(gone), move=True)


def _has_work(notebook: Path) -> bool:
    with closing(Store(store_path(notebook))) as store:
        return not store.is_empty()
