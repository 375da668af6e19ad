"""Time and peak memory to read a calendar, as its size doubles up to the limit of 5,000 items.

Each figure is a ratio to the smallest size in the same run, so linear growth is 2 and then 4.
"""

import csv
import io
import random
import time
import tracemalloc
from itertools import zip_longest

from openpyxl import Workbook

from seasonkit.produce.months import COLUMNS, MONTHS, month_range, span_text
from seasonkit.produce.sources import from_bytes

SIZES = (1250, 2500, 5000)


def made_up(size):
    rng = random.Random(size)
    return {f"Kale {n}": month_range(rng.choice(MONTHS), rng.choice(MONTHS)) for n in range(size)}


def grid(items):
    marked = ([name, *("x" if m in items[name] else None for m in MONTHS)] for name in items)
    return [["name", *COLUMNS], *marked]


def ranges(items):
    return [["name", "months"], *([name, span_text(items[name])] for name in items)]


def row_a_month(items):
    return [["name", "month"], *([name, month] for name in items for month in items[name])]


def lists(items):
    return [COLUMNS, *zip_longest(*([name for name in items if m in items[name]] for m in MONTHS))]


def pasted(items):
    return [f"• {name} – {span_text(items[name])}" for name in items]


def as_text(lines):
    return "\n".join(lines).encode("utf-8")


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8")


def as_xlsx(rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


FORMS = {
    "grid, CSV": (grid, as_csv),
    "grid, .xlsx": (grid, as_xlsx),
    "ranges, CSV": (ranges, as_csv),
    "a row a month, CSV": (row_a_month, as_csv),
    "lists, CSV": (lists, as_csv),
    "a pasted list": (pasted, as_text),
}


def measure(layout, save, size):
    """The least processor time of three readings, and the peak memory of a fourth."""
    items = made_up(size)
    data = save(layout(items))
    seconds = []
    for _ in range(3):
        start = time.process_time()
        calendar = from_bytes(data, "calendar")
        seconds.append(time.process_time() - start)
    assert {item.name: item.months for item in calendar.items} == items
    tracemalloc.start()
    from_bytes(data, "calendar")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak


def main():
    print(f"Reading 2 and 4 times {SIZES[0]:,} items (linear growth is 2 and 4)")
    print(f"{'':20}{'time':>12}{'memory':>12}   at {SIZES[-1]:,} items")
    for name, form in FORMS.items():
        seconds, peaks = zip(*(measure(*form, size) for size in SIZES), strict=True)
        ratios = "".join(f"{x / row[0]:6.1f}" for row in (seconds, peaks) for x in row[1:])
        print(f"{name:20}{ratios}   {seconds[-1]:.2f} s, {peaks[-1] / 2**20:.0f} MB")


if __name__ == "__main__":
    main()
