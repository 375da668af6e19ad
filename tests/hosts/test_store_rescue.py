"""A store's file is backed up, rescued when it is damaged, and says so until it is heard."""

import json
import os
import sqlite3
from contextlib import closing
from random import Random

import pytest

from seasonkit.hosts import store as store_module
from seasonkit.hosts.disk.backups import KEPT, Backups
from seasonkit.hosts.disk.database import peek
from seasonkit.hosts.disk.pages import Pages
from seasonkit.hosts.keeper import Keeper
from seasonkit.hosts.store import Store

PAGE = 4096


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.sqlite"


def marks(word):
    """Enough rows for trees with branches, and some that run over several pages."""
    lengths = [1, 40, 9, 300, 2] * 12 + [1500]
    return {f"paper {n} {'é' * n}": json.dumps(f"{word} {n} " * k) for n, k in enumerate(lengths)}


def write(path, parts):
    with closing(Store(path)) as store:
        store.write("teacher", parts)


def opened(path):
    with closing(Store(path)) as store:
        return store.read("teacher"), store.problem()


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


def test_pages_give_the_rows_that_sqlite_does(path):
    rng, store = Random(1), Store(path)
    for _ in range(400):
        name = "n" * rng.choice([1, 1, 990, 5000]) + str(rng.randrange(40))
        store.write("fox", {name: rng.choice([None, "é" * rng.randrange(6000), ""])})
    rows = {("fox", part): data for part, data in store.read("fox").items()}
    data = path.read_bytes()
    assert (Pages(data).rows(), Pages(data).keys()) == (rows, set(rows))
    no_table = data[:PAGE] + bytes(PAGE) + data[2 * PAGE :]
    assert Pages(no_table).keys() == set(rows)


@pytest.mark.parametrize("noise", [bytes, Random(2).randbytes], ids=["zeros", "noise"])
def test_damage_to_any_page_loses_no_row_and_brings_back_none_that_was_removed(tmp_path, noise):
    old, new = marks("old") | {"removed": "1"}, marks("new")
    write(source := tmp_path / "work.sqlite", old)
    backup = source.read_bytes()
    write(source, new | {"removed": None})
    good, rng, outcomes = source.read_bytes(), Random(3), set()
    for page in range(len(good) // PAGE):
        path = tmp_path / str(page) / "work.sqlite"
        Backups(path).folder.mkdir(parents=True)
        (Backups(path).folder / "1.sqlite").write_bytes(backup)
        path.write_bytes(good)
        overwrite(path, page * PAGE + (rng.choice([0, 1024, 3584]) if page else 0), noise(512))
        parts, problem = opened(path)
        assert parts.keys() == new.keys()
        assert all(parts[name] in (old[name], new[name]) for name in parts)
        assert parts == new or "from a backup" in problem
        outcomes.add(parts == new)
    assert outcomes == {True, False}


@pytest.mark.parametrize("page", [1, 2, 3], ids=["header", "table", "index"])
def test_with_no_backup_a_bad_root_loses_nothing(path, page):
    write(path, marks("a"))
    Backups(path).wipe()
    overwrite(path, (page - 1) * PAGE, bytes(512))
    damaged = path.read_bytes()
    parts, problem = opened(path)
    assert parts == marks("a") and "All of the work in it was rescued" in problem
    assert (Backups(path).folder / "damaged 1.sqlite").read_bytes() == damaged


def no_rows(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("DELETE FROM work")


LOSSES = {
    "empty": lambda path: path.write_bytes(b""),
    "missing": os.remove,
    "no rows": no_rows,
    "not a database": lambda path: path.write_bytes(b"sign in to see this file" * 99),
    "cut short": lambda path: os.truncate(path, 5 * PAGE + 100),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_lost_file_comes_back_however_often_and_says_so_until_heard(path, loss):
    write(path, marks("a"))
    for _ in range(KEPT + 1):
        LOSSES[loss](path)
        write(path, {"more": "1"})
    for _restart in range(2):
        parts, problem = opened(path)
        assert parts == marks("a") | {"more": "1"} and "from a backup" in problem
    assert [peek(file, "teacher").keys() >= marks("a").keys() for file in backups(path)] == [
        True
    ] * KEPT
    with closing(Store(path)) as store:
        assert list(store.owners()) == ["teacher"]
        store.heard()
    assert opened(path)[1] == ""


def backups(path):
    return Backups(path).newest_first()


def test_backups_take_their_order_from_no_clock(path):
    for number in range(12):
        write(path, {"a": str(number)})
        os.utime(backups(path)[0], (1e9 - number, 1e9 - number))
    path.unlink()
    assert (opened(path)[0], len(backups(path))) == ({"a": "11"}, KEPT)


def test_a_bad_backup_is_passed_over(path):
    write(path, marks("a"))
    write(path, {"b": "2"})
    for file in (path, backups(path)[0]):
        file.write_bytes(b"")
    assert opened(path)[0].items() >= marks("a").items()


def test_a_file_damaged_in_use_is_not_backed_up_and_is_written_again_whole(path, monkeypatch):
    monkeypatch.setattr(store_module, "BACKUP_EVERY", 0)
    keeper = Keeper(Store(path), "fox")
    keeper.set(essay="word " * 9000, taps=0)
    Store(path).write("owl", {"a": "1"})  # so that the keeper's connection reads the file again
    overwrite(path, path.read_bytes().rindex(b"word " * 400), bytes(512))
    for taps in range(1, KEPT + 2):
        keeper.set(taps=taps)
        assert all(peek(file, "fox") for file in backups(path))
    assert Keeper(Store(path), "fox").get("essay") == "word " * 9000
    assert "was damaged" in keeper.store.problem()


def test_a_second_process_follows_the_rescued_file(path):
    first = Store(path)
    first.write("fox", {"a": "1"})
    overwrite(path, 0, bytes(100))
    assert Store(path).read("fox") == {"a": "1"}
    first.write("fox", {"b": "2"})
    assert peek(path, "fox") == {"a": "1", "b": "2"}


@pytest.mark.parametrize("how", ["clear", "erase", "write"])
def test_what_is_emptied_on_purpose_stays_empty(path, how):
    write(path, {"a": "1"})
    with closing(Store(path)) as store:
        given = {"clear": (), "erase": ("teacher",), "write": ("teacher", {"a": None})}[how]
        getattr(store, how)(*given)
    assert opened(path) == ({}, "")
    path.unlink()
    assert opened(path) == ({}, "")


def test_work_on_the_screen_is_not_replaced_by_an_older_backup(path):
    keeper = Keeper(Store(path), "fox")
    for taps in (1, 2):
        keeper.keep({"taps": taps}, {"tapped": taps})
    path.write_bytes(b"")
    assert not keeper.catch_up()
    assert Keeper(Store(path), "fox").work() == {"taps": 2}


def test_only_a_stores_own_file_is_taken_for_a_renamed_one(path):
    with closing(sqlite3.connect(other := path.with_stem("homework"))) as database:
        database.executescript("CREATE TABLE a (b); INSERT INTO a VALUES (zeroblob(99999))")
    before = other.read_bytes()
    write(path.with_stem("work (1)"), {"a": "1"})
    Store(path).take_back_name()
    parts, problem = opened(path)
    assert (parts, other.read_bytes()) == ({"a": "1"}, before) and "work (1).sqlite" in problem
