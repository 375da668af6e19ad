"""One owner's work in a store: what is on the screen now, and what has been put aside."""

import json
import time
from typing import Any

from seasonkit.hosts.store import Store
from seasonkit.matches.files import Json

MOST_EARLIER = 10
_NOW = "now/"


class Keeper:
    """`about` describes the work: its `summary`, its `picture`, and when it was `tapped`."""

    def __init__(self, store: Store, owner: str) -> None:
        self.store, self.owner = store, owner
        self._stored = store.read(owner)

    def catch_up(self) -> bool:
        """Read the work again if another server, kernel or cell has changed it. True if one has."""
        theirs = None if self.store.failure else self.store.on_disk(self.owner, "about")
        if theirs in (None, self._stored.get("about")):
            return False
        self._stored = self.store.read(self.owner)
        return True

    def get(self, part: str, default: Any = None) -> Any:
        try:
            return json.loads(self._stored[part])
        except (KeyError, ValueError):
            return default

    def set(self, **parts: Any) -> None:
        self._write({part: json.dumps(value) for part, value in parts.items()})

    @property
    def about(self) -> Json:
        about: Json = self.get("about", {})
        return about

    def work(self) -> Json:
        """The screen's parts, as last kept."""
        now = ((part, data) for part, data in self._stored.items() if part.startswith(_NOW))
        return {part.removeprefix(_NOW): json.loads(data) for part, data in now}

    def keep(self, work: Json, about: Json) -> None:
        self._write(self._replacing(work, about))

    def earlier(self) -> list[Json]:
        """What has been put aside, newest first: each has its `work` and its `about`."""
        earlier: list[Json] = self.get("earlier", [])
        return earlier

    def put_aside(self) -> None:
        """Make way for a fresh start. Work that nobody would miss is just dropped."""
        earlier = [*self._worth_keeping(), *self.earlier()][:MOST_EARLIER]
        self._write(self._replacing({}, {}) | {"earlier": json.dumps(earlier), "offering": "true"})

    def inherit(self, other: "Keeper") -> None:
        """Offer another owner's work as earlier work."""
        self.set(earlier=[*other._worth_keeping(), *other.earlier()][:MOST_EARLIER], offering=True)

    def on_offer(self) -> str:
        """The summary of the newest earlier work, until the offer is declined."""
        offered = self.earlier()[:1] if self.get("offering") else []
        return "".join(held["about"]["summary"] for held in offered)

    def bring_back(self) -> None:
        """The newest earlier work takes the present one's place, which goes to the back."""
        first, *rest = self.earlier()
        earlier = json.dumps([*rest, *self._worth_keeping()])
        self._write(self._replacing(first["work"], first["about"]) | {"earlier": earlier})

    def put_aside_as_damaged(self) -> None:
        """It is not offered again, but stays in the file for someone to rescue."""
        now = {part: data for part, data in self._stored.items() if part.startswith(_NOW)}
        self._write(self._replacing({}, {}) | {f"damaged/{time.time()}": json.dumps(now)})

    def _worth_keeping(self) -> list[Json]:
        return [{"work": self.work(), "about": self.about}] if self.about.get("summary") else []

    def _replacing(self, work: Json, about: Json) -> dict[str, str | None]:
        gone = dict.fromkeys(part for part in self._stored if part.startswith(_NOW))
        now = {_NOW + part: json.dumps(value) for part, value in work.items()}
        return {**gone, **now, "about": json.dumps(about)}

    def _write(self, parts: dict[str, str | None]) -> None:
        changed = {part: data for part, data in parts.items() if self._stored.get(part) != data}
        self._stored = {p: data for p, data in (self._stored | changed).items() if data is not None}
        self.store.write(self.owner, changed)
        self.write_again_if_gone()

    def write_again_if_gone(self) -> None:
        self.store.write_again_if_gone(self.owner, self._stored)
