"""A sheet of text cells that remember where they came from, and the limits on its size."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from seasonkit.i18n import _, number
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.spelling import tidy

MAX_MB = 5
MAX_BYTES = MAX_MB * 2**20
MAX_UNPACKED_MB = 20
MAX_ITEMS = 5_000
MAX_ROWS = 100_000
MAX_CELLS = 500_000
MAX_NAME = 200
KITS_SHEET = "Seasonkit"  # the name of the sheet in a workbook that the kit writes

_ESCAPED = re.compile("_x(00[01][0-9A-F])_")  # how Excel writes a line break or a tab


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
    by_the_kit: bool = False  # so each name is one food, whatever commas it has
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

    def place(self, cell: Cell) -> str:
        """Where a person will find this cell."""
        if self.labels is None:
            address = f"{_letters(cell.column)}{cell.row}"
            place = _("Row {row}, cell {cell}").format(row=cell.row, cell=address)
        else:
            heading = text_at(self.rows[0], cell.column)
            label = self.labels[cell.row - 1]
            place = _("Row {row}, column {column}").format(row=label, column=quoted(heading))
        return f"[{self.name}] {place}" if self.name else place


def too_many_cells() -> ProduceError:
    return ProduceError(
        _(
            "The sheet is too big: the limit is {rows} rows and {cells} cells. "
            "Copy just the table into a new file."
        ).format(rows=number(MAX_ROWS), cells=number(MAX_CELLS))
    )


def not_a_spreadsheet() -> ProduceError:
    return ProduceError(
        _(
            "This file is damaged, or is not a .csv or .xlsx spreadsheet. "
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
    text = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), str(value))
    if "Ã" in text or "â" in text or "Å" in text:
        # Excel opens UTF-8 with no BOM as Windows-1252, and then saves "Pêches" as "PÃªches".
        try:
            return text.encode("cp1252").decode("utf-8")
        except UnicodeError:
            return text
    return text
