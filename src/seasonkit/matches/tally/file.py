"""A class tally as a CSV file that survives being opened, edited and saved in a spreadsheet."""

import csv
import hashlib
import io
import re
from collections.abc import Iterable

from seasonkit.harvest.rules import RULE_NAMES, Rules, renamed
from seasonkit.i18n import _
from seasonkit.i18n.players import tidy_name
from seasonkit.matches.tally.entries import COLUMNS, FREE, WAYS, Entry
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.reader.files import sheets_in
from seasonkit.produce.reader.sheet import first_cell, text_at

VERSION = 2  # version 1 had the old name of snowflake_helps
_ID_MARK = "game-"  # without it, a spreadsheet reads the id 12E45 as a number
# A spreadsheet would take these for a formula, a number or a date. An apostrophe keeps them text.
_NOT_PLAIN_TEXT = re.compile(r"[-=+@'\d＝＋－＠]")
_SWITCHES = ("won", "finish_bonus", "snowflake_helps", "planting")
_YES, _NO = ("yes", "y", "true", "1", "oui", "vrai"), ("no", "n", "false", "0", "non", "faux")
_PROBLEMS_SHOWN = 20


def write_tally(entries: Iterable[Entry]) -> bytes:
    text = io.StringIO()
    sheet = csv.DictWriter(text, [*COLUMNS, "tally_version"], extrasaction="ignore")
    sheet.writeheader()
    for entry in entries:
        row = entry.row()
        row |= {name: "yes" if row[name] else "no" for name in _SWITCHES}
        team = f"'{entry.team}" if _NOT_PLAIN_TEXT.match(entry.team) else entry.team
        sheet.writerow(row | {"id": _ID_MARK + entry.id, "team": team, "tally_version": VERSION})
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to show accents


def read_tally(data: bytes) -> list[Entry]:
    """Every entry, or a ValueError that lists the rows at fault."""
    entries: dict[str, Entry] = {}
    problems = []
    for number, cells in _rows(data):
        try:
            entry = _entry(cells, number)
            if entries.setdefault(entry.id, entry) != entry:
                raise ValueError(_("Another row has this id. For a new game, leave the id empty."))
        except ValueError as error:
            problems.append(_("Row {row}: {problem}").format(row=number, problem=error))
    if problems:
        raise ValueError("\n".join(problems[:_PROBLEMS_SHOWN]))
    return list(entries.values())


def _rows(data: bytes) -> list[tuple[int, dict[str, str]]]:
    try:
        sheets = sheets_in(data)
    except ProduceError:
        sheets = []
    for sheet in sheets:
        for at, header in enumerate(sheet.rows):
            columns = renamed({c.text.lower().replace(" ", "_"): n for n, c in header.items()})
            if {"id", "won"} <= columns.keys():
                # A line of its own below the table is a note, unless it is a game that was cut off.
                return [
                    (first.row, {name: text_at(row, n) for name, n in columns.items()})
                    for row in sheet.rows[at + 1 :]
                    if (first := first_cell(row)).text.lower().startswith(_ID_MARK)
                    or len(row) > 1
                    or columns["won"] in row
                ]
    raise ValueError(
        _("This is not a saved harvest game or a class tally. Choose a file made with Save.")
    )


def _entry(cells: dict[str, str], number: int) -> Entry:
    if (read_count(cells.get("tally_version", ""), "tally_version") or VERSION) > VERSION:
        raise ValueError(_("A newer Seasonkit saved this tally. Update Seasonkit to open it."))
    game_id = cells["id"].upper().removeprefix(_ID_MARK.upper())
    if game_id and "tally_version" in cells and not cells["tally_version"]:
        raise ValueError(_("The end of this row is missing. For a new game, leave the id empty."))
    strategy = cells.get("strategy", "").lower().replace(" ", "_") or FREE
    if strategy not in WAYS:
        raise _wrong("strategy", cells["strategy"], ", ".join(WAYS))
    rules = {
        name: _switch(cells[name], name) if name in _SWITCHES else read_count(cells[name], name)
        for name in RULE_NAMES
        if cells.get(name)
    }
    team = cells.get("team", "")
    return Entry(
        # A row typed in by hand gets the same id at every loading, so it too counts once.
        game_id or hashlib.sha256(f"{number}{cells}".encode()).hexdigest()[:8].upper(),
        tidy_name(team[1:] if team[:1] == "'" and _NOT_PLAIN_TEXT.match(team[1:]) else team),
        strategy,
        Rules(**rules),  # type: ignore[arg-type]
        _switch(cells["won"], "won"),
        read_count(cells.get("picked", ""), "picked"),
        read_count(cells.get("planted", ""), "planted"),
    )


def read_count(text: str, name: str) -> int | None:
    """A whole number as typed or as a spreadsheet writes it; None for an empty cell."""
    found = re.fullmatch(r"\+?([0-9]{1,6})([.,]0{1,2})?", text.strip())
    if text.strip() and not found:
        raise _wrong(name, text, _("a whole number"))
    return int(found[1]) if found else None


def _switch(text: str, name: str) -> bool:
    if text.lower() not in _YES + _NO:
        raise _wrong(name, text, "yes, no")
    return text.lower() in _YES


def _wrong(name: str, text: str, wanted: str) -> ValueError:
    return ValueError(
        _("“{text}” will not do for {name}. Use: {wanted}.").format(
            text=text[:40], name=name, wanted=wanted
        )
    )
