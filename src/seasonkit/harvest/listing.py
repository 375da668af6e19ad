"""The harvest game's entry in the list of games."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from seasonkit.core.games import Listing
from seasonkit.core.i18n import N_
from seasonkit.core.types import Json
from seasonkit.harvest.match.match import Match
from seasonkit.harvest.match.result import plain
from seasonkit.harvest.match.settings import Settings
from seasonkit.harvest.screens.screen import HarvestScreen
from seasonkit.harvest.screens.seat import BoardSeat
from seasonkit.harvest.screens.setup import BoardSetup


def _settings(saved: Json) -> Settings:
    settings = Settings.load(saved)
    return replace(settings, rules=plain(settings.rules))


def _sheets(paper: str, *_produce: object) -> Iterator[tuple[str, Any]]:
    from seasonkit.harvest.paper.cutouts import harvest_pieces, planting_pieces
    from seasonkit.harvest.paper.rule_sheet import harvest_rules

    yield "rules", harvest_rules(paper)
    yield "pieces", harvest_pieces(paper)
    yield "planting-pieces", planting_pieces(paper)


LISTING = Listing(
    title=N_("Harvest game"),
    picture="basket",
    match=Match,
    screen=HarvestScreen,
    usual=Settings(),
    load_settings=_settings,
    setup=BoardSetup,
    seat=BoardSeat,
    misplaced=N_("This is a saved harvest game. Open it on the harvest board."),
    folder="harvest-game",
    sheets=_sheets,
)
