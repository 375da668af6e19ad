"""One owner's work in a store: what is on the screen now, and what has been set aside.

Each set-aside work is an owner by itself, numbered in order. So a tap never reads or writes any.
"""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from seasonkit.core.types import Json
from seasonkit.hosts.store import Store

_NOW = "now/"
_SET_ASIDE = re.compile(r" \(set aside \d+\)$")


def whose(owner: str) -> str:
    """The owner who set this work aside, or else the owner itself."""
    return _SET_ASIDE.sub("", owner)


class Keeper:
    """`about` describes the work, and is empty if there is none.

    It has a `summary`, a `picture`, when it was `tapped`, whether it is `untouched` since its
    screen was made, and what is `shared`, as `Screen.shared` gives it.
    """

    def __init__(self, store: Store, owner: str) -> None:
        self.store, self.owner = store, owner
        self._stored = store.read(owner)
        self._last: Json | None = None  # what `keep` was given, while that is what is stored

    def catch_up(self) -> bool:
        """Read the work again if another server, kernel or cell has changed it. True if one has."""
        theirs = None if self.store.failure else self.store.on_disk(self.owner, "about")
        if theirs in (None, self._stored.get("about")):
            return False
        self.write_again_if_gone()  # a rescue may have put back what is older than ours
        before, self._stored, self._last = self._stored, self.store.read(self.owner), None
        return before.get("about") != self._stored.get("about")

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

    @property
    def has_work(self) -> bool:
        about = self.about
        return bool(about.get("shared") or (self._now() and not about.get("untouched")))

    @property
    def size(self) -> int:
        """In bytes, since JSON is stored as ASCII."""
        return sum(map(len, self._stored.values()))

    def work(self) -> Json:
        """The screen's parts, as last kept."""
        return {part.removeprefix(_NOW): json.loads(data) for part, data in self._now().items()}

    def keep(self, work: Json, about: Json) -> None:
        """A part that is the very same tuple as last time costs nothing, however large."""
        last = dict.fromkeys(self.parts()) if self._last is None else self._last
        now: dict[str, str | None] = {
            _NOW + part: json.dumps(value)
            for part, value in work.items()
            if not (type(value) is tuple and value is last.get(part))
        }
        now |= {_NOW + part: None for part in last if part not in work}
        self._write(now | {"about": json.dumps(about)})
        self._last = dict(work)

    def remove(self) -> None:
        """Delete this work. What its owner has set aside is other work, and stays."""
        if whose(self.owner) == self.owner:
            self._replace({}, {})  # and by that `about`, a session that is showing it finds out
        else:
            self.store.write(self.owner, dict.fromkeys(self._stored))

    # Work that is set aside

    def earlier(self) -> Iterator["Keeper"]:
        """What has been set aside, newest first. Each is read only when it is reached."""
        self.upgrade()
        each = map(self._aside, range(self.get("set_aside", 0), 0, -1))
        return (held for held in each if held.about)

    def put_aside(self) -> None:
        """Make way for a fresh start. What is shared stays."""
        self._swap({}, {})
        self.set(offering=True)

    def bring_back(self, earlier: "Keeper") -> None:
        """One of `earlier()` takes the place of the present work, which is set aside."""
        self._swap(earlier._now(), earlier.about)
        earlier.remove()
        if not any(held.about["summary"] for held in islice(self.earlier(), 1)):
            self.set(offering=False)

    def add_earlier(self, now: dict[str, str], about: Json) -> None:
        """`now` is work as it is stored, so that even what cannot be read can be set aside."""
        number = self.get("set_aside", 0) + 1
        while (place := self._aside(number)).about:
            number += 1
        place._replace(now, {"summary": ""} | about)
        self.set(set_aside=number)

    def add_copy(self, other: "Keeper") -> None:
        self.add_earlier(other._now(), other.about)

    def inherit(self, other: "Keeper") -> None:
        """Offer another owner's work as earlier work."""
        for held in reversed([other, *other.earlier()]):
            if held.has_work:
                self.add_copy(held)
        self.set(offering=True)

    def hand_over(self, page: str, to: "Keeper", theirs: Json, ours: Json) -> None:
        """Make one page of this work into earlier work of another's. Each gets a new `about`."""
        leaving = self._now([page])
        to.add_earlier({p.replace(f"{page}/", "", 1): d for p, d in leaving.items()}, theirs)
        self._write(dict.fromkeys(leaving) | {"about": json.dumps(ours)})

    def parts(self) -> list[str]:
        """The names of the screen's parts."""
        return [part.removeprefix(_NOW) for part in self._now()]

    def upgrade(self) -> None:
        """Version 1 had what was set aside in the part `earlier`, and in `damaged/TIME`."""
        damaged = [part for part in self._stored if part.startswith("damaged/")]
        for part in damaged:
            self.add_earlier(self.get(part, {}), {})
        for held in reversed(earlier := self.get("earlier", [])):
            self.add_earlier(_as_text(held["work"]), held["about"])
        if damaged or earlier:
            self._write(dict.fromkeys([*damaged, "earlier"]))

    def _aside(self, number: int) -> "Keeper":
        return Keeper(self.store, f"{self.owner} (set aside {number})")

    def _swap(self, coming: dict[str, str], about: Json) -> None:
        """The old is stored in its new place first, so a kill in between loses nothing."""
        self.upgrade()
        shared = self.about.get("shared", {})
        stays = {page: said for page, said in shared.items() if not _of(coming, [page])}
        goes = {page: said for page, said in shared.items() if page not in stays}
        staying = self._now(stays)
        leaving = {part: data for part, data in self._now().items() if part not in staying}
        if goes or (leaving and not self.about.get("untouched")):
            self.add_earlier(leaving, self.about | {"shared": goes})
        if stays:
            about = (about or {"untouched": True}) | {"shared": about.get("shared", {}) | stays}
        self._replace(staying | coming, about)

    def _now(self, pages: Iterable[str] | None = None) -> dict[str, str]:
        now = {part: data for part, data in self._stored.items() if part.startswith(_NOW)}
        return now if pages is None else _of(now, pages)

    def _replace(self, now: dict[str, str], about: Json) -> None:
        self._write({**dict.fromkeys(self._now()), **now, "about": json.dumps(about)})

    def _write(self, parts: dict[str, str | None]) -> None:
        changed = {part: data for part, data in parts.items() if self._stored.get(part) != data}
        self._last = None
        for part, data in changed.items():
            if data is None:
                del self._stored[part]
            else:
                self._stored[part] = data
        self.store.write(self.owner, changed)
        self.write_again_if_gone()

    def write_again_if_gone(self) -> None:
        self.store.write_again_if_gone(self.owner, self._stored)


def _as_text(work: Json) -> dict[str, str]:
    return {_NOW + part: json.dumps(value) for part, value in work.items()}


def _of(now: dict[str, str], pages: Iterable[str]) -> dict[str, str]:
    starts = tuple(f"{_NOW}{page}/" for page in pages)
    return {part: data for part, data in now.items() if part.startswith(starts)}
