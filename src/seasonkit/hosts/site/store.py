"""Work in a browser. This holds it in memory, and worker.js writes each change to IndexedDB."""

from collections.abc import Mapping
from pathlib import Path

from seasonkit.core.i18n import N_, _
from seasonkit.hosts.store import Store

_REFUSED = N_(
    "This browser is not keeping your work: it may be full, or in private mode. "
    "You can play on, and use Save or Hand in."
)


class BrowserStore(Store):
    """`parts` has each owner's."""

    def __init__(self, parts: dict[str, dict[str, str]]) -> None:
        super().__init__(Path(_("this browser")))
        self.parts = parts
        self.unsaved: dict[str, dict[str, str | None]] = {}

    def read(self, owner: str) -> dict[str, str]:
        return dict(self.parts.get(owner, {}))

    def on_disk(self, owner: str, part: str) -> str | None:
        return self.parts.get(owner, {}).get(part)

    def owners(self) -> dict[str, int]:
        return {owner: sum(map(len, own.values())) for owner, own in self.parts.items() if own}

    def abouts(self) -> dict[str, str | None]:
        return {owner: own.get("about") for owner, own in self.parts.items() if own}

    def write(self, owner: str, parts: Mapping[str, str | None]) -> None:
        if parts:
            self.unsaved.setdefault(owner, {}).update(parts)
            merged = {**self.read(owner), **parts}
            self.parts[owner] = {part: data for part, data in merged.items() if data is not None}

    def saved(self, *, worked: bool) -> None:
        """What could not be written waits for the next try."""
        self.failure = "" if worked else _REFUSED
        if worked:
            self.unsaved = {}
