"""`play_harvest`: the harvest board in a notebook."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from seasonkit.core.errors import switch, whole_number
from seasonkit.core.i18n.players import LONGEST_NAME
from seasonkit.core.screen_words import word_to_type
from seasonkit.core.screens.styles import SHARED_CSS
from seasonkit.harvest.game import Game
from seasonkit.harvest.match.match import MOST_RULED, MOST_STEPS
from seasonkit.harvest.match.record import dump_game, load_game
from seasonkit.harvest.match.result import plain
from seasonkit.harvest.match.settings import Settings
from seasonkit.harvest.position import Position
from seasonkit.harvest.rules import Rules, rules_with
from seasonkit.harvest.screens.screen import BEST, BUILT_IN, HarvestScreen
from seasonkit.harvest.strategies import SIMPLE, Strategy
from seasonkit.hosts.notebook.widget import ScreenWidget, forwarded


class HarvestBoard(ScreenWidget):
    _css = SHARED_CSS + HarvestScreen.css
    game = forwarded("game")
    results = forwarded("results")


def play_harvest(
    rules: Rules | None = None,
    *,
    start: Game | Position | None = None,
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
    start: a game or a position to go on from. Play again goes back to it.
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
    if not isinstance(start, Game | Position | None):
        raise TypeError(f"start must be a harvest.Game or a harvest.Position, not {start!r:.60}.")
    rules = plain(rules_with(start.rules if start and rules is None else rules, rule_changes))
    first = None if start is None else _first_game(start, rules)
    if isinstance(names, str) or len(names := tuple(names)) > rules.seats:
        raise ValueError(f'names must list up to {rules.seats} names, such as ["Fox", "Owl"].')
    if not isinstance(computers, Mapping | None):
        raise ValueError(f'computers must be like {{1: "together"}}, not {computers!r}.')
    own: dict[str, Strategy] = {}
    seats = [""] * rules.seats
    for player, strategy in (computers or {}).items():
        seat = whole_number("A player in computers", player, 0, rules.seats - 1)
        seats[seat] = _enrol(strategy, own)
    if rules.after_turn is not None and BEST in seats:
        raise ValueError('On the board, "best" knows only the usual rules. Use "together".')
    if not helping and way not in ("", "alone"):
        raise ValueError(f"way={way!r} needs helping. Leave out helping=False.")
    seating: dict[str, Any] = {"names": tuple(names), "computers": tuple(seats)}
    settings = Settings(rules, teams, helping, real_die, hints, meter, way=way, **seating)
    make = partial(
        HarvestScreen,
        settings=settings,
        own_strategies=own,
        seed=seed,
        start=first,
        counting=switch("counting", counting),
    )
    # A rule goes by its name, so that the kept game outlasts an edit to it.
    call = Settings.load(settings.dump()), seed, *([dump_game(first)] if first else [])
    return HarvestBoard(make, keep, call)


def _first_game(start: Game | Position, rules: Rules) -> Game:
    if isinstance(start, Position):
        gardens, winter, player = start.gardens, start.winter, start.player
        return Game.at(Position(gardens, winter, player, rules, planting=start.planting))
    if plain(start.rules) != rules:
        raise ValueError("A game keeps its own rules. To change them, use start=game.position.")
    if len(start.steps) >= MOST_STEPS or sum(map(len, start.rulings)) >= MOST_RULED:
        raise ValueError("That game is too long for the board. Use start=game.position.")
    return load_game(dump_game(start), rules)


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
        raise ValueError(
            f"There is no strategy {strategy!r}. Use a function or one of {known}."
            + word_to_type(strategy, known)
        )
    return strategy
