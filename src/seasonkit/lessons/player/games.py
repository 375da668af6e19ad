"""The kit's other screens inside a lesson: each as plain data, and made again from that."""

import json
from collections.abc import Callable
from dataclasses import asdict, is_dataclass, replace
from functools import partial
from typing import Any

from seasonkit.core.games import games
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.types import Json
from seasonkit.harvest.listing import LISTING as HARVEST
from seasonkit.harvest.match.result import plain
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.screens.explorer.screen import ExplorerScreen
from seasonkit.produce.ontario import ontario
from seasonkit.produce.screens.month_picker import MonthScreen
from seasonkit.tally.screens.screen import TallyScreen

GAMES: dict[str, Any] = {
    **{name: game.screen for name, game in games().items()},
    "months": MonthScreen,
    "explorer": ExplorerScreen,
    "tally": TallyScreen,
}
CSS = [screen.css for screen in GAMES.values()]
_SWITCHES = ("counting", "inventing")


def describe(make: Callable[[Host], Screen]) -> Json | None:
    """None for a screen that needs more than plain data, such as a rule in Python."""
    game = next((name for name, one in GAMES.items() if one is getattr(make, "func", None)), None)
    if game is None or not isinstance(make, partial):
        return None
    block: Json = {"game": game}
    for name, given in make.keywords.items():
        if name == "settings" and _holds_code(given):
            return None
        if name == "settings":
            block[name] = _changes(asdict(given), asdict(games()[game].usual))
        elif name == "rules":
            block["settings"] = {"rules": _changes(asdict(given), asdict(Rules()))}
        elif name in ("seed", "month") and given is not None:
            block[name] = given
        elif name in _SWITCHES:
            block |= {name: True} if given else {}
        elif given and not (name == "calendar" and given == ontario()):
            return None
    return dict(json.loads(json.dumps(block)))


def make_game(host: Host, block: Json, rules: Rules | None = None) -> Screen:
    """`rules` are a student's own, in place of the block's."""
    game, changes = block["game"], block.get("settings", {})
    arguments: Json = {name: block[name] for name in ("seed", "month", *_SWITCHES) if name in block}
    if game != "months":
        listing = games().get(game, HARVEST)  # the explorer and the tally take its rules
        settings = listing.load_settings(_changed(asdict(listing.usual), changes))
        if rules and listing is HARVEST:
            settings = replace(settings, rules=plain(rules))
        arguments |= {"settings": settings} if game in games() else {"rules": settings.rules}
    screen: Screen = GAMES[game](host, **arguments)
    return screen


def _holds_code(value: object) -> bool:
    return callable(value) or (is_dataclass(value) and any(map(_holds_code, vars(value).values())))


def _changes(fields: Json, usual: Json) -> Json:
    """Only these are written, so a setting that a later release adds takes its default."""
    differ = {name: value for name, value in fields.items() if value != usual[name]}
    return {n: _changes(v, usual[n]) if isinstance(v, dict) else v for n, v in differ.items()}


def _changed(usual: Json, changes: Json) -> dict[str, Any]:
    return usual | {
        n: _changed(usual[n], v) if isinstance(v, dict) else v for n, v in changes.items()
    }
