"""Salvage rows from a damaged store's bytes. SQLite stops at the first bad page; this does not.

The layout is SQLite's "Database File Format". The file is a list of pages, which form a tree for
the table and another for its index. A page holds cells, and a long cell runs on to further pages.
"""

from collections.abc import Iterator
from contextlib import suppress

from seasonkit.hosts.disk.database import Key

_TABLE_ROOT, _INDEX_ROOT = 2, 3  # page numbers
_INDEX_BRANCH, _TABLE_BRANCH, _INDEX_LEAF, _TABLE_LEAF = 2, 5, 10, 13  # a page's first byte
_UNREADABLE = (ValueError, IndexError)


class Pages:
    def __init__(self, data: bytes) -> None:
        has_header = data.startswith(b"SQLite format 3\0") and len(data) > 100
        size, reserved = (_number(data, 16, 2), data[20]) if has_header else (0, 0)
        size = size if size >= 512 else 4096
        self._room = size - reserved
        self._pages = {
            n + 1: data[at : at + size] for n, at in enumerate(range(0, len(data), size))
        }

    def rows(self) -> dict[Key, str]:
        """Every one that is whole. A store zeroes what it deletes, so none is an old one."""
        rows = {}
        for page in self._pages.values():
            for at in _cells(page) if page[0] == _TABLE_LEAF else ():
                with suppress(*_UNREADABLE):
                    owner, part, data = self._texts(page, at)
                    rows[owner, part] = data
        return rows

    def keys(self) -> set[Key] | None:
        """Which rows there should be, if either the table or its index is whole."""
        for root in (_TABLE_ROOT, _INDEX_ROOT):
            with suppress(*_UNREADABLE, KeyError):
                return set(self._walk(root, set())) or None
        return None

    def _walk(self, number: int, seen: set[int]) -> Iterator[Key]:
        page = self._pages[number]
        kind, branch = page[0], page[0] in (_INDEX_BRANCH, _TABLE_BRANCH)
        if number in seen or not (branch or kind in (_INDEX_LEAF, _TABLE_LEAF)) or not _cells(page):
            raise ValueError
        seen.add(number)
        for at in _cells(page):
            if branch:
                yield from self._walk(_number(page, at, 4), seen)
            if kind != _TABLE_BRANCH:
                owner, part, *_data = self._texts(page, at + 4 * branch)
                yield owner, part
        if branch:
            yield from self._walk(_number(page, 8, 4), seen)

    def _texts(self, page: bytes, at: int) -> list[str]:
        """A cell's owner and part, and in the table its data."""
        in_table = page[0] == _TABLE_LEAF
        record = self._record(page, at, in_table)
        start, at = _varint(record, 0)
        texts = []
        for _column in range(3 if in_table else 2):
            kind, at = _varint(record, at)
            length, is_bytes = divmod(kind - 13, 2)
            text = record[start : start + length]
            if is_bytes or len(text) != length or b"\0" in text:
                raise ValueError
            texts.append(text.decode())
            start += length
        return texts

    def _record(self, page: bytes, at: int, in_table: bool) -> bytes:
        length, at = _varint(page, at)
        if in_table:
            _row_id, at = _varint(page, at)
        room = self._room
        if length <= (most := room - 35 if in_table else (room - 12) * 64 // 255 - 23):
            return page[at : at + length]
        least = (room - 12) * 32 // 255 - 23
        here = least + (length - least) % (room - 4)
        here = here if here <= most else least
        record, following = bytearray(page[at : at + here]), _number(page, at + here, 4)
        for _page in self._pages:  # at most, even if the chain has become a loop
            if len(record) >= length or following not in self._pages:
                break
            record += self._pages[following][4:room]
            following = _number(self._pages[following], 0, 4)
        return bytes(record[:length])


def _cells(page: bytes) -> list[int]:
    """Where each begins."""
    first = 8 if page[0] in (_INDEX_LEAF, _TABLE_LEAF) else 12
    end = min(first + 2 * _number(page, 3, 2), len(page))
    return [_number(page, at, 2) or len(page) for at in range(first, end, 2)]


def _number(data: bytes, at: int, length: int) -> int:
    return int.from_bytes(data[at : at + length])


def _varint(data: bytes, start: int) -> tuple[int, int]:
    """A number written seven bits to a byte, and where it ends."""
    number = 0
    for at in range(start, start + 9):
        number = number << 7 | data[at] & 0x7F
        if data[at] < 0x80:
            return number, at + 1
    raise ValueError
