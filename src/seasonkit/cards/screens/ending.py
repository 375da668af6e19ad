"""The end of a card game, a page at a time: the scores, every pair with why, then the list."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from seasonkit.cards.card import Card
from seasonkit.cards.moves import Pair
from seasonkit.cards.rules import KINDS, SEASON
from seasonkit.cards.screens import faces
from seasonkit.cards.screens.sitting import Sitting
from seasonkit.core.i18n import N_, _, listed, ngettext
from seasonkit.core.screens.html import Child, Html, action, button, sprite, tag
from seasonkit.core.screens.names import fitted_name
from seasonkit.core.screens.toolbar import icon
from seasonkit.core.spelling import fold
from seasonkit.produce.months import SEASONS

PAIRS_A_PAGE, CARDS_A_PAGE = 4, 18
SCORES, PAIRS, LIST = N_("Scores"), N_("Every pair"), N_("The list")


class Page(NamedTuple):
    part: str
    things: Sequence[Any] = ()


def pages(sitting: Sitting) -> list[Page]:
    view = sitting.view
    pairs = sorted(view.pairs, key=lambda pair: pair.owner)
    cards = sorted(view.cards.values(), key=_list_order)
    scores = [Page(SCORES)] * sitting.scored
    return [*scores, *_split(PAIRS, pairs, PAIRS_A_PAGE), *_split(LIST, cards, CARDS_A_PAGE)]


def _list_order(card: Card) -> tuple[int, int, str]:
    season = SEASONS.index(card.name.lower()) if card.kind == SEASON else 0
    return KINDS.index(card.kind), season, fold(card.label())


def _split(part: str, things: Sequence[Any], most: int) -> list[Page]:
    return [Page(part, things[first : first + most]) for first in range(0, len(things), most)]


def headline(sitting: Sitting, number: int) -> str:
    book = pages(sitting)
    part = book[number].part
    if part == SCORES:
        names = [sitting.name(player) for player in sitting.view.winners]
        text = _("{name} wins!") if len(names) == 1 else _("{name} share the win!")
        return text.format(name=listed(names))
    same = [index for index, page in enumerate(book) if page.part == part]
    text = _("{title}, page {page} of {pages}") if len(same) > 1 else "{title}"
    return text.format(title=_(part), page=same.index(number) + 1, pages=len(same))


def ending(sitting: Sitting, number: int, again: Child = None) -> Html:
    """`again` takes the place of Play again."""
    book = pages(sitting)
    part, things = book[number]
    if part == SCORES:
        body = _scores(sitting)
    else:
        body = _pairs(sitting, things) if part == PAIRS else _list(sitting, things)
    starts = {page.part: [p.part for p in book].index(page.part) for page in book}
    last = number == len(book) - 1
    tabs = (
        button(
            action("page", at),
            _(name),
            aria_pressed=str(name == part).lower(),
            data_key=name,
            data_guard=True,
        )
        for name, at in starts.items()
    )
    back = button(
        action("page", number - 1),
        icon("next"),
        look="sk-button.backward",
        aria_label=_("Back"),
        disabled=number == 0,
        data_key="backward",
    )
    onward = button(
        action("page", number + 1),
        _("Next"),
        icon("next"),
        classes={"sk-go": not last},
        disabled=last,
        data_guard=not last,
        data_key="onward",
    )
    if again is None:
        face = icon("again"), _("Play again")
        again = button(action("again"), face, classes={"sk-go": last}, data_guard=True)
    return tag(
        "div.ending",
        tag("h2", headline(sitting, number), tabindex=-1, data_focus=True),
        tag("div.felt", body, data_key=f"page{number}"),
        tag("div.pager", tag("div.sk-buttons", tabs), tag("div.sk-buttons", back, onward, again)),
        data_aloud=headline(sitting, number),
    )


def _scores(sitting: Sitting) -> Child:
    view = sitting.view
    most, columns = max(*view.scores, 1), []
    for player, score in enumerate(view.scores):
        right = ngettext("{count} right pair", "{count} right pairs", score).format(count=score)
        stars = [sprite("star")] * score + [tag("i")] * (most - score)
        won = player in view.winners
        columns.append(
            tag(
                f"div.score.seat{player}",
                tag(
                    "div.portrait", sprite(sitting.face(player)), sprite("trophy") if won else None
                ),
                tag("b", fitted_name(sitting.name(player))),
                faces.fitted(stars, shape=1, widest=3),
                tag("p", right),
                classes={"won": won},
            )
        )
    return tag("div.scores", columns, data_players=len(columns))


def _pairs(sitting: Sitting, pairs: Sequence[Pair]) -> Child:
    panels = [faces.checked_pair(sitting, pair, sitting.name(pair.owner)) for pair in pairs]
    return faces.fitted(panels, 2.5, widest=34)


def _list(sitting: Sitting, cards: Sequence[Card]) -> Child:
    credit = sitting.view.credit
    source = _("Source: {source}").format(source=credit.source_label())
    fresh = sitting.view.settings.rules.fresh_from_field
    field_only = _("Outdoor harvest months only") if fresh else ""
    notes = " · ".join(filter(None, [credit.region_label(), field_only, source]))
    lines = tag("div.lines", map(faces.months_line, cards))
    return tag("div.list", lines, tag("p.sk-small", notes), tabindex=0)
