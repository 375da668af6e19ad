"""A teacher's folder of classes: a store for each class, and one for her key."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from seasonkit.classes.parts import Parts
from seasonkit.classes.room import Room
from seasonkit.classes.school import School
from seasonkit.hosts.store import Store, peek
from seasonkit.i18n import _

OWNER = "class"
SCHOOL_FILE, CLASS_FILES = "teacher.sqlite", "class-????????????.sqlite"
_LOCK = "running.lock"
_STRAYS = {".DS_Store", "desktop.ini", "Thumbs.db", ".gitignore"}
_UNREADABLE = (ValueError, TypeError, LookupError, sqlite3.Error)


class FolderError(ValueError):
    """A folder that cannot be used for classes."""


class ClassFolder:
    """Held by one server at a time. As with any store, what cannot be written waits in memory."""

    def __init__(self, path: Path, *, new_key: bool = False) -> None:
        self.path = path
        self._lock = _claim(path)
        self._stores = {"": Store(path / SCHOOL_FILE)}
        self._unopened: list[tuple[Path, str]] = []
        rooms = [room for file in sorted(path.glob(CLASS_FILES)) if (room := self._open(file))]
        self.school = School(Parts(self._stores[""].read(OWNER)), rooms)
        if new_key:
            self.school.new_key()
        self.store_changes()

    def problems(self) -> list[str]:
        """For the teacher."""
        unopened = _("The class in {path} cannot be opened, and has been left as it is. {why}")
        found = [unopened.format(path=path, why=why) for path, why in self._unopened]
        return [*found, *filter(None, (store.problem() for store in self._stores.values()))]

    def is_failing(self, room: Room) -> bool:
        return room.id in self._stores and bool(self._stores[room.id].failure)

    def store_changes(self) -> dict[str, list[str]]:
        """Each class's changes, all or none. Gives the names of the parts, by the class's id."""
        rooms = self.school.rooms
        for gone in self._stores.keys() - {"", *rooms}:
            self._stores.pop(gone).close()
            self._remove(f"class-{gone}*")
        changed = {key: self._write(key, room.parts) for key, room in rooms.items()}
        self._write("", self.school.parts)
        return {key: names for key, names in changed.items() if names}

    def close(self) -> None:
        for store in self._stores.values():
            store.close()
        self._lock.close()

    def _open(self, file: Path) -> Room | None:
        room_id = room_id_of(file)
        store = self._stores[room_id] = Store(file)
        parts = Parts(store.read(OWNER))
        try:
            return Room(room_id, parts)
        except _UNREADABLE as error:
            self._stores.pop(room_id).close()
            why = store.problem() or (str(error) if isinstance(error, ValueError) else "")
            if parts.stored or why:  # or else it was cut off before its first write
                self._unopened.append((file, why))
            return None

    def _write(self, key: str, parts: Parts) -> list[str]:
        retry = key in self._stores and self._stores[key].failure
        if not ((changes := parts.take_changes()) or parts.must_scrub or retry):
            return []
        if key not in self._stores:
            self._stores[key] = Store(self.path / f"class-{key}.sqlite")
        store = self._stores[key]
        store.write(OWNER, changes)
        if not store.failure:
            store.write_again_if_gone(OWNER, parts.stored)
        if parts.must_scrub:
            parts.must_scrub = not store.scrub()
            self._remove(f"{store.path.stem} (damaged *")
        return list(changes)

    def _remove(self, pattern: str) -> None:
        for file in self.path.glob(pattern):
            file.unlink()


def room_id_of(file: Path) -> str:
    return file.stem.removeprefix("class-")


def read_school(path: Path) -> School:
    """The classes as they are now, whether or not a server has them. Nothing is written."""
    if not (path / SCHOOL_FILE).is_file():
        raise FolderError(
            f"There is no class in {path}. Give the folder that `seasonkit class` printed when "
            "it started, or run that command first."
        )
    rooms = []
    for file in sorted(path.glob(CLASS_FILES)):
        try:
            rooms.append(Room(room_id_of(file), Parts(peek(file, OWNER))))
        except _UNREADABLE as error:
            raise FolderError(
                f"The class in {file} cannot be read ({error}). Run `seasonkit class` to see "
                "what is wrong, or move that file away."
            ) from error
    own: dict[str, str] = {}
    with suppress(sqlite3.Error):  # it only says which class was open last
        own = peek(path / SCHOOL_FILE, OWNER)
    return School(Parts(own), rooms)


def _claim(path: Path) -> sqlite3.Connection:
    """Make the folder its owner's alone, and hold it. The system lets go if this process dies."""
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    found = {entry.name for entry in path.iterdir()}
    if found - _STRAYS and not found & {SCHOOL_FILE, _LOCK}:
        raise FolderError(
            f"{path} already holds other things. A class needs a folder of its own: name a new one."
        )
    path.chmod(0o700)
    (path / ".gitignore").write_bytes(b"*\n")
    try:
        lock = sqlite3.connect(path / _LOCK, timeout=0, isolation_level=None)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise FolderError(f"{path} cannot be written ({error}). Choose another.") from None
        raise FolderError(
            f"Seasonkit is already running the classes in {path}. Use the window that is open, "
            "or stop it there with Ctrl+C."
        ) from None
    return lock
