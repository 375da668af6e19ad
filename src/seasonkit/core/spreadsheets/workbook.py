"""An .xlsx workbook's visible sheets, as their author sees them."""

import io
import re
import warnings
import zipfile
from datetime import date, datetime, time
from itertools import repeat
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.utils.datetime import to_excel

from seasonkit.core.spreadsheets.sheet import (
    KITS_SHEET,
    MAX_AREA,
    WIDEST_MERGE,
    Sheet,
    too_many_cells,
)

_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})""")
_FORMULA = re.compile(rb"<(\w{1,9}:)?f[ >]")
_MONTH_ONLY = re.compile(r"(\[[^\]]*\])*m{3,4}(;@)?", re.IGNORECASE)


def workbook_sheets(data: bytes, archive: zipfile.ZipFile) -> list[Sheet]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions that do not matter here
        return _Workbook(data, archive).sheets()


class _Workbook:
    def __init__(self, data: bytes, archive: zipfile.ZipFile) -> None:
        self.data, self.archive = data, archive
        self.formulas: Any = None
        self.visits = 0

    def sheets(self) -> list[Sheet]:
        book = load_workbook(io.BytesIO(self.data), read_only=True, data_only=True)
        pages = [page for page in book.worksheets if page.sheet_state == "visible"]
        return [self.sheet(page) for page in pages]

    def visit(self, cells: int) -> None:
        self.visits += cells + 1
        if self.visits > MAX_AREA:
            raise too_many_cells()

    def sheet(self, page: Any) -> Sheet:
        sheet = Sheet(page.title, by_the_kit=page.title == KITS_SHEET)
        # Streaming keeps memory low, but tells neither of merged cells nor of formulas.
        xml = self.archive.read(page._worksheet_path)
        self.visit(len(xml) // 5)
        page.reset_dimensions()  # some programs record the wrong size
        formulas = self.formula_rows(page.title) if _FORMULA.search(xml) else repeat(())
        for row_number, (cells, typed) in enumerate(zip(page.rows, formulas, strict=False), 1):
            self.visit(len(cells))
            if not cells:
                continue
            values = [_shown(cell, page.parent.epoch) for cell in cells]
            for index, formula in enumerate(typed):
                # A formula that was never worked out must not pass for an empty cell.
                if values[index] is None and cells[index].data_type == "n":
                    values[index] = formula
            sheet.add(row_number, values)
            for column, cell in enumerate(cells[:WIDEST_MERGE], start=1):
                if shade := _shade(cell):
                    sheet.shades[row_number, column] = shade
        merges: Any = (range_boundaries(found.decode()) for found in _MERGE.findall(xml))
        sheet.merge(merges)
        return sheet

    def formula_rows(self, title: str) -> Any:
        self.formulas = self.formulas or load_workbook(io.BytesIO(self.data), read_only=True)
        page = self.formulas[title]
        page.reset_dimensions()
        return page.iter_rows(values_only=True)


def _shown(cell: Any, epoch: datetime) -> object:
    if not isinstance(cell.value, date | time):
        return cell.value
    # Typed into a cell that is formatted for dates, 7 becomes 7 January 1900.
    if (typed := to_excel(cell.value, epoch)) in range(13):  # type: ignore[no-untyped-call]
        return typed
    if isinstance(cell.value, date) and _MONTH_ONLY.fullmatch(cell.number_format):
        return f"{cell.value:%b}"
    return cell.value


def _shade(cell: Any) -> str:
    """A name for the cell's background, if it is not white."""
    if not getattr(cell, "has_style", False) or not getattr(cell.fill, "patternType", None):
        return ""
    colour = cell.fill.fgColor
    shade = f"{colour.type} {str(colour.value)[-6:].upper()} {colour.tint:.2f}"
    return "" if shade in ("rgb FFFFFF 0.00", "theme 0 0.00", "indexed 9 0.00") else shade
