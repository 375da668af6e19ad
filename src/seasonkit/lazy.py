"""Front doors that import a name when it is first used, so that playing loads no NumPy."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


def front_door(
    door: dict[str, Any], homes: Mapping[str, str]
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """Make `__getattr__` and `__dir__` for a package, from its globals and each name's module."""

    def fetch(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {door['__name__']!r} has no attribute {name!r}")
        home = import_module(homes[name])
        door[name] = home if homes[name] == f"{door['__name__']}.{name}" else getattr(home, name)
        return door[name]

    return fetch, lambda: sorted({*door, *homes})
