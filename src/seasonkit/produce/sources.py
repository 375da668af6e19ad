"""Turn whatever stands for a calendar into one."""

import warnings
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from seasonkit.core.i18n import language
from seasonkit.core.spelling import MAX_NAME, tidy
from seasonkit.core.spreadsheets.files import file_bytes
from seasonkit.core.spreadsheets.sheet import MAX_CELLS, Sheet, too_many_cells
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.credit import credited, credited_file, credited_to_nearest
from seasonkit.produce.errors import ProduceError, as_produce_error
from seasonkit.produce.months import parse_hemisphere
from seasonkit.produce.ontario import ontario
from seasonkit.produce.reader.reading import read_file, read_table

if TYPE_CHECKING:
    import pandas as pd

Produce: TypeAlias = "Calendar | pd.DataFrame | str | PathLike[str] | None"

_last_read: dict[tuple[str, ...], Calendar] = {}


def as_calendar(produce: Produce = None, hemisphere: str | None = None) -> Calendar:
    """The calendar for None (Ontario), a Calendar, a produce table or a file's path.

    What the reader has to say about a file comes as a warning. `hemisphere` places any seasons
    that a file names.
    """
    if produce is None:
        return ontario()
    if isinstance(produce, Calendar):
        return produce
    if isinstance(produce, str | PathLike):
        calendar = from_path(Path(produce), hemisphere)
        for note in calendar.notes:
            warnings.warn(note, stacklevel=3)
        return calendar
    if hasattr(produce, "itertuples"):
        return _from_table(produce)
    raise ProduceError(
        f"A {type(produce).__name__} is not a produce calendar. Give a whole table from "
        "load_produce(), or the path of a spreadsheet."
    )


@as_produce_error()
def from_path(path: Path, hemisphere: str | None = None) -> Calendar:
    return from_bytes(file_bytes(path), path.name, hemisphere)


def from_bytes(data: bytes, file_name: str, hemisphere: str | None = None) -> Calendar:
    return credited_file(read_file(data, file_name, hemisphere), file_name)


def placed(calendar: Calendar, region: str | None, hemisphere: str | None) -> Calendar:
    """The same calendar with its region's name or its hemisphere set, where one is given."""
    if region and (name := tidy(str(region))[:MAX_NAME]):
        calendar = replace(calendar, region=name, region_named=True)
    if hemisphere is not None:
        calendar = replace(calendar, hemisphere=parse_hemisphere(hemisphere))
    return calendar


@as_produce_error()
def _from_table(table: "pd.DataFrame") -> Calendar:
    if table.size > MAX_CELLS:
        raise too_many_cells()
    # A loop over `is_right` hands over the same table hundreds of times.
    contents = table.to_csv(), repr(table.attrs), language()
    if (calendar := _last_read.get(contents)) is None:
        _last_read.clear()
        calendar = _last_read[contents] = _read(table)
    return calendar


def _read(table: "pd.DataFrame") -> Calendar:
    sheet = Sheet(labels=["-", *map(str, table.index)])
    if any(table.index.names) or table.index.inferred_type == "string":
        table = table.reset_index(allow_duplicates=True)
    cells = table.astype(object).where(table.notna(), None)
    for row_number, values in enumerate([list(table.columns), *cells.to_numpy().tolist()], start=1):
        sheet.add(row_number, values)
    calendar = read_table(sheet)
    # Columns survive concat and merge; attrs survive choosing columns. Columns have the last word.
    kept = table.attrs
    if not calendar.region_named and "region" in kept:
        calendar = replace(calendar, region=kept["region"], region_named=kept["region_named"])
    if "hemisphere" not in table or table.empty:
        calendar = placed(calendar, None, kept.get("hemisphere"))
    if "source" in kept:
        return credited(replace(calendar, source=kept["source"]))
    if calendar.region == ontario().region and "french_name" in table:
        return credited_to_nearest(calendar)
    return credited(calendar)
