"""The store keeps what it is given, and a bad disk stops nobody playing."""

import sqlite3
import time
from contextlib import closing

import pytest

from seasonkit.hosts.keeping import Keeper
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


@pytest.mark.parametrize("start", [0, 4096])
def test_a_damaged_file_is_set_aside_and_never_replaced(path, start):
    for number in (1, 2):
        good = written(path, a="x" * 20_000)
        path.write_bytes(damaged := good[:start] + b"\x07" * (len(good) - start))
        with closing(Store(path)) as store:
            assert store.read("fox") == {}
            store.write("fox", {"a": "1"})
            aside = path.with_name(f"work (damaged {number}).sqlite")
            assert str(aside) in store.problem()
        assert aside.read_bytes() == damaged
        with closing(Store(path)) as store:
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
    for file in path.parent.iterdir():
        file.unlink()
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
