"""The visible sheets of an .ods or .xls workbook. Colours are read only in .xlsx."""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

from seasonkit.core.i18n import _
from seasonkit.core.spreadsheets.sheet import (
    KITS_SHEET,
    MAX_AREA,
    Sheet,
    SheetError,
    too_many_cells,
)

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def other_sheets(data: bytes, ods_content: bytes = b"") -> list[Sheet]:
    """`ods_content` is an .ods file's content.xml, whose merged cells calamine does not give."""
    tables = fromstring(ods_content or b"<none/>").iter(f"{_TABLE}table")
    ods_merges = {table.get(f"{_TABLE}name"): list(_merges(table)) for table in tables}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise SheetError(_("This workbook has a password. Save a copy without one.")) from None
    sheets = []
    for name in (s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible):
        page = book.get_sheet_by_name(name, load_merged_cells=not ods_content)
        sheet = Sheet(name, by_the_kit=name == KITS_SHEET)
        if page.end and page.end[0] * page.end[1] > MAX_AREA:
            raise too_many_cells()
        for row_number, values in enumerate(page.to_python(skip_empty_area=False), start=1):
            sheet.add(row_number, values)
        merged = [] if ods_content else page.merged_cell_ranges
        sheet.merge((x + 1, y + 1, right + 1, bottom + 1) for (y, x), (bottom, right) in merged)
        sheet.merge(ods_merges.get(name, []))
        sheets.append(sheet)
    return sheets


def _merges(table: Element) -> Iterator[tuple[int, int, int, int]]:
    """Each merged cell's left, top, right and bottom. A sheet too big to unpack is refused."""

    def count(element: Element, what: str) -> int:
        return int(element.get(f"{_TABLE}number-{what}", 1))

    top, widest = 1, 0
    for row in table.iter(f"{_TABLE}table-row"):
        left, below = 1, top + count(row, "rows-repeated")
        for cell in row:
            wide, tall = count(cell, "columns-spanned"), count(cell, "rows-spanned")
            if wide * tall > 1:
                yield left, top, left + wide - 1, top + tall - 1
            left += count(cell, "columns-repeated")
            if len(cell) or any("value" in name for name in cell.attrib):
                widest = max(widest, left)
                if widest * below > MAX_AREA:
                    raise too_many_cells()
        top = below
