"""Replace a store's file that is damaged, empty or missing with a good one."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from seasonkit.hosts.disk import database, reports
from seasonkit.hosts.disk.backups import Backups
from seasonkit.hosts.disk.database import OWN, Key
from seasonkit.hosts.disk.pages import Pages

WHOLE = "whole"  # a part that says that the file has all of its owner's others


def rescue(path: Path) -> None:
    """Every row that can still be read, and the rest from the backups."""
    pages = Pages(path.read_bytes() if path.exists() else b"")
    rows, keys = pages.rows(), pages.keys()
    harmed = {owner for owner, _part in keys - rows.keys()} if keys else None
    outcome = "rescued" if harmed == set() else "partly"
    if outcome == "partly" and (older := _backed_up(path, keys)).keys() - rows.keys():
        outcome = "patched" if rows else "restored"
        rows = older | rows
    # Without WHOLE, whoever still has her work in memory writes it all again.
    for owner in {owner for owner, _part in rows} if harmed is None else harmed:
        rows.pop((owner, WHOLE), None)
    rows[OWN, reports.PREFIX + (outcome if rows else "lost")] = "{}"
    with closing(sqlite3.connect(":memory:")) as new:
        new.executescript(database.SCHEMA)
        with new:
            new.executemany(database.ADD, [(*key, data, time.time()) for key, data in rows.items()])
        Backups(path).restore(new)


def _backed_up(path: Path, keys: set[Key] | None) -> dict[Key, str]:
    """The newest copy of each of these rows, or of every row. A backup may be damaged too."""
    rows: dict[Key, str] = {}
    for backup in Backups(path).newest_first():
        pages = Pages(backup.read_bytes())
        rows, keys = pages.rows() | rows, keys or pages.keys()
    wanted = (key for key in rows if key[0] != OWN and (keys is None or key in keys))
    return {key: rows[key] for key in wanted}
