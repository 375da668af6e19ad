"""A class's stored data, as named pieces of JSON that know which of them have changed."""

import json
from collections.abc import Mapping
from typing import Any


class Parts:
    """Names are paths, such as "round/3/table/2". What is one student's has her id in its name."""

    def __init__(self, stored: Mapping[str, str] | None = None) -> None:
        self._hold(stored or {})
        self._changed: dict[str, str | None] = {}
        self.erased: list[str] = []  # the ids of students just deleted for good

    def get(self, name: str, default: Any = None) -> Any:
        return json.loads(self.stored[name]) if name in self.stored else default

    def names_under(self, folder: str) -> list[str]:
        """Of the parts directly in a folder."""
        return [*self._folders.get(folder, ())]

    def under(self, folder: str) -> dict[str, Any]:
        """Those parts, by the rest of their names."""
        return {name.rpartition("/")[2]: self.get(name) for name in self.names_under(folder)}

    def put(self, name: str, value: Any) -> None:
        text = json.dumps(value)
        if self.stored.get(name) != text:
            self.stored[name] = self._changed[name] = text
            self._folder_of(name)[name] = None

    def drop(self, path: str) -> None:
        """Every part that has these whole steps anywhere in its name."""
        for name in [name for name in self.stored if path in name and f"/{path}/" in f"/{name}/"]:
            del self.stored[name], self._folder_of(name)[name]
            self._changed[name] = None

    def become(self, stored: Mapping[str, str]) -> None:
        self._changed |= {**dict.fromkeys(self.stored), **stored}
        self._hold(stored)

    def take_changes(self) -> dict[str, str | None]:
        """What to write; None for a part that has gone."""
        changed, self._changed = self._changed, {}
        return changed

    def _hold(self, stored: Mapping[str, str]) -> None:
        self.stored = dict(stored)
        self._folders: dict[str, dict[str, None]] = {}  # so that a year's games slow no other part
        for name in stored:
            self._folder_of(name)[name] = None

    def _folder_of(self, name: str) -> dict[str, None]:
        return self._folders.setdefault(name.rpartition("/")[0], {})
