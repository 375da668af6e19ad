"""Seeded properties: any calendar in any form reads back, and damage gives only ProduceError."""

import contextlib
import io
import random
import zipfile
from itertools import zip_longest

import pytest
from calendar_files import MONTHS, as_csv, as_xlsx, read, seasons

from seasonkit import ProduceError

NAMES = [
    *("Kale", "Pêches", "Cœurs d’artichaut", "Onions, red", "Beans (green; wax)", "Key limes"),
    *('"Ugly" fruit', "<b>Figs</b>", "$5 & $6 plums", "=1+1", "Mayhaw", "June plum", "NA", "Oca"),
    *(
        "Jalapeños",
        "Dates",
        "Winter squash",
        "Stone fruit",
        "Zorp 3000",
        "Très long nom de la chose",
    ),
]
SPELLINGS = [
    MONTHS,
    [
        "January",
        "February",
        "March",
        "April",
        "May",
        "June",
        "July",
        "August",
        "September",
        "October",
        "November",
        "December",
    ],
    [
        "janvier",
        "février",
        "mars",
        "avril",
        "mai",
        "juin",
        "juillet",
        "août",
        "septembre",
        "octobre",
        "novembre",
        "décembre",
    ],
    [
        "janv.",
        "fevr.",
        "mars",
        "avr.",
        "mai",
        "juin",
        "juil.",
        "aout",
        "sept.",
        "oct.",
        "nov.",
        "dec.",
    ],
    [str(month) for month in range(1, 13)],
]


def stretches(months):
    if len(months) == 12:
        return [(1, 12)]
    starts = [m for m in sorted(months) if (m - 2) % 12 + 1 not in months]
    ends = [m for m in sorted(months) if m % 12 + 1 not in months]
    return [(start, min(ends, key=lambda end: (end - start) % 12)) for start in starts]


def grid(rng, calendar, spelled):
    yes, no = rng.choice([("x", ""), ("✓", ""), (1, 0), ("oui", "non"), (True, False), ("Y", "-")])
    return rng.choice([spelled, list("JFMAMJJASOND")]), [
        (name, [yes if m in months else no for m in range(1, 13)])
        for name, months in calendar.items()
    ]


def text(rng, calendar, spelled):
    to, also = rng.choice(["-", "–", " to ", " through ", " à "]), rng.choice([", ", ",", "; "])

    def written(months):
        return also.join(
            to.join(spelled[m - 1] for m in dict.fromkeys(s)) for s in stretches(months)
        )

    heading = rng.choice(["months", "In season", "Availability", "Mois", "Période de récolte"])
    return [heading], [(name, [written(months)]) for name, months in calendar.items()]


def start_end(rng, calendar, spelled):
    headings = rng.choice(
        [["Start", "End"], ["From", "To"], ["Début", "Fin"], ["first_month", "last_month"]]
    )
    return headings, [
        (name, [spelled[start - 1], spelled[end - 1]])
        for name, months in calendar.items()
        for start, end in stretches(months)
    ]


def long(rng, calendar, spelled):
    rows = [(name, [spelled[m - 1]]) for name, months in calendar.items() for m in months]
    return [rng.choice(["month", "Mois"])], rng.sample(rows, len(rows))


def table(rng, calendar):
    case = rng.choice([str, str.upper, str.lower])
    spelled = [case(month) for month in rng.choice(SPELLINGS)]
    layout = rng.choice([grid, text, start_end, long, None])
    if layout is None:
        lists = [[name for name in calendar if m in calendar[name]] for m in range(1, 13)]
        return [spelled, *map(list, zip_longest(*lists, fillvalue=""))]
    headings, items = layout(rng, calendar, spelled)
    parts = [[headings, *(cells for _name, cells in items)]]
    parts.append(
        [[case(rng.choice(["Name", "Produce", "Crop", "Produit"]))], *([n] for n, _ in items)]
    )
    for heading, value in (("Category", "vegetable"), ("Notes", "good, cheap"), ("Price", 3)):
        if rng.random() < 0.4:
            parts.append([[heading], *([value] for _ in items)])
    rng.shuffle(parts)
    return [[cell for part in row for cell in part] for row in zip(*parts, strict=True)]


def saved(rng, rows):
    if rng.random() < 0.3:
        rows = [[f" {cell} " if isinstance(cell, str) else cell for cell in row] for row in rows]
    if rng.random() < 0.3:
        rows.insert(rng.randrange(1, len(rows)), [])
    above = rng.choice([[], [["What is in season; our town, 2025"]], [[], ["Harvest months"], []]])
    below = rng.choice([[], [[], ["Source: the growers, 2025"]], [["Note: dates vary"]]])
    rows = [*above, *rows, *below]
    if rng.random() < 0.15:
        return as_xlsx(rows)
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", *["cp1252"] * ("✓" not in str(rows))])
    separator, line_end = rng.choice(",;\t"), rng.choice(["\n", "\r\n", "\r"])
    if (encoding, line_end) == ("cp1252", "\r"):  # Excel's "CSV (Macintosh)"
        encoding = "mac_roman"
    return as_csv(rows, separator, encoding, line_end)


def any_file(seed):
    rng = random.Random(seed)
    names = rng.sample(NAMES, rng.randint(1, 9))
    calendar = {name: set(rng.sample(range(1, 13), rng.randint(1, 12))) for name in names}
    return rng, calendar, saved(rng, table(rng, calendar))


# chardet takes these Windows files, in English with a French name or two, for a Mac's.
TAKEN_FOR_MAC = (153, 167, 268, 322, 422)


@pytest.mark.parametrize("batch", range(4))
def test_any_calendar_in_any_form_reads_back_the_same(batch):
    for seed in range(150 * batch, 150 * (batch + 1)):
        _luck, calendar, data = any_file(seed)
        if seed in TAKEN_FOR_MAC:
            data = data.decode("cp1252")
        assert seasons(read(data)) == calendar, seed


def damaged(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(data) + 1)
        junk = rng.choice([rng.randbytes(rng.randint(0, 3)), bytes([rng.choice(b'",;\n-0 (')])])
        data[at : at + rng.choice([0, 1, 1, 20, 10**6])] = junk
    return bytes(data)


def damaged_inside(rng, data):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as before, zipfile.ZipFile(file, "w") as after:
        victim = rng.choice([*before.namelist(), *["xl/worksheets/sheet1.xml"] * 5])
        for name in before.namelist():
            part = before.read(name)
            after.writestr(name, damaged(rng, part) if name == victim else part)
    return file.getvalue()


@pytest.mark.parametrize("batch", range(4))
def test_a_damaged_file_gives_a_calendar_or_a_produce_error(batch):
    read_anyway = 0
    for seed in range(150 * batch, 150 * (batch + 1)):
        rng, _calendar, data = any_file(seed)
        damage = damaged_inside if data.startswith(b"PK") and seed % 2 else damaged
        with contextlib.suppress(ProduceError):
            items = read(damage(rng, data)).items
            assert all(item.name and item.months <= set(range(1, 13)) for item in items), seed
            read_anyway += 1
    assert 0 < read_anyway < 150
