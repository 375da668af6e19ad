"""What makes two cards a pair, and what makes a pair right."""

from difflib import get_close_matches
from functools import lru_cache

from seasonkit.cards.card import Card, plain_names, produce_cards, season_cards, short
from seasonkit.cards.rules import SEASON
from seasonkit.core.errors import switch
from seasonkit.core.i18n import speaking
from seasonkit.core.spelling import fold
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.months import parse_month
from seasonkit.produce.sources import Produce, as_calendar


def is_pair(first_kind: str, second_kind: str) -> bool:
    return not first_kind == second_kind == SEASON


def month_that_counts(first: Card, second: Card, market_month: int | None) -> int | None:
    """The market month judges two produce cards only. A season card is judged as usual."""
    return None if SEASON in (first.kind, second.kind) else market_month


def matches(first: Card, second: Card, market_month: int | None = None) -> bool:
    """Are these two cards a right pair?"""
    shared = first.months & second.months
    if month := month_that_counts(first, second, market_month):
        return month in shared
    return bool(shared) and is_pair(first.kind, second.kind)


def is_right(
    first: str,
    second: str,
    *,
    month: int | str | None = None,
    produce: Produce = None,
    field_only: bool = False,
) -> bool:
    """Do two cards make a right pair? `is_right("Asparagus", "spring")` is True.

    Name them in either order and any letter case, in English or French. Any item of the calendar
    will do, in the deck or not. Two seasons are no pair, so they are never right.

    month: the market month, in which two produce cards must both be in season.
    produce: another calendar, as from `load_produce`. Ontario's by default.
    field_only: count only outdoor harvest months, as in "Fresh from the field".
    """
    cards = _by_name(as_calendar(produce), switch("field_only", field_only))
    market_month = None if month is None else parse_month(month)
    return matches(_find(first, cards), _find(second, cards), market_month)


@lru_cache(maxsize=4)
def _by_name(calendar: Calendar, field_only: bool) -> dict[str, Card]:
    """Every name that a card goes by. Where two collide, the later one wins."""
    produce, seasons = produce_cards(calendar, field_only), season_cards(calendar)
    names = []
    with speaking("fr"):
        for item, name in plain_names(calendar).items():
            names += [(short(item.label()), produce[item]), (name, produce[item])]
        names += [(item.label(), card) for item, card in produce.items()]
        names += [(card.label(), card) for card in (*produce.values(), *seasons)]
    names += [(item.name, card) for item, card in produce.items()]
    names += [("autumn", card) for card in seasons if card.name == "Fall"]
    names += [(card.name, card) for card in (*produce.values(), *seasons)]
    return {fold(name): card for name, card in names}


def _find(name: str, cards: dict[str, Card]) -> Card:
    if card := cards.get(fold(str(name))):
        return card
    near = get_close_matches(fold(str(name)), cards, n=1)
    fix = f'Did you mean "{cards[near[0]].name}"?' if near else "Use a season or a produce name."
    raise ProduceError(f"There is no card called {name!r}. {fix}")
