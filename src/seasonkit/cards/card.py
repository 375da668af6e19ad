"""One card, and the cards that a calendar's items make."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from seasonkit.cards.rules import SEASON
from seasonkit.core.i18n import _, language, speaking
from seasonkit.core.spelling import fold
from seasonkit.produce.calendar import Calendar, Item
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.months import SEASONS, season_months, season_name
from seasonkit.produce.ontario import ontario

_BRACKETS = re.compile(r"\s*\([^()]*\)$")
_GREENHOUSE = re.compile(r"\b(greenhouse|glasshouse|hothouse|serre)\b")
# Brackets that say where or how a food is grown or sold, and so never make it another food.
_JUST_A_NOTE = re.compile(
    r"\((field([ -]grown)?|outdoors?|local|fresh|organic|assorted|mixed|all( kinds| varieties)?"
    r"|(de |du |en )?(plein )?champ|frais|fraiches?|bio|(varie|assorti)e?s?)\)$"
)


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

    "Tomatoes (Field)" is "Tomatoes". Any bracket that might name another food stays, as in
    "Potatoes (Sweet)", and so does that of a variety that lacks some of the others' months.
    """
    if field_only and not calendar.tells_field:
        raise ProduceError(
            _(
                "Fresh from the field needs a calendar that tells outdoor harvest from storage "
                "and indoor growing. This one does not, so turn that rule off."
            )
        )
    plainest = plain_names(calendar)
    with speaking("fr"):
        return {item: _card(item, item in plainest, field_only) for item in calendar.items}


def plain_names(calendar: Calendar) -> dict[Item, str]:
    """Each name without its brackets, and the one variety that can answer to it, if any."""
    varieties = defaultdict(list)
    for item in calendar.items:
        if not is_greenhouse(item):
            varieties[fold(short(item.name))].append(item)
    return {item: short(item.name) for item in map(_plainest, varieties.values()) if item}


def is_greenhouse(item: Item) -> bool:
    return bool(_GREENHOUSE.search(fold(item.name)))


def short(name: str) -> str:
    return _BRACKETS.sub("", name) or name


def _plainest(varieties: list[Item]) -> Item | None:
    """The variety that may go by the short name, if there is one."""
    months = frozenset().union(*(item.months for item in varieties))
    already_short = [item for item in varieties if short(item.name) == item.name]
    return next(iter(already_short or [item for item in varieties if item.months == months]), None)


@cache
def _usual_varieties() -> frozenset[str]:
    """Those that a shopper means by the short name, such as "Onions (Cooking)"."""
    items = plain_names(ontario(2021))
    return frozenset(fold(name) for item in items for name in (item.name, item.french_name))


def _on_a_card(name: str) -> str:
    harmless = _JUST_A_NOTE.search(fold(name)) or fold(name) in _usual_varieties()
    return short(name) if harmless else name


def _card(item: Item, plainest: bool, field_only: bool) -> Card:
    name, french = (_on_a_card(text) if plainest else text for text in (item.name, item.label()))
    return Card(name, item.kind, item.field_months if field_only else item.months, french)
