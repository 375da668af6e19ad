"""The card table's pieces: cards, pairs, month strips, and a way to fit any number of them."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from seasonkit.cards.card import Card
from seasonkit.cards.moves import Pair
from seasonkit.cards.pairs import matches, month_that_counts
from seasonkit.cards.rules import SEASON
from seasonkit.cards.screens import wording as sentences
from seasonkit.cards.screens.sitting import Sitting
from seasonkit.core import art
from seasonkit.core.i18n import _
from seasonkit.core.i18n.players import ANIMALS
from seasonkit.core.screens.html import Child, Html, button, picture, sprite, tag
from seasonkit.core.screens.names import fitted_name, longest_word
from seasonkit.core.screens.toolbar import icon
from seasonkit.produce.months import MONTHS, month_name, span_text

KIND_PICTURES = {SEASON: "seasons", "fruit": "fruit", "vegetable": "vegetable"}
# No card's own picture is among these, so the style dialog holds nothing of a hidden hand.
SPRITES = (
    *ANIMALS,
    *KIND_PICTURES.values(),
    "robot",
    "hands",
    "card-back",
    "star",
    "trophy",
    "sun",
)
_MANY = 12  # more things than this may scroll, so the keyboard must be able to reach their box


def fitted(things: Sequence[Child], shape: float | None = None, widest: float = 9) -> Html:
    """As large as their box allows, up to `widest` em, in however many rows that takes.

    `shape` is width over height, and a card's if left out. What would be too small scrolls.
    """
    count = len(things)
    widths = (
        f"min({99.8 / columns:.2f}cqw,{99.8 / rows:.2f}cqh*var(--shape))"
        for columns, rows in {ceil(count / rows): rows for rows in range(count, 0, -1)}.items()
    )
    size = f"min({widest}*var(--em),max({','.join(widths)}))"
    style = f"--sk-fit:{size};--all:{count};--half:{ceil(count / 2)}"
    style += f";--shape:{shape}" if shape else ""
    return tag("div.fit", tag("div.fit-row", things, style=style), tabindex=count > _MANY and 0)


def card_picture(card: Card) -> Html:
    return picture(art.for_card(card.name, card.kind))


def has_own_picture(card: Card) -> bool:
    return art.for_card(card.name, card.kind) != card.kind


def tile(kind: str, face: Child, name: str, do: str | None = None, **attributes: Any) -> Html:
    """Anything shaped like a card. With `do` it is a button."""
    letters = longest_word(name)  # long words shrink, then widen the card
    inside = face, tag("span.name", tag("span", name, style=f"--letters:{letters}"))
    if do:
        return button(do, inside, look=f"card.{kind}", **attributes)
    return tag(f"div.card.{kind}", inside, **attributes)


def card_tile(card: Card, do: str | None = None, **attributes: Any) -> Html:
    """A card's face. The corner shows its type, which a tomato's picture does not."""
    corner = tag("span.corner", sprite(KIND_PICTURES[card.kind]))
    kind = sentences.kind_name(card.kind).lower()
    attributes.setdefault("aria_label", f"{card.label()}, {kind}")
    role = None if do else "img"
    face = card_picture(card), corner
    return tile(card.kind, face, card.label(), do, role=role, title=card.label(), **attributes)


def kind_tile(kind: str, do: str | None = None, **attributes: Any) -> Html:
    return tile(kind, sprite(KIND_PICTURES[kind]), sentences.kind_name(kind), do, **attributes)


def wish(kind: str) -> Html:
    """A type of card, with a question mark."""
    return tag("div.wish", kind_tile(kind))


def arrow() -> Html:
    return tag("div.arrow", icon("next"))


def player_tile(
    sitting: Sitting, player: int, do: str | None = None, *extra: Child, **attributes: Any
) -> Html:
    face = sprite(sitting.face(player)), extra
    return tile(f"player.seat{player}", face, sitting.name(player), do, **attributes)


def card_back() -> Html:
    return tag("div.back", sprite("card-back"))


def empty_place() -> Html:
    return tag("div.place", "?", aria_hidden="true")


def card_count(count: int) -> Html:
    return tag("span.count", sprite("card-back"), count, aria_hidden="true")


def pair_name(sitting: Sitting, pair: Pair) -> str:
    first, second = map(sitting.label, pair.cards)
    both = _("{some} and {last}").format(some=first, last=second)
    month = pair_month(sitting, pair)
    return f"{both} ({month_name(month)})" if month else both


def pair_month(sitting: Sitting, pair: Pair) -> int | None:
    """The market month, where it counts for this pair."""
    first, second = (sitting.view.cards[name] for name in pair.cards)
    return month_that_counts(first, second, pair.month)


def mark(right: bool) -> Html:
    path = tag("path", d="M6 12.5l4 4 8-9" if right else "M7.5 7.5l9 9m0-9l-9 9")
    return tag("svg.mark", path, viewBox="0 0 24 24", aria_hidden="true", classes={"right": right})


def month_strip(months: frozenset[int], ringed: frozenset[int] = frozenset()) -> Html:
    """Twelve boxes, filled for the months in season."""
    boxes = (
        tag("b", month_name(m)[0].upper(), classes={"in": m in months, "ringed": m in ringed})
        for m in MONTHS
    )
    return tag("span.strip", boxes, role="img", aria_label=span_text(months))


def months_line(card: Card, ringed: frozenset[int] = frozenset()) -> Html:
    name = tag("span.line-name", card.label(), title=card.label())
    return tag("div.line", card_picture(card), name, month_strip(card.months, ringed))


def reason(first: Card, second: Card, market_month: int | None) -> str:
    month = month_that_counts(first, second, market_month)
    shared = span_text(first.months & second.months)
    return sentences.why(matches(first, second, month), shared, month_name(month) if month else "")


def checked_pair(sitting: Sitting, pair: Pair, heading: str) -> Html:
    """A pair against the list: both cards' months, the ones that decide it ringed, and why."""
    view = sitting.view
    first, second = (view.cards[name] for name in pair.cards)
    month = month_that_counts(first, second, pair.month)
    ringed = frozenset([month]) if month else first.months & second.months
    right = matches(first, second, pair.month)
    return tag(
        "div.checked",
        tag(
            "div.whose",
            sprite(sitting.face(pair.owner)),
            fitted_name(sitting.name(pair.owner), heading),
            mark(right),
        ),
        months_line(first, ringed),
        months_line(second, ringed),
        tag("p.why", reason(first, second, pair.month)),
        classes={"right": right},
    )
