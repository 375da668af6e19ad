"""The card game's deck, and the months for its market-month house rule."""

from collections.abc import Sequence
from math import ceil

from seasonkit.cards.card import Card
from seasonkit.cards.rules import SEASON
from seasonkit.core import art
from seasonkit.core.i18n import _
from seasonkit.core.paper.document import Box, Document
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.months import MONTHS, month_name, short_month_name

CARD_WIDTH, CARD_HEIGHT = 46, 72
ACROSS, DOWN = 4, 3


def card_deck(paper: str, calendar: Calendar, deck: Sequence[Card]) -> Document:
    """Every card of the deck, with no months on it."""
    title = _("Season cards: {region}").format(region=calendar.region_label())
    document = Document(paper, title, _("Source: {source}").format(source=calendar.source_label()))
    note = _("Print on card stock, so that nothing shows through. Cut along the dashed lines.")
    for first in range(0, len(deck), ACROSS * DOWN):
        page = document.start_page("seasons", note)
        rows = min(DOWN, ceil(len(deck[first:]) / ACROSS))
        area = page.band(5, rows * CARD_HEIGHT).centred(ACROSS * CARD_WIDTH, rows * CARD_HEIGHT)
        for card, box in zip(deck[first:], document.cut_grid(area, ACROSS, rows), strict=False):
            _card(document, card, box.inset(2.5))
    return document


def _card(document: Document, card: Card, box: Box) -> None:
    # The type is told by a word and a badge, in the corner that shows in a fanned hand.
    kind, badge, tint = {
        SEASON: (_("Season"), "seasons", (205, 228, 250)),
        "fruit": (_("Fruit"), "fruit", (255, 222, 214)),
        "vegetable": (_("Vegetable"), "vegetable", (216, 240, 196)),
    }[card.kind]
    top = box.inset(1.2).band(0, 10)
    document.shade(top, tint)
    document.frame(box, 0.6, radius=2)
    document.picture(badge, Box(top.x + 1, top.y + 0.5, 9, 9))
    document.label(kind, Box(top.x + 12, top.y, top.w - 12, top.h), 11, align="L")
    document.picture(art.for_card(card.name, card.kind), box.band(14, 35))
    document.label(card.label(), box.inset(1.5).band(49, 15), 14, bold=True)


def market_months(paper: str) -> Document:
    """Twelve months to draw from, and tags that keep a month with the pair that was laid in it."""
    document = Document(paper, _("Season cards: market months"))
    page = document.start_page("seasons", _("Only for the market month house rule."))
    note = _("Month cards: shuffle, turn one up for each turn, then put it back.")
    document.label(note, page.band(0, 8), 11, bold=True)
    boxes = document.cut_grid(page.band(9, 108).centred(180, 108), 4, 3)
    for month, box in zip(MONTHS, boxes, strict=True):
        document.frame(box.inset(2.5), 0.6, radius=2)
        document.label(month_name(month).capitalize(), box.inset(4), 17, bold=True)
    note = _("Month tags: put one on each pair of two produce cards, to remember its month.")
    document.label(note, page.band(122, 8), 11, bold=True)
    tags = document.cut_grid(page.band(131, 96).centred(180, 96), len(MONTHS), 8)
    for index, box in enumerate(tags):
        document.label(short_month_name(MONTHS[index % len(MONTHS)]), box.inset(1), 11, bold=True)
    return document
