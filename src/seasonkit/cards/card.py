"""One card, and the cards that a calendar's items make."""

import re
from collections import defaultdict
from dataclasses import dataclass

from seasonkit.cards.rules import SEASON
from seasonkit.i18n import _, language, speaking
from seasonkit.produce.calendar import Calendar, Item
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.months import SEASONS, season_months, season_name
from seasonkit.produce.spelling import fold

_BRACKETS = re.compile(r"\s*\([^()]*\)$")
_GREENHOUSE = re.compile(r"\b(greenhouse|glasshouse|hothouse|serre)\b")


@dataclass(frozen=True)
class Card:
    """A season, fruit or vegetable card. Its `months` are on the hidden list, not on its face."""

    name: str
    kind: str
    months: frozenset[int]
    french_name: str = ""

    def label(self) -> str:
        """The name in the current language."""
        if self.kind == SEASON:
            return season_name(self.name.lower()).capitalize()
        return self.french_name if self.french_name and language() == "fr" else self.name


def season_cards(calendar: Calendar) -> list[Card]:
    return [Card(s.capitalize(), SEASON, season_months(s, calendar.hemisphere)) for s in SEASONS]


def produce_cards(calendar: Calendar, field_only: bool = False) -> dict[Item, Card]:
    """A card for each item, under its short name wherever that misleads nobody.

    Of several varieties, the short name goes to one whose months cover all the others':
    "Onions (Cooking)" is "Onions", and "Onions (Red)" keeps its brackets.
    """
    if field_only and not calendar.tells_field:
        raise ProduceError(
            _(
                "Fresh from the field needs a calendar that tells outdoor harvest from storage "
                "and indoor growing. This one does not, so turn that rule off."
            )
        )
    varieties = defaultdict(list)
    for item in calendar.items:
        if not is_greenhouse(item):
            varieties[fold(_short(item.name))].append(item)
    shortened = {_plainest(items) for items in varieties.values()}
    with speaking("fr"):
        return {item: _card(item, item in shortened, field_only) for item in calendar.items}


def is_greenhouse(item: Item) -> bool:
    return bool(_GREENHOUSE.search(fold(item.name)))


def _short(name: str) -> str:
    return _BRACKETS.sub("", name) or name


def _plainest(varieties: list[Item]) -> Item | None:
    """The variety that may go by the short name, if there is one."""
    months = frozenset().union(*(item.months for item in varieties))
    already_short = [item for item in varieties if _short(item.name) == item.name]
    return next(iter(already_short or [item for item in varieties if item.months == months]), None)


def _card(item: Item, shortened: bool, field_only: bool) -> Card:
    name, french = (_short(text) if shortened else text for text in (item.name, item.label()))
    return Card(name, item.kind, item.field_months if field_only else item.months, french)
