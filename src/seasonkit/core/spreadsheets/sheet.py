"""A sheet of text cells that remember where they came from, and the limits on its size."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, number
from seasonkit.core.spelling import tidy

MAX_MB = 5
MAX_BYTES = MAX_MB * 2**20
MAX_UNPACKED_MB = 20
MAX_ROWS = 100_000
MAX_CELLS = 500_000
# Empty cells count here, since a sheet can claim billions of them in a few bytes.
MAX_AREA = 10 * MAX_CELLS
WIDEST_MERGE = 60
KITS_SHEET = "Seasonkit"  # the name of the sheet in a workbook that the kit writes

_ESCAPED = re.compile("_x(00[01][0-9A-F])_")  # how Excel writes a line break or a tab


class SheetError(Refusal):
    """A file that cannot be read as sheets of cells."""


class Cell(NamedTuple):
    """Tidy text, its row and column (from 1), its lines if it had several, and its width."""

    text: str
    row: int
    column: int
    lines: tuple[str, ...] = ()
    width: int = 1  # more for a merged cell that is alone in its row


Row = dict[int, Cell]  # the cells that hold something, by column


@dataclass
class Sheet:
    """The rows that hold something. A pandas table has `labels` in place of row numbers."""

    name: str = ""
    rows: list[Row] = field(default_factory=list)
    shades: dict[tuple[int, int], str] = field(default_factory=dict)
    labels: Sequence[str] | None = None
    by_the_kit: bool = False  # written by the kit, and so needs no second guessing
    in_lines: bool = False  # its author sees lines of text, and no cells
    _filled: int = 0

    def add(self, row_number: int, values: Iterable[object]) -> None:
        row = {}
        for column, value in enumerate(values, start=1):
            if value is not None and value != "" and (text := tidy(raw := _as_text(value))):
                lines = tuple(filter(None, map(tidy, raw.splitlines())))
                row[column] = Cell(text, row_number, column, lines if len(lines) > 1 else ())
                self._filled += 1
                if self._filled > MAX_CELLS or len(self.rows) >= MAX_ROWS:
                    raise too_many_cells()
        if row:
            self.rows.append(row)

    def merge(self, ranges: Iterable[tuple[int, int, int, int]]) -> None:
        """Repeat a merged cell's colour over all that it covers, and its text unless alone."""
        rows, covered = {first_cell(row).row: row for row in self.rows}, 0
        for left, top, right, bottom in ranges:
            columns = range(left, min(right, left + WIDEST_MERGE) + 1)
            cell, shade = rows.get(top, {}).get(left), self.shades.get((top, left))
            if cell and len(rows[top]) == 1 and right > left:  # a title, or a bar with a name in it
                rows[top][left], cell = cell._replace(width=len(columns)), None
            for row_number in takewhile(rows.__contains__, range(top, bottom + 1)):
                if (covered := covered + len(columns)) > MAX_CELLS:
                    raise too_many_cells()
                for column in columns:
                    if cell:
                        rows[row_number][column] = cell._replace(row=row_number, column=column)
                    if shade:
                        self.shades[row_number, column] = shade

    def place(self, cell: Cell) -> str:
        """Where a person will find this cell."""
        if self.in_lines:
            place = _("Line {line}").format(line=cell.row)
        elif self.labels is None:
            address = f"{_letters(cell.column)}{cell.row}"
            place = _("Row {row}, cell {cell}").format(row=cell.row, cell=address)
        else:
            heading = text_at(self.rows[0], cell.column)
            label = self.labels[cell.row - 1]
            place = _("Row {row}, column {column}").format(row=label, column=quoted(heading))
        return f"[{self.name}] {place}" if self.name else place


def too_many_cells() -> SheetError:
    return SheetError(
        _(
            "The sheet is too big: the limit is {rows} rows and {cells} cells. "
            "Copy just the table into a new file."
        ).format(rows=number(MAX_ROWS), cells=number(MAX_CELLS))
    )


def not_a_spreadsheet() -> SheetError:
    return SheetError(
        _(
            "This file is damaged, or is not a spreadsheet. "
            "Open it in a spreadsheet program and save it as .xlsx or CSV."
        )
    )


def text_at(row: Row, column: int | None) -> str:
    return row[column].text if column in row else ""


def first_cell(row: Row) -> Cell:
    return row[min(row)]


def cell_at(row: Row, column: int) -> Cell:
    """The cell in this column, even if it is empty."""
    return row.get(column) or Cell("", first_cell(row).row, column)


def line(row: Row) -> str:
    """A row as one line: CSV splits a sentence at its commas."""
    return ", ".join(dict.fromkeys(cell.text for _column, cell in sorted(row.items())))


def quoted(text: str) -> str:
    """A cell's text for a message."""
    return _('"{text}"').format(text=text if len(text) <= 60 else text[:59] + "…")


def _letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, list | tuple | set | frozenset):
        return ", ".join(map(str, value))
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), str(value))
