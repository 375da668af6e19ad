"""A calendar as a workbook to fill in or edit, which the reader reads back."""

import io

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from seasonkit.core.i18n import _, pgettext
from seasonkit.core.spreadsheets.sheet import KITS_SHEET
from seasonkit.produce.calendar import OUR_CALENDAR, SOURCES, Calendar, Item
from seasonkit.produce.months import MONTHS, month_range, short_month_name


def template() -> bytes:
    """A workbook with two example rows, in the current language."""
    examples = (
        (pgettext("template", "Strawberries"), "fruit", month_range(6, 7)),
        (pgettext("template", "Carrots"), "vegetable", month_range(7, 11)),
    )
    items = tuple(Item(name, kind, months, months) for name, kind, months in examples)
    return as_workbook(Calendar(items, region_named=False))


def as_workbook(calendar: Calendar) -> bytes:
    """The calendar as an .xlsx grid, under lines for its region, hemisphere and source."""
    kinds = {"fruit": pgettext("template", "fruit"), "vegetable": pgettext("template", "vegetable")}
    grown = pgettext("template", "field storage indoors").split()
    marks = dict(zip(SOURCES, grown if calendar.tells_field else "xxx", strict=True))
    south = calendar.hemisphere == "south"
    french = any(item.french_name for item in calendar.items)
    hint = _(
        "Note: give each item a row, and type x in each month that it is in season. "
        "To say where it comes from, type field, storage or indoors instead."
    )
    rows = [
        [pgettext("template", "Region:"), calendar.region if calendar.region_named else ""],
        [
            pgettext("template", "Hemisphere:"),
            pgettext("template", "south") if south else pgettext("template", "north"),
        ],
        [
            pgettext("template", "Source:"),
            "" if calendar.source == OUR_CALENDAR else calendar.source,
        ],
        [hint],
        [],
        [
            pgettext("template", "name"),
            pgettext("template", "kind"),
            *map(short_month_name, MONTHS),
            *["french_name"] * french,
        ],
    ]
    header = len(rows)
    for item in calendar.items:
        cells = {month: marks[source] for source in SOURCES for month in item.months_from(source)}
        months = [cells.get(month, "") for month in MONTHS]
        rows.append([item.name, kinds.get(item.kind, ""), *months, item.french_name])

    book = Workbook()
    page = book.worksheets[0]
    page.title = KITS_SHEET
    centred = Alignment(horizontal="center")
    for row, texts in enumerate(rows, start=1):
        for column, text in enumerate(texts, start=1):
            if text:
                cell = page.cell(row, column, text)
                cell.data_type = "s"  # so that a name such as =1+1 is never a formula
                if text[0] in "=+-@":
                    cell.quotePrefix = True  # nor becomes one when someone edits the cell
                if column > 2:
                    cell.alignment = centred
    for heading in page[header]:
        heading.font, heading.fill = Font(bold=True), PatternFill("solid", fgColor="F6EAD2")
    for column, width in enumerate([32, 14, *[10] * 12, 32], start=1):
        page.column_dimensions[get_column_letter(column)].width = width
    page.freeze_panes = page.cell(header + 1, 2).coordinate
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
