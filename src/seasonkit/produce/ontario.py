"""The calendar that comes with the kit."""

from dataclasses import replace
from functools import cache

from seasonkit import resources
from seasonkit.produce.calendar import FOODLAND, Calendar
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.reader.files import file_bytes
from seasonkit.produce.reader.reading import read_bytes


@cache
def ontario() -> Calendar:
    # Read like any teacher's file, so that it still loads after an edit in a spreadsheet.
    path = resources.folder("data") / "ontario_produce.csv"
    try:
        calendar = read_bytes(file_bytes(path), path.name)
    except ProduceError as error:
        raise ProduceError(*(f"{path}: {problem}" for problem in error.problems)) from None
    return replace(calendar, region="Ontario", region_named=True, source=FOODLAND)
