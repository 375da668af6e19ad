"""NumPy and the other libraries, which are downloaded only once the board is showing."""

import sys
from collections.abc import Iterable
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, cast
from zipfile import ZipFile


class NotYetError(BaseException):
    """Not an Exception, which a reader of files would take for a damaged file."""


class Libraries:
    """An import hook. A library counts as installed from the start, and is unpacked when used."""

    def __init__(self, names: Iterable[str], archive: Path, folder: Path) -> None:
        self._names, self._archive, self._folder = set(names), archive, folder

    def install(self) -> None:
        sys.meta_path.insert(0, self)

    @property
    def have_arrived(self) -> bool:
        return self._archive.exists()

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        if not self.have_arrived:
            return ModuleSpec(name, cast(Any, self))
        if not (self._folder / name).exists():
            with ZipFile(self._archive) as archive:
                own = [file for file in archive.namelist() if file.startswith(f"{name}/")]
                archive.extractall(self._folder, own)
            invalidate_caches()
        return PathFinder.find_spec(name, [str(self._folder)])

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        raise NotYetError(f"{spec.name} is still on its way")

    def exec_module(self, module: ModuleType) -> None:
        """Never reached, but a loader must have it."""
