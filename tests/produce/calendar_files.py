"""Write calendars as people save them."""

import csv
import io

from openpyxl import Workbook

from seasonkit.produce.sources import from_bytes

MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
HEAD = ",".join(MONTHS)


def marks(months, yes="x", no=""):
    return ",".join(yes if month in months else no for month in range(1, 13))


def as_csv(rows, separator=",", encoding="utf-8", line_end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows, change=None):
    book = Workbook()
    for row in rows:
        book.active.append([None if value == "" else value for value in row])
    if change:
        change(book.active)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def read(data, name="market.csv"):
    return from_bytes(data.encode() if isinstance(data, str) else data, name)


def seasons(calendar):
    return {item.name: set(item.months) for item in calendar.items}
