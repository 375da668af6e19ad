"""Exports that are imported when first used, so that playing a game loads no NumPy."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


def lazy_exports(
    package: dict[str, Any], modules: Mapping[str, str]
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """Make `__getattr__` and `__dir__` for a package, from its globals and each name's module."""

    def fetch(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        module = import_module(modules[name])
        is_subpackage = modules[name] == f"{package['__name__']}.{name}"
        package[name] = module if is_subpackage else getattr(module, name)
        return package[name]

    return fetch, lambda: sorted({*package, *modules})
