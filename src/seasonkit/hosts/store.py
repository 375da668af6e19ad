"""Work on disk, in SQLite: for each owner, named parts of text.

Nothing here raises because of the disk. What cannot be written waits in memory, so play goes on,
and `problem()` says what is wrong.
"""

import sqlite3
import time
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from errno import EDQUOT, ENOSPC
from itertools import count
from pathlib import Path

from seasonkit.i18n import N_, _

VERSION = 2
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS work (
        owner TEXT, part TEXT, data TEXT NOT NULL, written REAL NOT NULL, PRIMARY KEY (owner, part)
    );
    PRAGMA user_version = {VERSION};
    COMMIT;
"""
_PARTS_OF = "SELECT part, data FROM work WHERE owner = ?"
_FULL = N_(
    "The disk is full, so work is not being kept. You can play on. Make room, or use Save. ({path})"
)
_REFUSED = N_(
    "Work is not being kept, because {path} cannot be written. You can play on, and use Save."
)
_NEWER = N_(
    "Work is not being kept, because a newer Seasonkit wrote {path}. Update Seasonkit to open it."
)
_DAMAGED = N_("The file of kept work was damaged, so a new one was begun. The old is now {path}.")


class _Newer(sqlite3.Error):
    def __str__(self) -> str:
        return "a newer Seasonkit wrote it"


class Store:
    def __init__(self, path: Path) -> None:
        """No file is made until there is something to write."""
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._waiting: dict[tuple[str, str], str | None] = {}
        self._unread: set[str] = set()  # never written, or that would replace work not yet seen
        self.failure = ""
        self.set_aside: Path | None = None

    def problem(self) -> str:
        """What to tell the viewer, or ""."""
        if self.failure:
            return _(self.failure).format(path=self.path)
        return _(_DAMAGED).format(path=self.set_aside) if self.set_aside else ""

    def follow(self, path: Path) -> None:
        """Use the file at another place from now on."""
        if path != self.path:
            self.close()
            self.path = path

    def read(self, owner: str) -> dict[str, str]:
        parts: dict[str, str | None] = {}
        if owner not in self._unread:
            try:
                parts |= self._select(owner)
            except (sqlite3.Error, OSError) as error:
                if not self._recover(error):
                    self._unread.add(owner)
        parts |= {part: data for (whose, part), data in self._waiting.items() if whose == owner}
        return {part: data for part, data in parts.items() if data is not None}

    def write(self, owner: str, parts: Mapping[str, str | None]) -> None:
        """All of the parts or none. None removes one."""
        self._waiting |= {(owner, part): data for part, data in parts.items()}
        for _attempt in range(2):
            try:
                return self._flush()
            except (sqlite3.Error, OSError) as error:
                if not self._recover(error):
                    break

    def write_again_if_gone(self, owner: str, every_part: Mapping[str, str]) -> None:
        """A file that has been damaged or deleted is begun anew, and then needs them all."""
        if every_part and not self.on_disk(owner, "whole"):
            self.write(owner, {**every_part, "whole": "true"})

    def on_disk(self, owner: str, part: str) -> str | None:
        """What the file has now: another process may have written it, or it may have gone."""
        return self._first("SELECT data FROM work WHERE owner = ? AND part = ?", owner, part)

    def is_empty(self) -> bool:
        return self._first("SELECT owner FROM work LIMIT 1") is None

    def owners(self) -> dict[str, int]:
        """Everyone who has work in the file, and its size in bytes."""
        sizes = "SELECT owner, sum(length(CAST(data AS BLOB))) FROM work GROUP BY owner"
        with suppress(sqlite3.Error, OSError):
            if self.path.exists():
                return dict(self._open().execute(sizes))
        return {}

    def erase(self, owner: str, parts: Iterable[str] | None = None) -> None:
        """Delete an owner's work for good, or these parts of it."""
        self.write(owner, dict.fromkeys(self.read(owner) if parts is None else parts))
        self.scrub()

    def copy_to(self, path: Path) -> None:
        """A whole copy, even while another process is writing. This one may raise."""
        make_folder(path.parent)
        with closing(sqlite3.connect(path)) as copy:
            self._open().backup(copy)

    def clear(self) -> None:
        """Remove everyone's work. This one may raise."""
        with self._open() as database:
            database.execute("DELETE FROM work")

    def scrub(self) -> bool:
        """Leave no trace of what has been removed, in the file or its log. False to try again."""
        try:
            database = self._open()
            database.execute("VACUUM")
            being_read = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except (sqlite3.Error, OSError) as error:
            return self._recover(error)
        return not (being_read or self.failure)

    def close(self) -> None:
        if self._connection:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None

    def _first(self, query: str, *values: str) -> str | None:
        with suppress(sqlite3.Error, OSError):
            if self.path.exists() and (row := self._open().execute(query, values).fetchone()):
                return str(row[0])
        return None

    def _select(self, owner: str) -> dict[str, str]:
        if not self.path.exists():
            return {}
        try:
            return dict(self._open().execute(_PARTS_OF, (owner,)))
        except sqlite3.OperationalError:
            return peek(self.path, owner)

    def _flush(self) -> None:
        ready = {key: data for key, data in self._waiting.items() if key[0] not in self._unread}
        if not ready:
            return
        with self._open() as database:
            for key, data in ready.items():
                if data is None:
                    database.execute("DELETE FROM work WHERE owner = ? AND part = ?", key)
                else:
                    row = (*key, data, time.time())
                    database.execute("INSERT OR REPLACE INTO work VALUES (?, ?, ?, ?)", row)
        for key in ready:
            del self._waiting[key]
        if not self._waiting:
            self.failure = ""

    def _open(self) -> sqlite3.Connection:
        if self._connection and self.path.exists():
            return self._connection
        self.close()
        make_folder(self.path.parent)
        database = sqlite3.connect(self.path, timeout=2, check_same_thread=False)
        try:
            version = _check_version(database)
            if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("the file fails its check")
            # A commit then outlives a killed process, without a wait for the disk at every tap.
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            database.execute("PRAGMA secure_delete = ON")
            if version < VERSION:
                database.executescript(_SCHEMA)
        except BaseException:
            database.close()
            raise
        self._connection = database
        return database

    def _recover(self, error: Exception) -> bool:
        """Note what went wrong. True if the file was damaged, and is now out of the way."""
        self.close()
        if type(error) is sqlite3.DatabaseError:
            with suppress(OSError):
                self.set_aside = _move_aside(self.path)
                return True
        code = getattr(error, "sqlite_errorcode", None)
        full = code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
        full = full or getattr(error, "errno", None) in (ENOSPC, EDQUOT)
        self.failure = _NEWER if isinstance(error, _Newer) else _FULL if full else _REFUSED
        return False


def peek(path: Path, owner: str) -> dict[str, str]:
    """An owner's parts, even while another process writes. It changes nothing, and may raise."""

    def read(how: str) -> dict[str, str]:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True)) as database:
            _check_version(database)
            return dict(database.execute(_PARTS_OF, (owner,)))

    try:
        return read("mode=ro")
    except sqlite3.OperationalError:
        # With no room or no right to make its side files, the file can still be read.
        return read("immutable=1")


def _check_version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise _Newer
    return version


def make_folder(folder: Path) -> None:
    """For its owner alone, and out of git."""
    if not folder.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / ".gitignore").write_bytes(b"*\n")


def _move_aside(path: Path) -> Path:
    places = (path.with_stem(f"{path.stem} (damaged {number})") for number in count(1))
    place = next(place for place in places if not place.exists())
    for ending in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{place}{ending}")
    return place
