"""The card game's entry in the list of games."""

from collections.abc import Iterator, Sequence
from typing import Any

from seasonkit.cards.card import Card
from seasonkit.cards.match.match import Match
from seasonkit.cards.match.settings import Settings
from seasonkit.cards.rules import Rules
from seasonkit.cards.screens.screen import CardScreen
from seasonkit.cards.screens.seat import CardSeat
from seasonkit.cards.screens.setup import CardSetup
from seasonkit.core.games import Listing
from seasonkit.core.i18n import N_
from seasonkit.core.types import Json
from seasonkit.produce.calendar import Calendar


def _settings(saved: Json) -> Settings:
    typed: Json = {name: tuple(saved[name]) for name in ("names", "computers")}
    typed["rules"] = Rules(**saved["rules"])
    return Settings(**saved | typed)


def _sheets(paper: str, calendar: Calendar, deck: Sequence[Card]) -> Iterator[tuple[str, Any]]:
    from seasonkit.cards.paper.hidden_list import season_list
    from seasonkit.cards.paper.pieces import card_deck, market_months
    from seasonkit.cards.paper.rule_sheet import card_rules

    yield "rules", card_rules(paper)
    yield "market-months", market_months(paper)
    if deck:
        yield "deck-{region}", card_deck(paper, calendar, deck)
        yield "hidden-list-{region}", season_list(paper, calendar, deck)


LISTING = Listing(
    title=N_("Season cards"),
    picture="card-back",
    match=Match,
    screen=CardScreen,
    usual=Settings.seated(),
    load_settings=_settings,
    setup=CardSetup,
    seat=CardSeat,
    misplaced=N_("This is a saved card game. Open it at the card table."),
    folder="card-game",
    sheets=_sheets,
)
