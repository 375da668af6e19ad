"""A store's SQLite file: its one table, and how it is opened, checked and moved."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

VERSION = 2
OWN = ""  # the owner of the store's notes to itself
ADD = "INSERT OR REPLACE INTO work VALUES (?, ?, ?, ?)"
SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS work (
        owner TEXT, part TEXT, data TEXT NOT NULL, written REAL NOT NULL, PRIMARY KEY (owner, part)
    );
    PRAGMA user_version = {VERSION};
    COMMIT;
"""
_LOGS = ("-wal", "-journal")
# What a file's contents can cause, as against its disk. None is for text that is not UTF-8.
_DAMAGE = (None, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

Key = tuple[str, str]  # an owner and a part


class Damaged(sqlite3.DatabaseError):
    def __str__(self) -> str:
        return "it is damaged"


class Newer(sqlite3.Error):
    def __str__(self) -> str:
        return "a newer Seasonkit wrote it"


def connect(path: Path) -> sqlite3.Connection:
    """A file that has passed its check, in today's format. It is made if need be."""
    database = sqlite3.connect(uri(path, "mode=rwc"), uri=True, timeout=2, check_same_thread=False)
    try:
        with noticing_damage():
            version = _begin(database)
            # A write-ahead log needs shared memory, which a network drive does not have.
            database.execute("PRAGMA journal_mode = TRUNCATE")
            database.execute("PRAGMA locking_mode = NORMAL")
            database.execute("PRAGMA synchronous = NORMAL")
            database.execute("PRAGMA secure_delete = ON")
            database.execute("PRAGMA temp_store = MEMORY")
            if version or database.execute("SELECT 1 FROM sqlite_master").fetchall():
                check(database)
            if version < VERSION:
                database.executescript(SCHEMA)
                Path(f"{path}-shm").unlink(missing_ok=True)
    except BaseException:
        database.close()
        raise
    return database


def check(database: sqlite3.Connection) -> None:
    """SQLite checks the file's structure, but not the text in its rows."""
    with noticing_damage():
        if database.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise Damaged
        for row in database.execute("SELECT owner, part, data FROM work"):
            check_text(*row)


def check_text(*values: object) -> None:
    if not all(isinstance(value, str) and "\0" not in value for value in values):
        raise Damaged


def parts_of(database: sqlite3.Connection, owner: str) -> dict[str, str]:
    with noticing_damage():
        parts = dict(database.execute("SELECT part, data FROM work WHERE owner = ?", (owner,)))
    check_text(*parts, *parts.values())
    return parts


def has_rows(database: sqlite3.Connection) -> bool:
    return bool(database.execute("SELECT 1 FROM work LIMIT 1").fetchall())


def peek(path: Path, owner: str) -> dict[str, str]:
    """An owner's parts, even while another process writes. It changes no work, and may raise."""

    def read(how: str) -> dict[str, str]:
        with closing(sqlite3.connect(uri(path, how), uri=True)) as database, noticing_damage():
            _begin(database)
            check(database)
            return parts_of(database, owner)

    try:
        return read("mode=rw")  # so that SQLite can take back a write that a kill cut short
    except sqlite3.OperationalError as error:
        logged = any(size(Path(f"{path}{ending}")) for ending in _LOGS)
        if logged or error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise
        return read("immutable=1")  # version 1, in a folder that cannot be written


def uri(path: PurePath, query: str) -> str:
    """All of the path is escaped, since SQLite refuses the host in `file://server/share`."""
    return f"file:{quote(os.fsencode(path), safe='')}?{query}"


@contextmanager
def noticing_damage() -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", None)
        if (code and code & 0xFF) in _DAMAGE:
            raise Damaged from error
        raise


def size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def is_store(path: Path) -> bool:
    """As against another program's file. This cannot change it, as opening it in SQLite might."""
    files = filter(Path.exists, (path, Path(f"{path}-wal")))
    return any(b"PRIMARY KEY (owner, part)" in file.read_bytes() for file in files)


def move(path: Path, place: Path) -> None:
    """With its log, which may hold its newest work."""
    for ending in (*_LOGS, "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").replace(f"{place}{ending}")


def _begin(database: sqlite3.Connection) -> int:
    """The file's version. Version 1 has a write-ahead log: this reads it without shared memory."""
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise Newer
    return version
