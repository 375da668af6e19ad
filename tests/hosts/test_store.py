"""The store keeps what it is given, and a bad disk stops nobody playing."""

import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from seasonkit.hosts.disk import database
from seasonkit.hosts.keeper import Keeper
from seasonkit.hosts.store import Store


@pytest.fixture
def path(tmp_path):
    return tmp_path / "kept" / "work.sqlite"


def written(path, **parts):
    with closing(Store(path)) as store:
        store.write("fox", parts)
    return path.read_bytes()


def test_reading_makes_no_file_and_writing_makes_a_private_one(path):
    store = Store(path)
    assert (store.read("fox"), path.parent.exists()) == ({}, False)
    store.write("fox", {"a": "1", "b": "2"})
    store.write("fox", {"a": None})
    assert (Store(path).read("fox"), Store(path).read("owl")) == ({"b": "2"}, {})
    assert (path.parent / ".gitignore").read_text() == "*\n"


def test_with_a_full_disk_work_waits_and_is_written_once_there_is_room(path):
    store = Store(path)
    store.write("fox", {"a": "1"})
    store._open().execute("PRAGMA max_page_count = 1")
    store.write("fox", {"a": "2", "b": "x" * 100_000})
    assert "disk is full" in store.problem()
    assert (store.read("fox")["a"], Store(path).read("fox")) == ("2", {"a": "1"})
    store.write("owl", {"a": "3"})  # on a new connection, which has no such limit
    assert (store.problem(), Store(path).read("fox")["a"]) == ("", "2")


def test_a_folder_that_cannot_be_written_is_named(path):
    path.parent.write_text("a file in the way stops even root")
    store = Store(path)
    store.write("fox", {"a": "1"})
    assert f"{path} cannot be written" in store.problem()
    assert store.read("fox") == {"a": "1"}


def test_a_newer_kits_file_is_left_alone(path):
    written(path, a="1")
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    before, store = path.read_bytes(), Store(path)
    assert store.read("fox") == {}
    store.write("fox", {"a": "2"})
    store.write("owl", {"a": "2"})
    assert "newer Seasonkit" in store.problem()
    assert (store.read("fox"), path.read_bytes()) == ({"a": "2"}, before)


def test_a_deleted_file_is_written_again_whole(path):
    keeper = Keeper(Store(path), "fox")
    keeper.keep({"a": 1, "b": 2}, {})
    shutil.rmtree(path.parent)
    keeper.keep({"a": 1, "b": 3}, {})
    assert Keeper(Store(path), "fox").work() == {"a": 1, "b": 3}


def test_work_outlasts_any_clock(path, monkeypatch):
    written(path, a="1")
    monkeypatch.setattr(time, "time", lambda: 1e10)
    store = Store(path)
    store.write("owl", {"a": "2"})
    assert (store.read("fox"), store.read("owl")) == ({"a": "1"}, {"a": "2"})


def test_owners_are_listed_with_their_sizes_and_can_be_erased(path):
    store = Store(path)
    assert store.owners() == {}
    store.write("fox", {"a": "Zebulon", "b": "é"})
    store.write("owl", {"a": "Quimby", "b": "2"})
    assert store.owners() == {"fox": 9, "owl": 7}
    store.erase("fox")
    store.erase("owl", ["a"])
    assert store.owners() == {"owl": 1}
    left = b"".join(file.read_bytes() for file in path.parent.rglob("*") if file.is_file())
    assert b"Zebulon" not in left and b"Quimby" not in left


def killed_after(path, script):
    """What a process leaves that runs this SQL and never closes the file."""
    path.parent.mkdir(exist_ok=True)
    program = (
        "import os, sqlite3, sys; file = sqlite3.connect(sys.argv[1], isolation_level=None);"
        "file.executescript(sys.argv[2]); os._exit(0)"
    )
    subprocess.run([sys.executable, "-S", "-c", program, path, script], check=True)


@pytest.fixture
def no_shared_memory(monkeypatch):
    """As on a network drive: this way of reaching files cannot share memory."""
    uri, way = database.uri, "win32-none" if sys.platform == "win32" else "unix-dotfile"
    monkeypatch.setattr(database, "uri", lambda *given: f"{uri(*given)}&vfs={way}")


@pytest.mark.parametrize("read", [database.peek, lambda path, owner: Store(path).read(owner)])
def test_version_1_opens_with_its_log_and_no_shared_memory(path, no_shared_memory, read):
    version_1 = database.SCHEMA.replace(f"= {database.VERSION}", "= 1")
    add = "INSERT INTO work VALUES ('fox', 'a', '1', 0)"
    killed_after(path, f"PRAGMA journal_mode = WAL; {version_1} {add}")
    assert b"fox" in Path(f"{path}-wal").read_bytes() and b"fox" not in path.read_bytes()
    assert read(path, "fox") == {"a": "1"}
    written(path, b="2")
    assert read(path, "fox") == {"a": "1", "b": "2"}
    assert path.read_bytes()[18:20] == b"\1\1"  # a write-ahead log would make these 2
    assert not [*path.parent.glob("*-wal"), *path.parent.glob("*-shm")]


@pytest.mark.parametrize("read", [database.peek, lambda path, owner: Store(path).read(owner)])
def test_a_write_that_a_kill_cut_short_is_taken_back(path, read):
    before = written(path, **{str(n): "old" * 999 for n in range(99)})
    killed_after(path, "PRAGMA cache_size = 1; BEGIN; UPDATE work SET data = upper(data)")
    assert path.read_bytes() != before
    assert set(read(path, "fox").values()) == {"old" * 999}


@pytest.mark.parametrize("place", [r"\\server\share\Room 12 #1?%41.sqlite", r"Z:\Zoë\a.sqlite"])
def test_a_windows_path_reaches_sqlite_as_it_is(place):
    scheme, host, escaped, query, _ = urlsplit(database.uri(PureWindowsPath(place), "mode=rw"))
    assert (scheme, host, unquote(escaped), query) == ("file", "", place, "mode=rw")


def test_a_folder_may_have_any_name(tmp_path):
    path = tmp_path / "Zoë [12] #1 %41" / "work.sqlite"
    written(path, a="1")
    path.write_bytes(b"")
    assert Store(path).read("fox") == database.peek(path, "fox") == {"a": "1"}
