"""Copy the lessons to where people work on them, and never over their edits.

A record in the folder holds a fingerprint of each file as it was handed out. That tells an old
copy that nobody touched, which is replaced, from one with work in it, which is not.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from seasonkit.core import i18n, resources
from seasonkit.hosts.notebook.places import write_whole

RECORD = ".seasonkit-lessons.json"
_FORMAT = {"format": "seasonkit-lessons", "version": 1}


@contextmanager
def course_notebooks() -> Iterator[Path]:
    """A folder that holds `student` and `teacher`, in the language in use."""
    if i18n.language() == "en":
        yield resources.folder("notebooks")
        return
    from seasonkit.lessons.builder import copies, editions

    with TemporaryDirectory() as made:
        for name, notebook in editions.notebooks().items():
            write_whole(Path(made, name), copies.as_text(notebook).encode())
        yield Path(made)


def hand_out(source: Path, target: Path) -> list[str]:
    """Bring `target` up to date with `source`. Returns what its owner should be told."""
    target.mkdir(parents=True, exist_ok=True)
    record, notes = _read_record(target), []
    for path in sorted(source.rglob("*")):
        name = path.relative_to(source)
        if path.is_dir() or any(part.startswith((".", "__")) for part in name.parts):
            continue
        newest, copy, handed = path.read_bytes(), target / name, record.get(name.as_posix())
        if not copy.exists():
            write_whole(copy, newest)
        elif (found := copy.read_bytes()) != newest:
            if _fingerprint(found) == handed:
                write_whole(copy, newest)
                notes.append(f"Updated {copy} to the newer lesson. It had no edits.")
            else:
                beside = _place_beside(copy, newest)
                if _fingerprint(newest) != handed:
                    write_whole(beside, newest)
                if beside.exists():
                    notes.append(f'Kept your {copy}. A newer lesson is beside it: "{beside.name}".')
        record[name.as_posix()] = _fingerprint(newest)
    write_whole(target / RECORD, json.dumps({**_FORMAT, "files": record}, indent=1).encode())
    return notes


def keep_out_of_git(folder: Path) -> None:
    """For a folder that the kit chose itself, which may well be inside a clone."""
    if not (folder / ".gitignore").exists():
        write_whole(folder / ".gitignore", b"*\n")


def _fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _read_record(folder: Path) -> dict[str, str]:
    """With no record to trust, every file that differs counts as edited."""
    try:
        fields = json.loads((folder / RECORD).read_bytes())
        return dict(fields["files"]) if _FORMAT.items() <= fields.items() else {}
    except (FileNotFoundError, ValueError, TypeError, KeyError, AttributeError):
        return {}


def _place_beside(copy: Path, newest: bytes) -> Path:
    """Where the newer lesson is already, or else the first name that is free."""
    marks = ("newer" if number == 1 else f"newer {number}" for number in count(1))
    places = (copy.with_stem(f"{copy.stem} ({mark})") for mark in marks)
    return next(place for place in places if not place.exists() or place.read_bytes() == newest)
