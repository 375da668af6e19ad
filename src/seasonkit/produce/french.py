"""The French names in the kit's own calendars, which serve other calendars too."""

import csv
from functools import cache
from pathlib import Path

from seasonkit import resources
from seasonkit.produce.spelling import fold, tidy


def french_for(name: str) -> str:
    """The kit's French for an English name, with or without its brackets, or else the name."""
    return _french_names().get(fold(name), name)


@cache
def _french_names() -> dict[str, str]:
    # Today's edition comes last, so that its French wins.
    files = sorted(resources.folder("data").glob("ontario_produce*.csv"), reverse=True)
    whole = {
        fold(row["name"]): tidy(row["french_name"])
        for path in files
        for row in _rows(path)
        if row.get("name") and row.get("french_name")
    }
    return {name.split(" (")[0]: french.split(" (")[0] for name, french in whole.items()} | whole


def _rows(path: Path) -> list[dict[str, str]]:
    """A translator may have saved the file from a French Excel: semicolons, and not UTF-8."""
    try:
        lines = path.read_text("utf-8-sig").splitlines()
    except UnicodeDecodeError:
        lines = path.read_text("cp1252", errors="replace").splitlines()
    return list(csv.DictReader(lines, delimiter=";" if ";" in "".join(lines[:1]) else ","))
