"""Ids for rows typed with none. Two classes may type the same row, so a whole sheet is compared.

Such a row's id names its sheet, what it said and its place. So even a tally that was corrected,
saved and opened again knows which sheets are in it. A sheet gets a new name at each opening, since
only the teacher knows whether two that are alike are one.
"""

import re
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from seasonkit.harvest.rules import dump_rules
from seasonkit.tally.entries import Entry, digest

_ID = re.compile(r"TYPED-(\w{8})-(\w{8})-([0-9]{1,6})")
# An edited or sorted sheet is known by this many unlike rows, if they are this much of it.
_TELLING_ROWS, _TELLING_SHARE = 4, 0.75


class TypedRow(NamedTuple):
    sheet: str
    place: int
    said: str


def with_ids(entries: Sequence[Entry]) -> list[Entry]:
    said = [digest([e.team, e.strategy, dump_rules(e.rules), *e.outcome[1:]]) for e in entries]
    sheet = secrets.token_hex(4).upper()
    rows = enumerate(zip(entries, said, strict=True), 1)
    return [replace(entry, id=f"TYPED-{sheet}-{row}-{place}") for place, (entry, row) in rows]


def typed_row(game_id: str) -> TypedRow | None:
    found = _ID.fullmatch(game_id)
    return TypedRow(found[1], int(found[3]), found[2]) if found else None


def sheets_among(ids: Iterable[str]) -> dict[str, list[str]]:
    """What each sheet's rows said, in order."""
    sheets = defaultdict(list)
    for row in sorted(filter(None, map(typed_row, set(ids)))):
        sheets[row.sheet].append(row.said)
    return sheets


def seen_before(sheet: Sequence[Entry], known_ids: set[str]) -> set[str]:
    """The ids of this sheet's rows that seem to have come already, in another copy of it."""
    rows = {entry.id: row for entry in sheet if (row := typed_row(entry.id))}
    ((name, said),) = sheets_among(rows).items()
    copies = (old for n, old in sheets_among(known_ids).items() if n != name and _alike(old, said))
    earlier = Counter(row for copy in copies for row in copy)
    seen = set()
    for game_id, row in rows.items():
        if game_id not in known_ids and earlier[row.said]:
            earlier[row.said] -= 1
            seen.add(game_id)
    return seen


def _alike(first: list[str], second: list[str]) -> bool:
    """Could one sheet be the other with rows added, or with a few changed?"""
    short, long = sorted((first, second), key=len)
    rest = iter(long)
    if all(row in rest for row in short):  # in the same order
        return True
    shared = Counter(short) & Counter(long)
    return len(shared) >= _TELLING_ROWS and shared.total() >= _TELLING_SHARE * len(short)
