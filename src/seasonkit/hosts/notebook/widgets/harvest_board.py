"""`play_harvest`."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from seasonkit.core.errors import switch, whole_number
from seasonkit.core.i18n.players import LONGEST_NAME
from seasonkit.core.screens.styles import SHARED_CSS
from seasonkit.harvest.match.result import plain
from seasonkit.harvest.match.settings import Settings
from seasonkit.harvest.rules import Rules, rules_with
from seasonkit.harvest.screens.screen import BUILT_IN, HarvestScreen
from seasonkit.harvest.strategies import SIMPLE, Strategy
from seasonkit.hosts.notebook.widget import ScreenWidget, forwarded


class HarvestBoard(ScreenWidget):
    _css = SHARED_CSS + HarvestScreen.css
    game = forwarded("game")
    results = forwarded("results")


def play_harvest(
    rules: Rules | None = None,
    *,
    names: Sequence[str] = (),
    teams: bool = False,
    helping: bool = True,
    way: str = "",
    real_die: bool = False,
    computers: Mapping[int, str | Strategy] | None = None,
    hints: bool = False,
    meter: bool = False,
    counting: bool = False,
    seed: int | None = None,
    keep: str | None = None,
    **rule_changes: Any,
) -> HarvestBoard:
    """A harvest board that is ready to play. Most of this can be changed in its settings, too.

    rules: a `harvest.Rules`; or name just what differs, as in `play_harvest(gardens=2)`.
    names: the players' or teams' names; animals by default.
    teams: remind each team to pass to its next child.
    helping: False for a no-helping round.
    way: "alone", "own_first" or "together" allows only that way's picks, and tells the tally so.
    real_die: children roll a real die and tap what came up.
    computers: a strategy for each player (from 0) that the computer plays: `{1: "together"}`.
    hints, meter: show the Hint button, and the chance to beat Winter. They need NumPy.
    counting: at the end, hide the counts until children have counted the picture graph.
    seed: the same dice every time; fresh dice by default.
    keep: a name, under which the game carries on whenever this notebook runs the cell again.

    `.game` is the game on the board, and `.results` a DataFrame of its finished ones.
    """
    rules = plain(rules_with(rules, rule_changes))
    if isinstance(names, str) or len(names := tuple(names)) > rules.seats:
        raise ValueError(f'names must list up to {rules.seats} names, such as ["Fox", "Owl"].')
    if not isinstance(computers, Mapping | None):
        raise ValueError(f'computers must be like {{1: "together"}}, not {computers!r}.')
    own: dict[str, Strategy] = {}
    seats = [""] * rules.seats
    for player, strategy in (computers or {}).items():
        seat = whole_number("A player in computers", player, 0, rules.seats - 1)
        seats[seat] = _enrol(strategy, own)
    if not helping and way not in ("", "alone"):
        raise ValueError(f"way={way!r} needs helping. Leave out helping=False.")
    seating: dict[str, Any] = {"names": tuple(names), "computers": tuple(seats)}
    settings = Settings(rules, teams, helping, real_die, hints, meter, way=way, **seating)
    make = partial(
        HarvestScreen,
        settings=settings,
        own_strategies=own,
        seed=seed,
        counting=switch("counting", counting),
    )
    return HarvestBoard(make, keep, (settings, seed))


def _enrol(strategy: str | Strategy, own: dict[str, Strategy]) -> str:
    """The name that a strategy goes by in the settings and in a saved game."""
    if callable(strategy):
        name = getattr(strategy, "__name__", "strategy")[: LONGEST_NAME - 4]
        if SIMPLE.get(name) is strategy:
            return name
        while name in BUILT_IN or own.setdefault(name, strategy) is not strategy:
            name += "*"
        return name
    if strategy not in (known := [*BUILT_IN, *own]):
        raise ValueError(f"There is no strategy {strategy!r}. Use a function or one of {known}.")
    return strategy
