"""Move or copy a notebook's work along with the notebook. None is ever written over."""

import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from seasonkit.hosts.disk.database import peek
from seasonkit.hosts.notebook import places
from seasonkit.hosts.notebook.places import NOTEBOOK, store_path
from seasonkit.hosts.store import Store, make_folder

MOMENT = "%Y-%m-%d %H.%M.%S.%f"


def aside(notebook: Path) -> Path:
    """A new place for a notebook that is being replaced, where it still finds its work."""
    make_folder(store_path(notebook).parent)
    folder = notebook.parent / places.SET_ASIDE / datetime.now().strftime(MOMENT)
    while folder.exists():  # a coarse clock, or one that has gone back
        folder = folder.with_name(f"{folder.name}+")
    folder.mkdir(parents=True)
    return folder / notebook.name


def copy_work(old: Path, new: Path, *, move: bool = False) -> None:
    """Through SQLite and never by the file's name, since a kernel may have either one open."""
    source, target = store_path(old), store_path(new)
    if source.exists() and target.exists() and source.samefile(target):
        return  # only the capitals have changed, on a disk that ignores them
    if has_work(new):  # left by an earlier notebook of that name
        copy_work(new, aside(new), move=True)
    if source.exists():
        with closing(Store(source)) as store:
            store.copy_to(target)
            if move:
                store.clear()


def adopt(notebook: Path) -> None:
    """For a notebook that got its name behind Jupyter's back: its outputs tell the old one."""
    for output in places.marked_outputs(places.saved_cells(notebook)):
        old = output["metadata"][places.MARK].get("notebook")  # a still has none
        if old and not store_path(notebook).exists():
            with suppress(sqlite3.Error, OSError):
                copy_work(notebook.with_name(Path(old).name), notebook)


def release_names(folder: Path) -> None:
    """Set aside the work of notebooks that have gone, so that new ones of those names are fresh."""
    for gone in named_in(folder):
        with suppress(sqlite3.Error, OSError):
            if not gone.exists() and has_work(gone):
                for notebook in folder.glob("*.ipynb"):
                    adopt(notebook)
                copy_work(gone, aside(gone), move=True)


def named_in(folder: Path) -> list[Path]:
    """The notebooks that have a file of work in this folder, though they may have gone."""
    return [folder / f"{kept.stem}.ipynb" for kept in (folder / places.FOLDER).glob("*.sqlite")]


def has_work(notebook: Path) -> bool:
    """Raises if its file cannot be read, which is not the same as having none."""
    if not store_path(notebook).exists():
        return False
    with closing(Store(store_path(notebook))) as store:
        owners = store.owners()
    if not owners:
        peek(store_path(notebook), NOTEBOOK)
    return bool(owners.keys() - {NOTEBOOK})
