"""A class's stored data, as named pieces of JSON that know which of them have changed."""

import json
from collections.abc import Mapping
from typing import Any


class Parts:
    """Names are paths, such as "round/3/table/2". What is one student's has her id in its name."""

    def __init__(self, stored: Mapping[str, str] | None = None) -> None:
        self.stored = dict(stored or {})
        self._changed: dict[str, str | None] = {}
        self.erased: list[str] = []  # the ids of students just deleted for good

    def get(self, name: str, default: Any = None) -> Any:
        return json.loads(self.stored[name]) if name in self.stored else default

    def under(self, folder: str) -> dict[str, Any]:
        """The parts directly in a folder, by the rest of their names."""
        paths = ((name, *name.rpartition("/")[::2]) for name in self.stored)
        return {rest: self.get(name) for name, parent, rest in paths if parent == folder}

    def put(self, name: str, value: Any) -> None:
        text = json.dumps(value)
        if self.stored.get(name) != text:
            self.stored[name] = self._changed[name] = text

    def drop(self, path: str) -> None:
        """Every part that has these whole steps anywhere in its name."""
        for name in [name for name in self.stored if f"/{path}/" in f"/{name}/"]:
            del self.stored[name]
            self._changed[name] = None

    def become(self, stored: Mapping[str, str]) -> None:
        self._changed |= {**dict.fromkeys(self.stored), **stored}
        self.stored = dict(stored)

    def take_changes(self) -> dict[str, str | None]:
        """What to write; None for a part that has gone."""
        changed, self._changed = self._changed, {}
        return changed
