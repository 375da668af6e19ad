"""Choose a deck from a calendar."""

from itertools import count

from seasonkit.cards.card import Card, is_greenhouse, plain_names, produce_cards, season_cards
from seasonkit.cards.rules import HAND, KINDS, SEASON, STANDARD, Rules, checked_rules
from seasonkit.core.i18n import _, ngettext
from seasonkit.core.spelling import fold
from seasonkit.produce.calendar import Calendar, Item
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.months import SEASONS
from seasonkit.produce.ontario import ontario, renamed
from seasonkit.produce.sources import Produce, as_calendar

SMALLEST_PILE = 10  # with fewer cards to draw, the game is over before it has begun

# Produce cards by number of players. More players are dealt more of the deck, so they need a bigger
# one for the same 45 to 60 turns, which is 15 to 20 minutes at 20 seconds a turn.
ITEMS = {2: 30, 3: 32, 4: 36, 5: 39, 6: 42}

# Produce that a child knows, from two-month seasons to all year. Smaller decks stop sooner.
# These are the names of 2021, which most other calendars use too.
FAMILIAR = (
    *("Apples", "Blueberries", "Cherries", "Cranberries", "Grapes", "Peaches", "Pears", "Plums"),
    *("Raspberries", "Rhubarb", "Strawberries", "Watermelon"),
    *("Asparagus", "Beans", "Beets", "Broccoli", "Brussels Sprouts", "Cabbage", "Carrots", "Corn"),
    *("Cucumber", "Lettuce", "Mushrooms", "Onions", "Peas", "Peppers", "Potatoes", "Pumpkin"),
    *("Squash", "Tomatoes", "Apricots", "Spinach", "Garlic", "Eggplant", "Bok Choy", "Celery"),
    *("Muskmelon", "Cauliflower", "Sweet potatoes", "Radishes", "Leeks", "Zucchini"),
)


def build_deck(calendar: Calendar, rules: Rules = STANDARD) -> tuple[Card, ...]:
    """The unshuffled deck: season cards, then fruit, then vegetables. It is the same every time.

    The deck for fewer players is part of the deck for more, so one printed deck serves any table.
    """
    fresh = checked_rules(rules).fresh_from_field
    cards, seasons = produce_cards(calendar, fresh), season_cards(calendar)
    usable = {
        card.name: item
        for item, card in cards.items()
        if item.kind in KINDS and item.months and not is_greenhouse(item)
        if card.name.lower() not in SEASONS
    }
    familiar = {cards[item]: rank for item, rank in _familiar_ranks(calendar).items()}
    possible = [cards[item] for item in usable.values()]
    # A familiar card that the house rule empties just leaves; an unfamiliar one is never picked.
    ranked = _mixed([card for card in possible if card.months or card in familiar])
    ranked.sort(key=lambda card: familiar.get(card, len(FAMILIAR)))
    size = sum(bool(card.months) for card in ranked[: ITEMS[rules.players]])
    chosen = [card for card in ranked if card.months][: max(size, _fewest_items(rules))]
    if len(chosen) < _fewest_items(rules):
        raise ProduceError(_too_small(calendar, rules, possible))
    chosen.sort(key=lambda card: (card.kind, fold(card.name)))
    return (*(card for card in seasons for _copy in range(_season_copies(len(chosen)))), *chosen)


def deck_names(produce: Produce = None, rules: Rules = STANDARD) -> list[str]:
    """The names on the deck's fruit and vegetable cards, to try in `is_right`."""
    return [card.name for card in build_deck(as_calendar(produce), rules) if card.kind != SEASON]


def _familiar_ranks(calendar: Calendar) -> dict[Item, int]:
    """Where each of the calendar's familiar items stands in `FAMILIAR`, in either language."""
    cards = [card for card in produce_cards(ontario(2021)).values() if card.name in FAMILIAR]
    ranks = {fold(name): FAMILIAR.index(c.name) for c in cards for name in (c.name, c.french_name)}
    names = plain_names(calendar) | {now: then.name for now, then in renamed(calendar).items()}
    return {item: ranks[fold(name)] for item, name in names.items() if fold(name) in ranks}


def _mixed(cards: list[Card]) -> list[Card]:
    """In an order whose every beginning samples both kinds and all lengths of season evenly."""
    ranked = sorted(cards, key=lambda c: (c.kind, len(c.months), sorted(c.months), c.name))
    # Steps of the golden ratio never bunch up, however many are taken.
    return [card for _n, card in sorted(enumerate(ranked), key=lambda at: at[0] * 0.618034 % 1)]


def _season_copies(items: int) -> int:
    """About one card in four is a season."""
    return 3 if items >= 24 else 2


def _fewest_items(rules: Rules) -> int:
    cards = HAND * rules.players + SMALLEST_PILE
    return next(n for n in count() if n + len(SEASONS) * _season_copies(n) >= cards)


def _too_small(calendar: Calendar, rules: Rules, possible: list[Card]) -> str:
    emptied = [card.label() for card in possible if not card.months]
    missing = _fewest_items(rules) - (len(possible) - len(emptied))
    sentences = [
        ngettext(
            "To make a deck for {players} players, this calendar needs {count} more item.",
            "To make a deck for {players} players, this calendar needs {count} more items.",
            missing,
        ).format(count=missing, players=rules.players)
    ]
    if emptied:
        sentences.append(
            ngettext(
                "Fresh from the field leaves out {count} item that never comes from the field: "
                "{names}.",
                "Fresh from the field leaves out {count} items that never come from the field: "
                "{names}.",
                len(emptied),
            ).format(count=len(emptied), names=_first_few(emptied))
        )
    if len(emptied) >= missing:
        sentences.append(_("With that rule off, there are enough."))
    if note := kindless_note(calendar):
        sentences.append(note)
    return " ".join(sentences)


def kindless_note(calendar: Calendar) -> str:
    """Say which items cannot be cards because nobody could ask for them by kind."""
    names = [item.label() for item in calendar.items if item.kind not in KINDS]
    if not names:
        return ""
    return ngettext(
        "{count} item is left out until it has a kind, fruit or vegetable: {names}.",
        "{count} items are left out until they have a kind, fruit or vegetable: {names}.",
        len(names),
    ).format(count=len(names), names=_first_few(names))


def _first_few(names: list[str]) -> str:
    return ", ".join(names[:5] + ["…"] * (len(names) > 5))
