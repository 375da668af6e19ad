"""The hidden list: each card's months, which settle a call-out."""

from collections.abc import Sequence

from seasonkit.cards.card import Card, produce_cards
from seasonkit.cards.rules import SEASON
from seasonkit.core import art
from seasonkit.core.i18n import _
from seasonkit.core.paper.document import Document
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.paper.month_grid import (
    Line,
    by_name,
    draw_grid,
    grid_document,
    in_pages,
    sources_of,
)

LIST_ROWS = 48  # the most on a page


def season_list(paper: str, calendar: Calendar, deck: Sequence[Card]) -> Document:
    """The months of each card in the deck, which settle a call-out and the final score."""
    document = grid_document(paper, _("The hidden list: {region}"), calendar)
    items = {card: item for item, card in produce_cards(calendar).items()}
    seasons = [
        Line(card.label(), art.for_card(card.name, card.kind), dict.fromkeys(card.months, "field"))
        for card in dict.fromkeys(deck)
        if card.kind == SEASON
    ]
    produce = [
        Line(card.label(), art.for_card(card.name, card.kind), sources_of(items[card]))
        for card in deck
        if card.kind != SEASON
    ]
    note = _("Keep this face down. Two cards are a right pair when both have a mark in one month.")
    for part in in_pages(seasons + by_name(produce), LIST_ROWS):
        draw_grid(document, document.start_page("card-back", note), _("Card"), part, calendar)
    return document
