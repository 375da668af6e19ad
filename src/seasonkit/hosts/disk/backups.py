"""The last few good copies of a store's file, and any damaged ones, in a folder beside it."""

import os
import shutil
import sqlite3
from contextlib import closing
from glob import escape
from itertools import count
from pathlib import Path

from seasonkit.hosts.disk import database

FOLDER = "backups"
KEPT = 3


class Backups:
    """They are numbered in the order that they were made, so a wrong clock changes nothing."""

    def __init__(self, path: Path) -> None:
        self.path, self.folder = path, path.parent / FOLDER / path.stem

    def newest_first(self) -> list[Path]:
        numbered = (file for file in self.folder.glob("*.sqlite") if file.stem.isdecimal())
        return sorted(numbered, key=lambda file: int(file.stem), reverse=True)

    def add(self, source: sqlite3.Connection) -> Path:
        """Only a finished copy that passes its check takes an old one's place."""
        older = self.newest_first()
        place = self.folder / f"{int(older[0].stem) + 1 if older else 1}.sqlite"
        self._copy(source, place)
        for file in older[KEPT - 1 :]:
            file.unlink(missing_ok=True)
        return place

    def restore(self, source: sqlite3.Connection) -> None:
        """Put this in the file's place. It is a backup first, in case of a kill halfway."""
        self.add(source)
        if database.size(self.path):
            database.move(self.path, self.place_for_damaged())
        else:  # a log that has lost its file must not be applied to the new one
            database.move(self.path, self.folder / "emptied.sqlite")
        self._copy(source, self.path)

    def place_for_damaged(self) -> Path:
        self._make_folder()
        places = (self.folder / f"damaged {number}.sqlite" for number in count(1))
        return next(place for place in places if not place.exists())

    def forget(self) -> None:
        """For a file that has been emptied on purpose."""
        for file in self.newest_first():
            file.unlink(missing_ok=True)

    def wipe(self) -> None:
        """Every copy, with the damaged ones that version 1 left beside the file."""
        if self.folder.exists():
            shutil.rmtree(self.folder)
        for file in self.path.parent.glob(f"{escape(self.path.stem)} (damaged *"):
            file.unlink()

    def _copy(self, source: sqlite3.Connection, place: Path) -> None:
        self._make_folder()
        unfinished = self.folder / f"unfinished {os.getpid()}"
        unfinished.unlink(missing_ok=True)
        try:
            with closing(sqlite3.connect(unfinished)) as copy, database.noticing_damage():
                copy.execute("PRAGMA journal_mode = OFF")
                source.backup(copy)
                database.check(copy)
                if not database.has_rows(copy):
                    raise database.Damaged
            unfinished.replace(place)
        finally:
            unfinished.unlink(missing_ok=True)

    def _make_folder(self) -> None:
        for folder in (self.folder.parent, self.folder):
            folder.mkdir(mode=0o700, exist_ok=True)


def renamed_copies(path: Path) -> list[Path]:
    """As a sync service names them: `x (1).sqlite`, `x (conflicted copy).sqlite`, `x-PC.sqlite`."""
    found = path.parent.glob(f"*{escape(path.stem)}*.sqlite")
    copies = (file for file in found if file != path and not file.name.startswith("."))
    return sorted(copies, key=lambda file: (-database.size(file), file.name))
