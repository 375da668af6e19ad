"""The calendar as a pandas table, for lessons."""

import pandas as pd

from seasonkit.produce.calendar import SOURCES, Calendar
from seasonkit.produce.loading import Produce, as_calendar
from seasonkit.produce.months import COLUMNS, parse_month, runs

SOURCE_COLUMNS = {"field": "field_months", "storage": "storage_months", "indoors": "indoor_months"}


def as_table(calendar: Calendar) -> pd.DataFrame:
    items = calendar.items
    table = pd.DataFrame({"name": [i.name for i in items], "kind": [i.kind for i in items]})
    for month, column in enumerate(COLUMNS, start=1):
        table[column] = [month in item.months for item in items]
    for source, column in SOURCE_COLUMNS.items():
        table[column] = [
            ", ".join(
                "-".join(COLUMNS[m - 1] for m in dict.fromkeys(run))
                for run in runs(i.months_from(source))
            )
            for i in items
        ]
    table["french_name"] = [item.french_name for item in items]
    table["region"] = calendar.region
    return table


def load_produce(path: Produce = None) -> pd.DataFrame:
    return as_table(as_calendar(path))


def in_season(
    month: int | str, produce: Produce = None, *, field_only: bool = False
) -> pd.DataFrame:
    calendar, number = as_calendar(produce), parse_month(month)
    keep = [number in (i.field_months if field_only else i.months) for i in calendar.items]
    return as_table(calendar).loc[keep]


def produce_by_month(produce: Produce = None) -> pd.DataFrame:
    rows = [
        (item.name, item.kind, column, source)
        for item in as_calendar(produce).items
        for month, column in enumerate(COLUMNS, start=1)
        for source in SOURCES
        if month in item.months_from(source)
    ]
    table = pd.DataFrame(rows, columns=["name", "kind", "month", "source"])
    table["month"] = pd.Categorical(table["month"], COLUMNS, ordered=True)
    table["source"] = pd.Categorical(table["source"], SOURCES, ordered=True)
    return table
