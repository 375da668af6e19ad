"""Work in a browser. This holds it in memory, and worker.js writes each change to IndexedDB."""

from collections.abc import Mapping
from pathlib import Path

from seasonkit.hosts.store import Store
from seasonkit.i18n import N_, _

_REFUSED = N_(
    "This browser is not keeping your work: it may be full, or in private mode. "
    "You can play on, and use Save or Hand in."
)


class BrowserStore(Store):
    """It has one owner's parts."""

    def __init__(self, parts: Mapping[str, str]) -> None:
        super().__init__(Path(_("this browser")))
        self.parts = dict(parts)
        self.unsaved: dict[str, str | None] = {}

    def read(self, owner: str) -> dict[str, str]:
        return dict(self.parts)

    def on_disk(self, owner: str, part: str) -> str | None:
        return self.parts.get(part)

    def write(self, owner: str, parts: Mapping[str, str | None]) -> None:
        self.unsaved |= parts
        self.parts = {p: data for p, data in {**self.parts, **parts}.items() if data is not None}

    def scrub(self) -> bool:
        return True

    def saved(self, *, worked: bool) -> None:
        """What could not be written waits for the next try."""
        self.failure = "" if worked else _REFUSED
        if worked:
            self.unsaved = {}
