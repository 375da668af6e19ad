"""Foods by months in a grid, and the calendar poster that is made of it."""

from math import ceil
from typing import NamedTuple

from seasonkit.core import art
from seasonkit.core.i18n import _
from seasonkit.core.paper.document import Box, Document
from seasonkit.core.spelling import fold
from seasonkit.produce.calendar import KINDS, SOURCES, Calendar, Item, grown_label
from seasonkit.produce.months import MONTHS, short_month_name

POSTER_ROWS = 27  # the most on a page; Ontario's vegetables fill two
NAME_WIDTH = 66

# A shape as well as a tint for each source, since most school printers have no colour.
MARKS = {"field": "●", "storage": "□", "indoors": "△"}
_TINTS = {"field": (178, 220, 150), "storage": (255, 226, 170), "indoors": (205, 228, 250)}


class Line(NamedTuple):
    name: str
    picture: str | None
    sources: dict[int, str]  # for each month in season


def calendar_poster(paper: str, calendar: Calendar) -> Document:
    """Every item, by kind and then by name, over as many pages as it takes."""
    document = grid_document(paper, _("What is in season: {region}"), calendar)
    headings = (_("Fruits"), _("Vegetables"), _("Produce"))
    note = _("Take this poster down for the card game: it shows the answers.")
    for kind, heading in zip(KINDS, headings, strict=True):
        generic = art.for_produce("", kind)
        rows = []
        for item in calendar.items:
            if item.kind == kind:
                picture = art.for_produce(item.name, kind)
                rows.append(
                    Line(item.label(), None if picture == generic else picture, sources_of(item))
                )
        for part in in_pages(by_name(rows), POSTER_ROWS):
            draw_grid(document, document.start_page(generic, note), heading, part, calendar)
    return document


def grid_document(paper: str, title: str, calendar: Calendar) -> Document:
    source = _("Source: {source}").format(source=calendar.grown_source_label())
    return Document(paper, title.format(region=calendar.region_label()), source)


def sources_of(item: Item) -> dict[int, str]:
    # Field comes last and so wins: "Fresh from the field" is judged by its mark.
    return {month: source for source in reversed(SOURCES) for month in item.months_from(source)}


def by_name(rows: list[Line]) -> list[Line]:
    return sorted(rows, key=lambda row: fold(row.name))


def in_pages(rows: list[Line], most: int) -> list[list[Line]]:
    """Pages of nearly equal length, so that the last is never one lonely row."""
    pages = ceil(len(rows) / most)
    return [rows[len(rows) * n // pages : len(rows) * (n + 1) // pages] for n in range(pages)]


def draw_grid(
    document: Document, page: Box, heading: str, rows: list[Line], calendar: Calendar
) -> None:
    height = min(12, (page.h - 15) / len(rows))
    body = page.band(7, height * len(rows))
    months = Box(body.x + NAME_WIDTH, body.y, body.w - NAME_WIDTH, body.h)
    document.label(heading, page.band(0, 7), 12, bold=True, align="L")
    for month, cell in zip(MONTHS, months.band(-7, 7).cells(len(MONTHS)), strict=True):
        document.label(short_month_name(month), cell, 9, bold=True)
    for row, line in zip(rows, body.cells(1, len(rows)), strict=True):
        if row.picture:
            document.picture(row.picture, line._replace(w=height).inset(0.3))
        name = Box(line.x + height + 1.5, line.y, NAME_WIDTH - height - 2.5, height)
        document.label(row.name, name.inset(0.4), min(12, 1.9 * height), align="L")
        cells = line._replace(x=months.x, w=months.w).cells(len(MONTHS))
        for month, source in sorted(row.sources.items()):
            _mark(document, source, cells[month - 1])
        document.stroke(line.x, line.bottom, months.x, line.bottom)
    document.grid(months, len(MONTHS), len(rows))
    _legend(document, body.band(body.h + 2, 5.5), calendar)


def _mark(document: Document, source: str, cell: Box) -> None:
    document.shade(cell, _TINTS[source])
    document.label(MARKS[source], cell, min(13, 1.9 * cell.h))


def _legend(document: Document, line: Box, calendar: Calendar) -> None:
    meanings = [_("In season")]
    if calendar.tells_field:
        meanings = [grown_label(source) for source in SOURCES]
    for source, meaning, cell in zip(SOURCES, meanings, line.cells(3), strict=False):
        _mark(document, source, cell._replace(w=8))
        document.label(meaning, cell._replace(x=cell.x + 10, w=cell.w - 10), 10, align="L")
