"""An .xlsx workbook's visible sheets, as their author sees them."""

import io
import re
import warnings
import zipfile
from datetime import date
from itertools import repeat
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from seasonkit.i18n import _
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.months import COLUMNS
from seasonkit.produce.reader.csv_text import not_a_spreadsheet
from seasonkit.produce.reader.sheet import MAX_CELLS, MAX_UNPACKED_MB, Sheet, too_many_cells

_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})""")
_FORMULA = re.compile(rb"<(\w{1,9}:)?f[ >]")
_MONTH_ONLY = re.compile(r"(\[[^\]]*\])*m{3,4}(;@)?", re.IGNORECASE)
# Empty cells and rows count here, since a sheet can claim billions of them in a few bytes.
_MAX_VISITS = 10 * MAX_CELLS
_WIDEST_MERGE = 60


def workbook_sheets(data: bytes) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MB * 2**20:
                raise ProduceError(
                    _(
                        "Unpacked, the workbook is over the limit of {limit} MB. "
                        "Copy just the calendar into a new file."
                    ).format(limit=MAX_UNPACKED_MB)
                )
            warnings.simplefilter("ignore")  # about styles and extensions that do not matter here
            return _Workbook(data, archive).sheets()
    except ProduceError:
        raise
    except Exception as error:  # openpyxl meets a damaged file with almost any kind of error
        raise not_a_spreadsheet() from error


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
        if self.visits > _MAX_VISITS:
            raise too_many_cells()

    def sheet(self, page: Any) -> Sheet:
        sheet = Sheet(page.title)
        # Streaming keeps memory low, but tells neither of merged cells nor of formulas.
        xml = self.archive.read(page._worksheet_path)
        self.visit(len(xml) // 5)
        page.reset_dimensions()  # some programs record the wrong size
        formulas = self.formula_rows(page.title) if _FORMULA.search(xml) else repeat(())
        for row_number, (cells, typed) in enumerate(zip(page.rows, formulas, strict=False), 1):
            self.visit(len(cells))
            if not cells:
                continue
            values = [_shown(cell) for cell in cells]
            for index, formula in enumerate(typed):
                # A formula that was never worked out must not pass for an empty cell.
                if values[index] is None and cells[index].data_type == "n":
                    values[index] = formula
            sheet.add(row_number, values)
            for column, cell in enumerate(cells[:_WIDEST_MERGE], start=1):
                if shade := _shade(cell):
                    sheet.shades[row_number, column] = shade
        self.spread(sheet, [found.decode() for found in _MERGE.findall(xml)])
        return sheet

    def formula_rows(self, title: str) -> Any:
        self.formulas = self.formulas or load_workbook(io.BytesIO(self.data), read_only=True)
        page = self.formulas[title]
        page.reset_dimensions()
        return page.iter_rows(values_only=True)

    def spread(self, sheet: Sheet, merges: list[str]) -> None:
        """Repeat a merged cell over all that it covers, unless it is a title or a heading."""
        rows = {next(iter(row.values())).row: row for row in sheet.rows}
        for merge in merges:
            left, top, right, bottom = (edge or 0 for edge in range_boundaries(merge))
            row = rows.get(top, {})
            if left not in row or (len(row) == 1 and right > left):
                continue
            for row_number in range(top, bottom + 1):
                if row_number not in rows:
                    break
                columns = range(left, min(right, left + _WIDEST_MERGE) + 1)
                self.visit(10 * len(columns))
                for column in columns:
                    rows[row_number][column] = row[left]._replace(row=row_number, column=column)
                    if shade := sheet.shades.get((top, left)):
                        sheet.shades[row_number, column] = shade


def _shown(cell: Any) -> object:
    if isinstance(cell.value, date) and _MONTH_ONLY.fullmatch(cell.number_format):
        return COLUMNS[cell.value.month - 1]
    return cell.value


def _shade(cell: Any) -> str:
    """A name for the cell's background, if it is not white."""
    if not getattr(cell, "has_style", False) or not getattr(cell.fill, "patternType", None):
        return ""
    colour = cell.fill.fgColor
    shade = f"{colour.type} {str(colour.value)[-6:].upper()} {colour.tint:.2f}"
    return "" if shade in ("rgb FFFFFF 0.00", "theme 0 0.00", "indexed 9 0.00") else shade
