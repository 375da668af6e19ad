"""The calendars that come with the kit: Ontario's open data, and the 2021 edition before it.

The older one picks the deck's familiar cards, lends its French, and credits calendars made from it.
"""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from seasonkit.core import resources
from seasonkit.produce.calendar import (
    FOODLAND,
    FOODLAND_2021,
    FOODLAND_2021_CHANGED,
    FOODLAND_CHANGED,
    Calendar,
    Item,
)
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.reader.reading import read_file


class Edition(NamedTuple):
    file_name: str
    source: str
    source_once_changed: str


EDITIONS = {
    None: Edition("ontario_produce.csv", FOODLAND, FOODLAND_CHANGED),
    2021: Edition("ontario_produce_2021.csv", FOODLAND_2021, FOODLAND_2021_CHANGED),
}
ONTARIO_CSV = resources.folder("data") / EDITIONS[None].file_name

# Today's name, and the name in 2021, where they differ by more than capitals.
_RENAMED = {"Nappa Cabbage": "Napa Cabbage", "Parsnip": "Parsnips", "Winter Squash": "Squash"}


def ontario(edition: int | None = None) -> Calendar:
    """Today's calendar, or the 2021 edition."""
    return _read(EDITIONS[edition])


def renamed(calendar: Calendar) -> dict[Item, Item]:
    """Each of Ontario's own rows in this calendar that had another name, with its 2021 row."""
    then = {item.name: item for item in ontario(2021).items}
    own_rows = {(item.name, item.french_name) for item in ontario().items}
    return {
        item: then[_RENAMED[item.name]]
        for item in calendar.items
        if _RENAMED.get(item.name) in then
        if _is_open_data(calendar) or (item.name, item.french_name) in own_rows
    }


def _is_open_data(calendar: Calendar) -> bool:
    return calendar.source in (FOODLAND, FOODLAND_CHANGED)


@cache
def _read(edition: Edition) -> Calendar:
    # Read like any teacher's file, so that it still loads after an edit in a spreadsheet.
    path = resources.folder("data") / edition.file_name
    try:
        calendar = read_file(resources.data_text(path.name), path.name)
    except ProduceError as error:
        raise ProduceError(*(f"{path}: {problem}" for problem in error.problems)) from None
    return replace(calendar, region="Ontario", region_named=True, source=edition.source)
