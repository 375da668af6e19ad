"""The class's tally sheet, to fill in by hand."""

from seasonkit.core.i18n import _
from seasonkit.core.paper.document import Box, Document
from seasonkit.harvest.match.wording import strategy_name
from seasonkit.tally.entries import WAYS


def tally_sheet(paper: str) -> Document:
    """A row for each game that the class plays, and totals for each way of playing."""
    document = Document(paper, _("Harvest game: our class tally"))
    note = _(
        "One row for each game. {alone}: pick only in your own garden. {own_first}: help when "
        "nothing of yours fits. {together}: everyone finishes one garden, then the next."
    )
    ways = {way: strategy_name(way) for way in WAYS}
    page = document.start_page("basket", note.format(**ways))
    heads = [_("Team"), *ways.values(), _("Beat Winter? Yes or no"), _("Vegetables picked")]
    column = page.w / len(heads)
    above_ways = Box(page.x + column, page.y, column * len(ways), 6)
    document.label(_("How did you play? Mark one."), above_ways, 10)
    _table(document, page.band(6, page.h - 62), heads, 15)
    totals = page.band(page.h - 50, 48)
    heads = [_("Class totals"), _("Games"), _("Wins"), _("Vegetables picked")]
    _table(document, totals, heads, len(ways))
    for name, row in zip(ways.values(), totals.cells(1, len(ways) + 1)[1:], strict=True):
        document.label(name, row.cells(len(heads))[0].inset(1), 11)
    return document


def _table(document: Document, box: Box, heads: list[str], rows: int) -> None:
    top = box.cells(1, rows + 1)[0]
    document.shade(top)
    document.grid(box, len(heads), rows + 1, 0.3)
    for head, cell in zip(heads, top.cells(len(heads)), strict=True):
        document.label(head, cell.inset(1), 10, bold=True)
