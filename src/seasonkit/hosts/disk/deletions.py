"""The record of whom a teacher has deleted, kept apart from the files that held them."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path


class Deletions:
    """Each is an empty file, which even a full disk has room for. Its name gives no id away."""

    def __init__(self, classes: Path) -> None:
        self.folder = classes / "deleted"

    def __contains__(self, identity: str) -> bool:
        return self._file(identity).exists()

    def add(self, identity: str) -> None:
        with suppress(OSError):  # then the store cannot be written either, and says so
            self._file(identity).touch()

    def discard(self, identity: str) -> None:
        self._file(identity).unlink(missing_ok=True)

    def _file(self, identity: str) -> Path:
        return self.folder / sha256(identity.encode()).hexdigest()[:16]
