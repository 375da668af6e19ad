"""Work on disk, in SQLite: for each owner, named parts of text.

Nothing here raises because of the disk. What cannot be written waits in memory, so play goes on.
A file that is damaged, emptied or missing is rescued. `problem()` says what has happened.
"""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, suppress
from errno import EDQUOT, ENOSPC
from pathlib import Path
from typing import Any

from seasonkit.core.i18n import N_, _
from seasonkit.hosts.disk import database, reports
from seasonkit.hosts.disk.backups import Backups, renamed_copies
from seasonkit.hosts.disk.database import OWN, Damaged, Key
from seasonkit.hosts.disk.rescue import WHOLE, rescue

BACKUP_EVERY = 120  # seconds, while there is something new
_ERASING = "erasing"  # a note that stays until no trace of what was deleted is left
_REMOVE = "DELETE FROM work WHERE owner = ? AND part = ?"
_FULL = N_(
    "The disk is full, so work is not being kept. You can play on. Make room, or use Save. ({path})"
)
_REFUSED = N_(
    "Work is not being kept, because {path} cannot be written. You can play on, and use Save."
)
_NEWER = N_(
    "Work is not being kept, because a newer Seasonkit wrote {path}. Update Seasonkit to open it."
)


class Store:
    def __init__(self, path: Path) -> None:
        """No file is made until there is something to write."""
        self.path = path
        self.failure = ""
        self._connection: sqlite3.Connection | None = None
        self._connected_to: int | None = None
        self._waiting: dict[Key, str | None] = {}
        self._unread: set[str] = set()  # never written, or that would replace work not yet seen
        self._notes: dict[str, str] = {}  # the store's own parts
        self._backed_up, self._backup_due = True, time.monotonic()

    @property
    def backups(self) -> Backups:
        return Backups(self.path)

    def follow(self, path: Path) -> None:
        """Use the file at another place from now on."""
        if path != self.path:
            self._disconnect()
            self.path, self._notes, self._backup_due = path, {}, time.monotonic()

    def close(self) -> None:
        self._back_up()
        self._disconnect()

    def check(self) -> None:
        """Have the whole file checked at its next use."""
        self._disconnect()

    # Reading

    def read(self, owner: str) -> dict[str, str]:
        parts: dict[str, str | None] = {}
        if owner not in self._unread and not self._try(lambda: parts.update(self._select(owner))):
            self._unread.add(owner)
        parts |= {part: data for (whose, part), data in self._waiting.items() if whose == owner}
        return {part: data for part, data in parts.items() if data is not None}

    def on_disk(self, owner: str, part: str) -> str | None:
        """What the file has now: another process may have written it, or it may have gone."""
        found = self._ask("SELECT data FROM work WHERE owner = ? AND part = ?", owner, part)
        return found[0][0] if found else None

    def owners(self) -> dict[str, int]:
        """Everyone who has work in the file, and its size in bytes."""
        sizes = "SELECT owner, sum(length(CAST(data AS BLOB))) FROM work WHERE owner != ?"
        return dict(self._ask(f"{sizes} GROUP BY owner", OWN))

    def abouts(self) -> dict[str, str | None]:
        """Everyone who has work in the file, and her part `about`. No other part is read."""
        about = "SELECT data FROM work WHERE owner = each.owner AND part = 'about'"
        each = "SELECT DISTINCT owner FROM work WHERE owner != ?"
        return dict(self._ask(f"SELECT owner, ({about}) FROM ({each}) AS each", OWN))

    # Writing

    def write(self, owner: str, parts: Mapping[str, str | None]) -> None:
        """All of the parts or none. None removes one. With no parts, it does what is overdue."""
        self._waiting |= {(owner, part): data for part, data in parts.items()}
        if self._waiting or _ERASING in self._notes:
            self._try(self._flush)
        if time.monotonic() >= self._backup_due:
            self._back_up()

    def write_again_if_gone(self, owner: str, every_part: Mapping[str, str]) -> None:
        """A file that has been rescued or begun anew needs them all."""
        if every_part and not self.on_disk(owner, WHOLE):
            self.write(owner, {**every_part, WHOLE: "true"})

    def write_for_good(self, owner: str, parts: Mapping[str, str | None]) -> None:
        """Leave no trace of what these remove or replace, in the file or in any backup."""
        self._waiting[OWN, _ERASING] = "true"
        self.write(owner, parts)

    def erase(self, owner: str, parts: Iterable[str] | None = None) -> None:
        """Delete an owner's work for good, or these parts of it."""
        self.write_for_good(owner, dict.fromkeys(self.read(owner) if parts is None else parts))

    def copy_to(self, path: Path) -> None:
        """A whole copy, even while another process is writing. This one may raise."""
        make_folder(path.parent)
        with closing(sqlite3.connect(path)) as copy:
            self._open().backup(copy)

    def clear(self) -> None:
        """Remove everyone's work. This one may raise."""
        with self._open() as connection:
            self.backups.forget()
            connection.execute("DELETE FROM work")
        self._notes, self._backed_up = {}, True

    def take_back_name(self) -> None:
        """If a sync service has renamed the file. Only for a store whose name is like no other."""
        with suppress(OSError):
            if database.size(self.path):
                return
            log = Path(f"{self.path}-wal")  # which may have kept its name, and have the table
            found = renamed_copies(self.path)
            if copies := [file for file in found if database.size(log) or database.is_store(file)]:
                database.move(copies[0], self.path)
                self.report("renamed", name=copies[0].name)

    # Saying what has happened

    def problem(self) -> str:
        """What to tell the viewer, or ""."""
        if self.failure:
            return _(self.failure).format(path=self.path)
        return " ".join(reports.in_words(self._notes, self.path))

    def report(self, kind: str, **fields: str) -> None:
        self.write(OWN, {reports.PREFIX + kind: json.dumps(fields)})

    def heard(self) -> None:
        """The reports have been answered, so they end."""
        if not self.failure:  # which was shown in their place
            self.write(OWN, {part: None for part in self._notes if part != _ERASING})

    # The file

    def _exists(self) -> bool:
        return self.path.exists() or bool(self.backups.newest_first())

    def _select(self, owner: str) -> dict[str, str]:
        try:
            return database.parts_of(self._open(), owner) if self._exists() else {}
        except sqlite3.OperationalError:  # what cannot be written may still be read
            if not database.size(self.path):
                raise
            return database.peek(self.path, owner)

    def _ask(self, query: str, *values: str) -> list[Any]:
        try:
            return self._open().execute(query, values).fetchall() if self._exists() else []
        except (sqlite3.Error, OSError):
            self._disconnect()
            return []

    def _flush(self) -> None:
        ready = {key: data for key, data in self._waiting.items() if key[0] not in self._unread}
        if not (ready or _ERASING in self._notes):
            return
        if (OWN, _ERASING) in ready:
            # The backups go first, so that no kill leaves one that could undo the deletion.
            self._disconnect()
            self._open()  # which checks that the file can do without them
            self.backups.wipe()
        with self._open() as connection:
            for key, data in ready.items():
                if data is None:
                    connection.execute(_REMOVE, key)
                else:
                    connection.execute(database.ADD, (*key, data, time.time()))
            emptied = None in ready.values() and not database.has_rows(connection)
            if emptied:
                self.backups.forget()
        for key in ready:
            del self._waiting[key]
        self._backed_up = emptied
        if any(owner == OWN for owner, _part in ready):
            self._notes = database.parts_of(connection, OWN)
        self._finish_erasing(connection)
        if not self._waiting:
            self.failure = ""

    def _finish_erasing(self, connection: sqlite3.Connection) -> None:
        if _ERASING in self._notes:
            self.backups.wipe()
            connection.execute("VACUUM")  # pages keep scraps of rows that have moved
            with connection:
                connection.execute(_REMOVE, (OWN, _ERASING))
            del self._notes[_ERASING]
            self._backed_up, self._backup_due = False, time.monotonic()

    def _back_up(self) -> None:
        if self._backed_up or self.failure or _ERASING in self._notes:
            return
        self._backup_due = time.monotonic() + BACKUP_EVERY
        try:
            if self._exists() and database.has_rows(connection := self._open()):
                self.backups.add(connection)
            self._backed_up = True
        except (sqlite3.Error, OSError):
            self._disconnect()  # so that the file is checked at its next use

    def _open(self) -> sqlite3.Connection:
        if self._connection and self._connected_to == self._file_number():
            return self._connection
        self._disconnect()
        make_folder(self.path.parent)
        try:
            connection = self._connect()
        except Damaged:
            rescue(self.path)
            connection = self._connect()
        self._connection, self._connected_to = connection, self._file_number()
        self._notes = database.parts_of(connection, OWN)
        with suppress(sqlite3.Error, OSError):  # the next write tries again
            self._finish_erasing(connection)
        return connection

    def _connect(self) -> sqlite3.Connection:
        had_work = bool(self.backups.newest_first())
        if had_work and not database.size(self.path):
            raise Damaged
        connection = database.connect(self.path)
        if had_work and not database.has_rows(connection):
            connection.close()
            raise Damaged
        return connection

    def _file_number(self) -> int | None:
        """It changes if the file is emptied, or another is put in its place."""
        with suppress(OSError):
            found = self.path.stat()
            return found.st_ino if found.st_size else None
        return None

    def _disconnect(self) -> None:
        if self._connection:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None

    def _try(self, step: Callable[[], None]) -> bool:
        """After damage it is tried again, since opening the file afresh rescues it."""
        for last in (False, True):
            try:
                with database.noticing_damage():
                    step()
                return True
            except (sqlite3.Error, OSError) as error:
                self._disconnect()
                if last or not isinstance(error, Damaged):
                    self.failure = _failure(error)
                    break
        return False


def _failure(error: Exception) -> str:
    if isinstance(error, database.Newer):
        return _NEWER
    full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return _FULL if full or getattr(error, "errno", None) in (ENOSPC, EDQUOT) else _REFUSED


def make_folder(folder: Path) -> None:
    """For its owner alone, and out of git."""
    if not folder.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / ".gitignore").write_bytes(b"*\n")
