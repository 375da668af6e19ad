"""How a player's view shows in a notebook. The engine imports this only when one is shown."""

import textwrap

from seasonkit.cards.card import Card, produce_cards
from seasonkit.cards.rules import SEASON
from seasonkit.cards.view import View
from seasonkit.core import art
from seasonkit.core.drawing import CARD, INK, LINE, TINT, Drawing
from seasonkit.core.i18n import _, listed
from seasonkit.core.screens.html import Html
from seasonkit.produce.months import SEASONS, month_name
from seasonkit.produce.ontario import ontario

WIDTH, HEIGHT, GAP, ACROSS = 78, 88, 6, 7  # a card in pixels, and how many fit on a line
PROVEN = "#1f6f43"


def view_picture(view: View) -> Html:
    """The seat's own cards, and the pairs on the table. Like the view, it has no other hand."""
    french = {card.name: card.french_name for card in produce_cards(ontario()).values()}

    def card(name: str) -> Card:
        kind = SEASON if name.lower() in SEASONS else view.kinds.get(name, "")
        return Card(name, kind, frozenset(), french.get(name, ""))

    heading = _("Seat {seat}’s hand").format(seat=view.seat)
    facts = [_("Cards in each hand: {counts}.").format(counts=", ".join(map(str, view.hand_sizes)))]
    if view.month:
        facts.append(_("Market month: {month}.").format(month=month_name(view.month)))
    drawing = Drawing(ACROSS * (WIDTH + GAP) - GAP)
    drawing.paragraph(heading, 15, bold=True)
    top = drawing.height + GAP
    for at, name in enumerate(view.hand):
        line, place = divmod(at, ACROSS)
        _card(drawing, card(name), place * (WIDTH + GAP), top + line * (HEIGHT + GAP))
    drawing.height += 4
    drawing.paragraph(" ".join(facts))

    top, pairs = drawing.height + GAP, []
    for at, pair in enumerate(view.pairs):
        line, place = divmod(at, 3)
        x, y = place * (2 * WIDTH + 38), top + line * (HEIGHT + 34)
        owner = _("Seat {seat}’s pair").format(seat=pair.owner)
        drawing.box(x, y, 2 * WIDTH + 12, HEIGHT + 26, TINT, PROVEN if pair.proven else "", 2)
        drawing.text(owner + " ✓" * pair.proven, x + 6, y + 15, 12)
        for side, name in enumerate(pair.cards):
            _card(drawing, card(name), x + 4 + side * (WIDTH + 4), y + 22)
        pairs.append(_labelled(owner, [card(name) for name in pair.cards]))
    return drawing.img(" ".join([_labelled(heading, [*map(card, view.hand)]), *facts, *pairs]))


def _labelled(label: str, cards: list[Card]) -> str:
    names = listed([card.label() for card in cards]) or "0"
    return _("{label}: {figure}.").format(label=label, figure=names)


def _card(drawing: Drawing, card: Card, x: float, y: float) -> None:
    drawing.box(x, y, WIDTH, HEIGHT, CARD, LINE)
    drawing.art(art.for_card(card.name, card.kind), x + (WIDTH - 52) / 2, y + 4, 52)
    lines = textwrap.wrap(card.label(), 13, max_lines=2, placeholder="…")
    for at, line in enumerate(lines):
        baseline = y + 80 + 12 * at - 6 * len(lines)
        drawing.text(line, x + WIDTH / 2, baseline, 10, INK, anchor="middle")
