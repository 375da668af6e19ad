"""A class tally as a CSV file that survives being opened, edited and saved in a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Iterable
from dataclasses import replace

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.core.spelling import fold, plain_number, word_set, words_in
from seasonkit.harvest.match.result import is_id
from seasonkit.harvest.match.wording import strategy_name
from seasonkit.harvest.rules import RULE_NAMES, load_rules
from seasonkit.tally.cells import for_spreadsheet, from_spreadsheet
from seasonkit.tally.entries import COLUMNS, FREE, TWIN, WAYS, Batch, Entry
from seasonkit.tally.headings import way_named
from seasonkit.tally.rows import ID_MARK, GameRows
from seasonkit.tally.typed_sheets import typed_row, with_ids

# Version 1 had the old name of snowflake_helps, and no fingerprint or removed_ids. 2 had no faces,
# and 3 no deal, class or invention.
VERSION = 4
DEAL_MARK, _FINGERPRINT_MARK = "dice-", "steps-"  # like ID_MARK
_TOTALS = word_set("total totals totaux sum somme average mean moyenne")
_SWITCHES = ("won", "finish_bonus", "snowflake_helps", "planting")
_YES, _NO = ("yes", "y", "true", "1", "oui", "vrai"), ("no", "n", "false", "0", "non", "faux")
_WON = (*_YES, "won", "win", "we beat winter", "gagne", "gagnee", "victoire", "hiver devance")
_LOST = (*_NO, "lost", "loss", "winter came", "perdu", "perdue", "defaite", "hiver arrive")
_MARKS = (*_YES, "x", "✓", "✔")
_LISTS = {"per_crop": "[3, 1, 2, 1]", "faces": '["pea", "any", {"name": "storm", "winter": 2}]'}
_PROBLEMS_SHOWN = 20


def write_tally(
    entries: Iterable[Entry], removed: Iterable[str] = (), class_name: str = ""
) -> bytes:
    """A row a game. The first also lists the games taken out, so that they do not come back."""
    text = io.StringIO()
    columns = [
        *COLUMNS,
        "invention",
        "fingerprint",
        "removed_ids",
        "deal",
        "class",
        "tally_version",
    ]
    sheet = csv.DictWriter(text, columns, extrasaction="ignore")
    sheet.writeheader()
    for number, entry in enumerate(entries):
        row = entry.row()
        row |= {name: "yes" if row[name] else "no" for name in _SWITCHES}
        row |= {
            "id": ID_MARK + entry.id,
            "team": for_spreadsheet(entry.team),
            "invention": for_spreadsheet(entry.title),
            "fingerprint": entry.fingerprint and _FINGERPRINT_MARK + entry.fingerprint,
            "deal": entry.deal and DEAL_MARK + entry.deal,
            "class": for_spreadsheet(class_name),
            "removed_ids": "" if number else " ".join(ID_MARK + gone for gone in removed),
        }
        sheet.writerow(row | {"tally_version": VERSION})
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to show accents


def read_tally(data: bytes, name: str = "") -> Batch:
    """Every entry, or a ValueError that lists the rows at fault."""
    entries: dict[tuple[str, str], Entry] = {}
    typed, removed, totals, problems = [], [], [], []
    rows = GameRows(data)
    for number, cells in rows.games:
        if _is_total(cells):
            totals.append(number)
            continue
        try:
            if cells.get("for_tally") and not _switch(cells["for_tally"], "for_tally"):
                game = _("row {row}, a game with its own rule or start").format(row=number)
                rows.unread[game] = False
                continue
            entry = _entry(cells)
            if not entry.id:
                typed.append(replace(entry, fingerprint="", deal=""))  # it may be a copied row
            elif entries.setdefault((entry.id, entry.fingerprint), entry) != entry:
                raise Refusal(_("Another row has this id. For a new game, leave the id empty."))
        except Refusal as error:
            problems.append(_("Row {row}: {problem}").format(row=number, problem=error))
        removed += cells.get("removed_ids", "").upper().split(ID_MARK.upper())[1:]
    if problems:
        raise Refusal("\n".join(problems[:_PROBLEMS_SHOWN]))
    found = *entries.values(), *with_ids(typed)
    unread = sorted(rows.unread, key=lambda text: not rows.unread[text])
    gone = tuple(map(str.strip, removed))
    return Batch(found, name, True, gone, tuple(totals), tuple(unread), rows.unsure)


def _is_total(cells: dict[str, str]) -> bool:
    """A row that a teacher added under the games. A team may be called Total, though."""
    label = next(filter(None, cells.values()), "")
    said_in_words = not cells["won"].isdigit() and fold(cells["won"]) in _WON + _LOST
    return bool(_TOTALS.intersection(words_in(label))) and not (
        said_in_words or label.lower().startswith(ID_MARK)
    )


def _entry(cells: dict[str, str]) -> Entry:
    game_id = _id(cells.get("id", "").upper())
    if fold(cells["won"]) not in _WON + _LOST and not game_id:
        raise Refusal(
            _(
                "It needs yes or no under “won”, not “{text}”. If it is a total, begin it with "
                "the word Total."
            ).format(text=cells["won"][:40])
        )
    if (read_count(cells.get("tally_version", ""), "tally_version") or VERSION) > VERSION:
        raise Refusal(_("A newer Seasonkit saved this tally. Update Seasonkit to open it."))
    if game_id and "tally_version" in cells and not cells["tally_version"]:
        raise Refusal(_("The end of this row is missing. For a new game, leave the id empty."))
    rules = {name: _rule(cells[name], name) for name in RULE_NAMES if cells.get(name)}
    deal = cells.get("deal", "").upper().removeprefix(DEAL_MARK.upper())
    return Entry(
        game_id,
        from_spreadsheet(cells.get("team", "")),
        _way(cells),
        load_rules(rules),
        _switch(cells["won"], "won", _WON, _LOST),
        read_count(cells.get("picked", ""), "picked"),
        read_count(cells.get("planted", ""), "planted"),
        cells.get("fingerprint", "").upper().removeprefix(_FINGERPRINT_MARK.upper()),
        deal if is_id(deal) else "",
        from_spreadsheet(cells.get("invention", "")),
    )


def _id(text: str) -> str:
    """Only the kit's own ids tell games apart: any two sheets may number theirs 1, 2, 3."""
    bare = text.removeprefix(ID_MARK.upper())
    given = bare.partition(TWIN)[0]
    return bare if bare != text or is_id(given) or typed_row(given) else ""


def _way(cells: dict[str, str]) -> str:
    """It may be named, marked in its own column, or follow from whether helping was allowed."""
    ways = {way for way in WAYS if cells.get(way) and _switch(cells[way], way, _MARKS)}
    if text := cells.get("strategy"):
        if not (way := way_named(text)):
            raise _wrong("strategy", text, ", ".join(map(strategy_name, WAYS)))
        ways.add(way)
    for name, alone_if in ("helping", False), ("no_helping_round", True):
        if cells.get(name) and _switch(cells[name], name) == alone_if:
            ways.add("alone")
    if len(ways) > 1:
        raise Refusal(_("It has more than one way of playing. Keep one."))
    return ways.pop() if ways else FREE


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


def _switch(text: str, name: str, yes: tuple[str, ...] = _YES, no: tuple[str, ...] = _NO) -> bool:
    if fold(text) not in yes + no:
        raise _wrong(name, text, "yes, no")
    return fold(text) in yes


def _wrong(name: str, text: str, wanted: str) -> Refusal:
    return Refusal(
        _("“{text}” will not do for {name}. Use: {wanted}.").format(
            text=text[:40], name=name, wanted=wanted
        )
    )
