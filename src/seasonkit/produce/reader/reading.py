"""Read a file, or a table, as a calendar."""

from pathlib import PurePath

from seasonkit.i18n import _
from seasonkit.produce.calendar import OUR_CALENDAR, OUR_REGION, Calendar
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.months import parse_hemisphere
from seasonkit.produce.reader import body, lists
from seasonkit.produce.reader.columns import Columns
from seasonkit.produce.reader.draft import Draft
from seasonkit.produce.reader.files import sheets_in
from seasonkit.produce.reader.grid import check_month_headings, read_grid
from seasonkit.produce.reader.header import find_header
from seasonkit.produce.reader.kinds import heading_kind
from seasonkit.produce.reader.rows import read_rows
from seasonkit.produce.reader.sheet import Row, Sheet, first_cell, quoted
from seasonkit.produce.spelling import fold, tidy


def read_bytes(data: bytes, file_name: str) -> Calendar:
    """The calendar in a file's contents."""
    sheets = [sheet for sheet in sheets_in(data) if sheet.rows]
    if not sheets:
        raise ProduceError(_("The file is empty. Start from the template, and add your produce."))
    usable = [sheet for sheet in sheets if _table_in(sheet)] or sheets[:1]
    # A sheet of fruits and a sheet of vegetables are one calendar; two regions or years are not.
    chosen = usable if all(heading_kind(sheet.name) for sheet in usable) else usable[:1]
    draft = Draft()
    if len(chosen) < len(usable):
        draft.note(
            _("Only the first calendar was read. To use another, put its sheet first: {names}."),
            (quoted(sheet.name) for sheet in usable[1:]),
        )
    for sheet in chosen:
        sheet.name = sheet.name if len(sheets) > 1 else ""
        _read_sheet(sheet, draft)
    # The kit's own file, saved over with another region's produce, often keeps its name.
    calendar = _finished(draft, "" if "ontario" in fold(file_name) else tidy(file_name))
    if not any(item.months for item in calendar.items):
        raise ProduceError(
            _(
                "No item has any months. Under the header, give each item a row, "
                "and type x in each month that it is in season."
            )
        )
    return calendar


def read_table(sheet: Sheet) -> Calendar:
    """The calendar in a pandas table, which a filter may have left empty."""
    draft = Draft()
    _read_sheet(sheet, draft)
    return _finished(draft, "")


def _table_in(sheet: Sheet) -> tuple[Columns, list[Row]] | None:
    """The header with the rows under it, and the titles around them."""
    header = find_header(sheet.rows)
    if not (header and header.months) and (found := lists.turned(sheet.rows)):
        rows, around = found
        if (down := find_header(rows)) and down.months:
            return Columns(down, rows[down.last + 1 :]), around
    if header is None:
        return None
    return Columns(header, sheet.rows[header.last + 1 :]), sheet.rows[: header.first]


def _read_sheet(sheet: Sheet, draft: Draft) -> None:
    draft.sheet = sheet
    found = _table_in(sheet)
    if found is None:
        top = sheet.rows[0] if sheet.rows else {}
        raise ProduceError(
            _(
                "No header was found; the first row is {text}. Above the items, add a row with "
                '"name" and then either "months", "start" and "end", or the twelve months.'
            ).format(text=quoted(body.line(top)))
        )
    columns, titles = found
    body.read_titles(titles, draft)
    if columns.header.months:
        check_month_headings(columns, draft)
    if columns.header.months and lists.holds_names(columns):
        lists.read_lists(columns, draft)
    elif (name := columns.name()) is None:
        nameless = _('No column holds the names. Add one, with the heading "name".')
        draft.problem(first_cell(columns.header.cells), nameless)
    elif columns.header.months:
        read_grid(columns, name, draft)
    else:
        read_rows(columns, name, draft)


def _finished(draft: Draft, file_name: str) -> Calendar:
    facts = draft.facts
    try:
        hemisphere = parse_hemisphere(facts.get("hemisphere", "north"))
    except ProduceError as error:
        draft.problems += error.problems
    if draft.problems:
        raise ProduceError(*draft.problems)
    items = tuple(entry.item() for entry in draft.entries.values())
    draft.note(
        _('These still need a kind, "fruit" or "vegetable", in a column headed "kind": {names}.'),
        (item.name for item in items if item.kind == "unknown"),
    )
    draft.note(
        _("These have no months, so they are never in season: {names}."),
        (item.name for item in items if not item.months),
    )
    stem = PurePath(file_name).stem.replace("_", " ").strip()
    return Calendar(
        items,
        region=facts.get("region") or facts.get("title") or stem or OUR_REGION,
        source=facts.get("source") or file_name or OUR_CALENDAR,
        hemisphere=hemisphere,
        tells_field=draft.tells_field,
        region_named="region" in facts,
        notes=tuple(draft.notes),
    )
