"""A class tally as a CSV file that survives being opened, edited and saved in a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Iterable
from dataclasses import replace

from seasonkit.harvest.rules import RULE_NAMES, load_rules, renamed
from seasonkit.i18n import _
from seasonkit.matches.tally.entries import COLUMNS, FREE, WAYS, Batch, Entry
from seasonkit.matches.tally.typed_sheets import with_ids
from seasonkit.produce.reader.files import sheets_in
from seasonkit.produce.reader.sheet import first_cell, text_at
from seasonkit.produce.spelling import for_spreadsheet, plain_number, word_set, words_in

# Version 1 had the old name of snowflake_helps, and no fingerprint or removed_ids. 2 had no faces.
VERSION = 3
_ID_MARK, _FINGERPRINT_MARK = "game-", "steps-"  # without them, a spreadsheet makes 12E45 a number
_TOTALS = word_set("total totals totaux sum somme average mean moyenne")
_SWITCHES = ("won", "finish_bonus", "snowflake_helps", "planting")
_YES, _NO = ("yes", "y", "true", "1", "oui", "vrai"), ("no", "n", "false", "0", "non", "faux")
_LISTS = {"per_crop": "[3, 1, 2, 1]", "faces": '["pea", "any", {"name": "storm", "winter": 2}]'}
_PROBLEMS_SHOWN = 20


def write_tally(entries: Iterable[Entry], removed: Iterable[str] = ()) -> bytes:
    """A row a game. The first also lists the games taken out, so that they do not come back."""
    text = io.StringIO()
    columns = [*COLUMNS, "fingerprint", "removed_ids", "tally_version"]
    sheet = csv.DictWriter(text, columns, extrasaction="ignore")
    sheet.writeheader()
    for number, entry in enumerate(entries):
        row = entry.row()
        row |= {name: "yes" if row[name] else "no" for name in _SWITCHES}
        row |= {
            "id": _ID_MARK + entry.id,
            "team": for_spreadsheet(entry.team),
            "fingerprint": entry.fingerprint and _FINGERPRINT_MARK + entry.fingerprint,
            "removed_ids": "" if number else " ".join(_ID_MARK + gone for gone in removed),
        }
        sheet.writerow(row | {"tally_version": VERSION})
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to show accents


def read_tally(data: bytes, name: str = "") -> Batch:
    """Every entry, or a ValueError that lists the rows at fault."""
    entries: dict[tuple[str, str], Entry] = {}
    typed, removed, totals, problems = [], [], [], []
    for number, cells in _rows(data):
        if _is_total(cells):
            totals.append(number)
            continue
        try:
            entry = _entry(cells)
            if not entry.id:
                typed.append(replace(entry, fingerprint=""))  # it may be a copy of the row above
            elif entries.setdefault((entry.id, entry.fingerprint), entry) != entry:
                raise ValueError(_("Another row has this id. For a new game, leave the id empty."))
        except ValueError as error:
            problems.append(_("Row {row}: {problem}").format(row=number, problem=error))
        removed += cells.get("removed_ids", "").upper().split(_ID_MARK.upper())[1:]
    if problems:
        raise ValueError("\n".join(problems[:_PROBLEMS_SHOWN]))
    found = *entries.values(), *with_ids(typed)
    return Batch(found, name, True, tuple(map(str.strip, removed)), tuple(totals))


def _rows(data: bytes) -> list[tuple[int, dict[str, str]]]:
    for sheet in sheets_in(data):
        for at, header in enumerate(sheet.rows):
            columns = renamed({c.text.lower().replace(" ", "_"): n for n, c in header.items()})
            if "won" in columns and columns.keys() & {"id", "team"}:
                # A line of its own below the table is a note, unless it is a game that was cut off.
                return [
                    (first.row, {name: text_at(row, n) for name, n in columns.items()})
                    for row in sheet.rows[at + 1 :]
                    if text_at(row, columns["won"]).lower() != "won"  # two tallies, pasted together
                    if (first := first_cell(row)).text.lower().startswith(_ID_MARK)
                    or len(row) > 1
                    or columns["won"] in row
                ]
    raise ValueError(
        _(
            "This is not a saved harvest game, and it has no row of headings with “id” and “won”, "
            "as a tally has. Choose a file made with Save."
        )
    )


def _is_total(cells: dict[str, str]) -> bool:
    """A row that a teacher added under the games. A team may be called Total, though."""
    label = next(filter(None, cells.values()), "")
    said_in_words = cells["won"].isalpha() and cells["won"].lower() in _YES + _NO
    return bool(_TOTALS.intersection(words_in(label))) and not (
        said_in_words or label.lower().startswith(_ID_MARK)
    )


def _entry(cells: dict[str, str]) -> Entry:
    game_id = cells.get("id", "").upper().removeprefix(_ID_MARK.upper())
    if not game_id and cells["won"].lower() not in _YES + _NO:
        raise ValueError(
            _(
                "It needs yes or no under “won”, not “{text}”. If it is a total, begin it with "
                "the word Total."
            ).format(text=cells["won"][:40])
        )
    if (read_count(cells.get("tally_version", ""), "tally_version") or VERSION) > VERSION:
        raise ValueError(_("A newer Seasonkit saved this tally. Update Seasonkit to open it."))
    if game_id and "tally_version" in cells and not cells["tally_version"]:
        raise ValueError(_("The end of this row is missing. For a new game, leave the id empty."))
    strategy = cells.get("strategy", "").lower().replace(" ", "_") or FREE
    if strategy not in WAYS:
        raise _wrong("strategy", cells["strategy"], ", ".join(WAYS))
    rules = {name: _rule(cells[name], name) for name in RULE_NAMES if cells.get(name)}
    team = cells.get("team", "")
    return Entry(
        game_id,
        team[1:] if team == for_spreadsheet(team[1:]) else team,
        strategy,
        load_rules(rules),
        _switch(cells["won"], "won"),
        read_count(cells.get("picked", ""), "picked"),
        read_count(cells.get("planted", ""), "planted"),
        cells.get("fingerprint", "").upper().removeprefix(_FINGERPRINT_MARK.upper()),
    )


def _rule(text: str, name: str) -> object:
    if name in _SWITCHES:
        return _switch(text, name)
    if name == "faces" or (name == "per_crop" and text.startswith("[")):
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            raise _wrong(name, text, _LISTS[name]) from None
    return read_count(text, name)


def read_count(text: str, name: str) -> int | None:
    """A whole number as typed or as a spreadsheet writes it; None for an empty cell."""
    found = re.fullmatch(r"\+?([0-9]{1,6})([.,]0{1,2})?", plain_number(text.strip().lower()))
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
