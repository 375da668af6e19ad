"""The calendar as a pandas table, for lessons."""

import pandas as pd

from seasonkit.core.spelling import name_key
from seasonkit.produce.calendar import SOURCES, Calendar
from seasonkit.produce.crops import crops
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.months import COLUMNS, parse_months, runs
from seasonkit.produce.sources import Produce, as_calendar, placed

_SOURCE_COLUMNS = {"field": "field_months", "storage": "storage_months", "indoors": "indoor_months"}


def load_produce(
    path: Produce = None,
    *,
    region: str | None = None,
    hemisphere: str | None = None,
) -> pd.DataFrame:
    """A produce calendar as a table with a row for each item: Ontario's, or the one in a file.

    The columns are `name`, `kind` ("fruit", "vegetable" or "unknown") and `Jan` to `Dec` (True when
    the local crop is for sale). Where the calendar has them, there are also `field_months`,
    `storage_months` and `indoor_months` (text such as "Aug-Oct"), `french_name`, `region`, and in
    the south `hemisphere`. Filter or edit the table, then give it to any chart or to the card game.

    `path` is a spreadsheet or a list in any usual layout. `region` names the place in titles, and
    `hemisphere="south"` puts summer in December. A file that cannot be read for certain raises
    `ProduceError`; anything else worth knowing, such as items that need a kind, is a warning.
    """
    calendar = as_calendar(path, hemisphere)
    return as_table(placed(calendar, region, hemisphere))


def in_season(
    month: int | str, produce: Produce = None, *, field_only: bool = False
) -> pd.DataFrame:
    """The rows of `produce` (Ontario's by default) that are in season in a month or a season.

    `month` is 7, "July", "jul" or "juillet"; or a season, such as "summer" or "été", for what is in
    season in any of its three months. Stored and indoor crops count unless `field_only`.
    """
    calendar = as_calendar(produce)
    months = parse_months(month, calendar.hemisphere)
    if field_only and not calendar.tells_field:
        raise ProduceError(
            "This calendar does not tell the field from storage and indoors. Leave out field_only, "
            'or mark its months "field", "storage" or "indoors".'
        )
    names = {
        name_key(item.name)
        for item in calendar.items
        if months & (item.field_months if field_only else item.months)
    }
    # A student's own table keeps its order and any columns that they added.
    if not isinstance(produce, pd.DataFrame) or not {"name", *COLUMNS} <= set(produce.columns):
        produce = as_table(calendar)
    return produce.loc[[name_key(str(name)) in names for name in produce["name"]]].copy()


def by_crop(produce: Produce = None) -> pd.DataFrame:
    """The table with one row for each crop, for counting kinds of food.

    Rows that differ only in how the crop is grown, such as "Rhubarb" and "Rhubarb (Forced)", are
    joined. In a month when it has two sources, the field comes first, and then indoors.
    """
    return as_table(crops(as_calendar(produce)))


def produce_by_month(produce: Produce = None) -> pd.DataFrame:
    """A long table for counting, with a row for each item in each month that it is in season.

    The columns are `name`, `kind`, `month` ("Jan" to "Dec", which sort in that order) and `source`:
    "field", "storage" or "indoors", or "unknown" if the calendar does not tell. To count kinds of
    food, give it `by_crop(produce)`.
    """
    calendar = as_calendar(produce)
    rows = [
        (item.name, item.kind, column, source if calendar.tells_field else "unknown")
        for item in calendar.items
        for month, column in enumerate(COLUMNS, start=1)
        for source in SOURCES
        if month in item.months_from(source)
    ]
    table = pd.DataFrame(rows, columns=["name", "kind", "month", "source"])
    table["month"] = pd.Categorical(table["month"], COLUMNS, ordered=True)
    sources = SOURCES if calendar.tells_field else ("unknown",)
    table["source"] = pd.Categorical(table["source"], sources, ordered=True)
    return _labelled(table, calendar)


def as_table(calendar: Calendar) -> pd.DataFrame:
    items = calendar.items
    table = pd.DataFrame({"name": [i.name for i in items], "kind": [i.kind for i in items]})
    for month, column in enumerate(COLUMNS, start=1):
        table[column] = pd.Series([month in item.months for item in items], dtype=bool)
    if calendar.tells_field:
        for source, column in _SOURCE_COLUMNS.items():
            table[column] = [_spans(item.months_from(source)) for item in items]
    if any(item.french_name for item in items):
        table["french_name"] = [item.french_name for item in items]
    if calendar.region_named:
        table["region"] = calendar.region
    if calendar.hemisphere == "south":
        table["hemisphere"] = calendar.hemisphere
    return _labelled(table, calendar)


def _labelled(table: pd.DataFrame, calendar: Calendar) -> pd.DataFrame:
    for fact in ("region", "region_named", "source", "hemisphere"):
        table.attrs[fact] = getattr(calendar, fact)
    return table


def _spans(months: frozenset[int]) -> str:
    """Like the column names, these stay English and ASCII whatever the language."""
    spans = ("-".join(COLUMNS[month - 1] for month in dict.fromkeys(run)) for run in runs(months))
    return ", ".join(spans)
