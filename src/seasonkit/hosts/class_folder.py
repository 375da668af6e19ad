"""A teacher's folder of classes: a store for each class, and one for her key."""

import json
import re
import secrets
import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from seasonkit.classroom import repair
from seasonkit.classroom.parts import Parts
from seasonkit.classroom.room import Room
from seasonkit.classroom.school import School
from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.hosts.disk import backups, database
from seasonkit.hosts.disk.database import peek
from seasonkit.hosts.disk.deletions import Deletions
from seasonkit.hosts.disk.rescue import WHOLE
from seasonkit.hosts.store import Store

OWNER = "class"
SCHOOL_FILE = "teacher.sqlite"
_CLASS_NAME = re.compile(r"class-([0-9a-f]{8}[0-9a-fz][0-9a-f]{3})")
_FAMILY = 8  # a copy's id has this many of its class's digits, then "z", so that it comes later
_LOCK = "running.lock"
_STRAYS = {".DS_Store", "desktop.ini", "Thumbs.db", ".gitignore"}


class FolderError(Refusal):
    """A folder that cannot be used for classes."""


class ClassFolder:
    """Held by one server at a time. As with any store, what cannot be written waits in memory."""

    def __init__(self, path: Path, *, new_key: bool = False) -> None:
        self.path = path
        self._lock, self._deletions = _claim(path), Deletions(path)
        with suppress(OSError):
            self._deletions.folder.mkdir(mode=0o700, exist_ok=True)
        self._own = Store(path / SCHOOL_FILE)
        self._stores: dict[str, Store] = {}
        self._unopened: list[tuple[Path, str]] = []
        self._to_remove = {
            key for key in _ids_in(path.rglob("*class-*"), path) if key in self._deletions
        }
        rooms = [room for key in _class_ids(path) if (room := self._open(key))]
        self.school = School(self._open_own(), rooms)
        for room in rooms:
            if "z" in room.id and "copy" not in room.parts.stored:  # a kill cut this short
                self._add_copy(room, _file(path, room.id))
            self._open_copies(room)
        if new_key:
            self.school.new_key()
        self.store_changes()

    def problems(self) -> list[str]:
        """For the teacher."""
        unopened = _("The class in {path} cannot be opened, and has been left as it is. {why}")
        found = [unopened.format(path=path, why=why) for path, why in self._unopened]
        for key, room in self.school.rooms.items():
            if key in self._stores and (problem := self._stores[key].problem()):
                found.append(_("{name}: {value}").format(name=room.notices.name, value=problem))
        return [*found, *filter(None, [self._own.problem()])]

    def heard(self) -> None:
        for store in (*self._stores.values(), self._own):
            store.heard()

    def is_failing(self, room: Room) -> bool:
        return room.id in self._stores and bool(self._stores[room.id].failure)

    def store_changes(self) -> dict[str, list[str]]:
        """Each class's changes, all or none. Gives the names of the parts, by the class's id."""
        rooms = self.school.rooms
        for gone in self._stores.keys() - rooms.keys():
            self._deletions.add(gone)
            self._to_remove.add(gone)
            self._stores.pop(gone).close()
            self._own.write_for_good(OWNER, self.school.parts.take_changes())
        for gone in list(self._to_remove):
            with suppress(OSError):  # another program has it open, so try again
                self._remove_files(gone)
                self._deletions.discard(gone)
                self._to_remove.remove(gone)
        changed: dict[str, list[str]] = {}
        for room in [room for room in rooms.values() if room.parts.erased]:
            changed |= self._erase(room)
        for key, room in rooms.items():
            changed.setdefault(key, []).extend(_write(self._store(key), room.parts))
        _write(self._own, self.school.parts)
        return {key: names for key, names in changed.items() if names}

    def close(self) -> None:
        """A file that has been damaged meanwhile is made whole from what is still in memory."""
        kept = [(self._store(key), room.parts) for key, room in self.school.rooms.items()]
        for store, parts in (*kept, (self._own, self.school.parts)):
            store.check()
            store.write_again_if_gone(OWNER, parts.stored)
            store.close()
        self._lock.close()

    def _store(self, room_id: str) -> Store:
        if room_id not in self._stores:
            self._stores[room_id] = Store(_file(self.path, room_id))
        return self._stores[room_id]

    # Opening

    def _open_own(self) -> Parts:
        self._own.take_back_name()
        parts = Parts(self._own.read(OWNER))
        for name, text in list(parts.stored.items()):
            try:
                json.loads(text)
            except ValueError:  # her key and her choices are simply made again
                parts.drop(name)
        return parts

    def _open(self, room_id: str) -> Room | None:
        if room_id in self._to_remove:
            return None
        store = self._store(room_id)
        store.take_back_name()
        parts = Parts(store.read(OWNER))
        try:
            if store.failure and not parts.stored:
                raise Refusal(store.problem())
            if repair.is_newer(parts.stored):
                raise Refusal(_("A newer Seasonkit kept this class. Update Seasonkit to open it."))
            room = repair.sound_room(room_id, parts) or _mend(room_id, store)
        except (ValueError, OSError) as error:
            self._stores.pop(room_id).close()
            self._unopened.append((store.path, str(error)))
            return None
        _delete_again(room, self._deletions)
        return room

    def _open_copies(self, room: Room) -> None:
        """Either file may have work that the other lacks, so a copy becomes a class of its own."""
        for file in backups.renamed_copies(_file(self.path, room.id)):
            ids = iter(lambda: f"{room.id[:_FAMILY]}z{secrets.randbelow(4096):03x}", None)
            copy_id = next(key for key in ids if key not in _class_ids(self.path))
            with suppress(OSError):
                if not database.size(file):
                    continue
                database.move(file, _file(self.path, copy_id))
                if copy := self._open(copy_id):
                    self._add_copy(copy, file)

    def _add_copy(self, copy: Room, found: Path) -> None:
        self._store(copy.id).report("copy", name=found.name)
        copy.parts.put("copy", True)
        self.school.add_copy(copy)
        _write(self._store(copy.id), copy.parts)

    # Deleting

    def _erase(self, room: Room) -> dict[str, list[str]]:
        """Noted first, so that after a kill, a full disk or a rescue she is deleted again."""
        for student in room.parts.erased:
            self._deletions.add(student)
        self._open_copies(room)
        copies = [
            one for key, one in self.school.rooms.items() if key[:_FAMILY] == room.id[:_FAMILY]
        ]
        changed = {}
        for one in sorted(copies, key=lambda one: one is room):
            _delete_again(one, self._deletions)
            store = self._store(one.id)
            with suppress(OSError):
                self._remove_files(one.id, but=store)
            store.check()  # a rescue may bring back parts that have gone
            changes = one.parts.take_changes()
            on_disk = dict.fromkeys(store.read(OWNER).keys() - {WHOLE})
            store.write_for_good(OWNER, on_disk | one.parts.stored)
            changed[one.id], one.parts.erased = list(changes), []
        return changed

    def _remove_files(self, room_id: str, but: Store | None = None) -> None:
        """Under any name, and wherever a sync service has put them."""
        own = {but.path, Path(f"{but.path}-journal"), but.backups.folder} if but else set()
        for found in set(self.path.rglob(f"*class-{room_id}*")) - own:
            if found.is_dir():
                shutil.rmtree(found)
            else:
                found.unlink(missing_ok=True)


def _write(store: Store, parts: Parts) -> list[str]:
    changes, retrying = parts.take_changes(), store.failure
    store.write(OWNER, changes)
    if (changes or retrying) and not store.failure:
        store.write_again_if_gone(OWNER, parts.stored)
    return list(changes)


def _mend(room_id: str, store: Store) -> Room:
    parts, older = Parts(store.read(OWNER)), []
    for backup in store.backups.newest_first():
        with suppress(sqlite3.Error):
            older.append(peek(backup, OWNER))
    if parts.stored:
        shutil.copyfile(store.path, store.backups.place_for_damaged())
    if not store.problem():
        store.report("mended" if parts.stored else "lost")
    parts.become(repair.mended(parts.stored, older))
    return Room(room_id, parts)


def _delete_again(room: Room, deletions: Deletions) -> None:
    for student in list(room.roster.students.values()):
        if any(identity in deletions for identity in (student.id, *student.also)):
            room.delete(student)


def _file(folder: Path, room_id: str) -> Path:
    return folder / f"class-{room_id}.sqlite"


def _class_ids(folder: Path) -> list[str]:
    """Of every class that has a file, under any name, or backups."""
    files = (*folder.glob("*.sqlite"), *folder.glob(f"{backups.FOLDER}/*/*.sqlite"))
    return _ids_in(files, folder)


def _ids_in(files: Iterable[Path], folder: Path) -> list[str]:
    names = (str(file.relative_to(folder)) for file in files if not file.name.startswith("."))
    return sorted({found[1] for name in names if (found := _CLASS_NAME.search(name))})


def read_school(path: Path) -> School:
    """The classes as they are now, whether or not a server has them. Nothing is written."""
    deletions = Deletions(path)
    ids = [key for key in _class_ids(path) if key not in deletions]
    if not (ids or (path / SCHOOL_FILE).is_file()):
        raise FolderError(
            f"There is no class in {path}. Give the folder that `seasonkit class` printed when "
            "it started, or run that command first."
        )
    rooms = [_read_room(_file(path, key), key) for key in ids]
    for room in rooms:
        _delete_again(room, deletions)
    own = Parts()
    with suppress(sqlite3.Error, ValueError):  # it only says which class was open last
        own.put("current", Parts(peek(path / SCHOOL_FILE, OWNER)).get("current"))
    return School(own, rooms)


def _read_room(file: Path, room_id: str) -> Room:
    stored: dict[str, str] = {}
    try:
        with suppress(database.Damaged):
            stored = peek(file, OWNER) if file.exists() else {}
        if repair.is_newer(stored):
            raise database.Newer
    except sqlite3.Error as error:
        raise FolderError(f"The class in {file} cannot be read ({error}).") from error
    if room := repair.sound_room(room_id, Parts(stored)):
        return room
    raise FolderError(
        f"The class in {file} cannot be read, because that file is damaged, empty or renamed. "
        "Start `seasonkit class`, which rescues it."
    )


def _claim(path: Path) -> sqlite3.Connection:
    """Make the folder its owner's alone, and hold it. The system lets go if this process dies."""
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    found = {entry.name for entry in path.iterdir()}
    if found - _STRAYS and not (found & {SCHOOL_FILE, _LOCK} or _class_ids(path)):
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
