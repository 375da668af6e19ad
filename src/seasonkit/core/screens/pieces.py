"""An upload that is more than one message can hold, which the page sends a piece at a time."""

from collections.abc import Sequence


class Unsent(bytes):
    """In place of a file that was too large, and so was never read."""


class Pieces:
    """The files' bytes, end to end."""

    def __init__(self) -> None:
        self._data = bytearray()

    def add(self, at: object, buffers: Sequence[bytes], most: int) -> None:
        if at == 0:
            self._data = bytearray()
        if at == len(self._data) and len(self._data) + sum(map(len, buffers)) <= most:
            self._data += b"".join(buffers)

    def files(self, sizes: Sequence[int | None]) -> list[bytes] | None:
        """None if a piece went missing. A size of None is a file that was too large."""
        data, self._data = memoryview(self._data), bytearray()
        whole = isinstance(sizes, list) and all(type(size or 0) is int for size in sizes)
        if not whole or sum(size or 0 for size in sizes) != len(data):
            return None
        files = []
        for size in sizes:
            files.append(Unsent() if size is None else bytes(data[:size]))
            data = data[size or 0 :]
        return files
