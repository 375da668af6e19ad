"""`play_cards`: the card table in a notebook."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from seasonkit.cards.computer import LEVELS
from seasonkit.cards.match.settings import Settings
from seasonkit.cards.screens.screen import CardScreen
from seasonkit.cards.student import Player
from seasonkit.core.errors import whole_number
from seasonkit.core.screen_words import word_to_type
from seasonkit.core.screens.styles import SHARED_CSS
from seasonkit.hosts.notebook.widget import ScreenWidget, forwarded
from seasonkit.produce.sources import Produce, as_calendar


class CardTable(ScreenWidget):
    _css = SHARED_CSS + CardScreen.css
    results = forwarded("results")
    beat = forwarded("beat")


def play_cards(
    produce: Produce = None,
    *,
    players: int | Iterable[str] = 1,
    computers: int | Player | Iterable[str | Player] | None = None,
    level: str = "beginner",
    whole_class: bool = False,
    market_month: bool = False,
    fresh_from_field: bool = False,
    seed: int | None = None,
    keep: str | None = None,
) -> CardTable:
    """Show the season card game. Who plays and the house rules are in its settings too.

    produce: another calendar, as from `load_produce`. Ontario's by default.
    players: how many people share the screen, or their names. With the computers, 2 to 6 play.
    computers: how many computer players join. One person alone gets one. Or who they are: your own
        `def player(view, moves)`, as in `cards.simulate`, or a list of such functions and levels.
    level: "beginner", "learner" or "expert".
    whole_class: the class plays one hand, and the game waits while it talks over each pair.
    market_month, fresh_from_field: the house rules, as in `cards.Rules`.
    seed: the same number deals the same cards.
    keep: a name, under which the game carries on whenever this notebook runs the cell again.

    The table's `.results` is a DataFrame of its finished games, like that of `cards.simulate`.
    """
    house_rules = {"market_month": market_month, "fresh_from_field": fresh_from_field}
    if callable(level):
        raise ValueError("To play against a function of your own, give it as computers=.")
    if callable(computers) or isinstance(computers, str):
        computers = [computers]
    listed: list[str | Player] = []
    if isinstance(computers, Iterable):
        computers = len(listed := list(computers))
    settings = Settings.seated(players, computers, level, whole_class, **house_rules)
    if listed:
        levels = [level if callable(each) else _checked_level(each) for each in listed]
        settings = replace(settings, computers=("",) * len(settings.people) + tuple(levels))
    own = tuple(each if callable(each) else None for each in listed)
    seed = None if seed is None else whole_number("seed", seed, 0)
    calendar = as_calendar(produce)
    items = [] if produce is None else [(i.name, i.kind, sorted(i.months)) for i in calendar.items]
    make = partial(CardScreen, settings=settings, calendar=calendar, seed=seed)
    if any(own):
        make = partial(make, own_players=own)
    # Her functions are no part of the call's name, so a kept game goes on with a mended one.
    return CardTable(make, keep, (settings, items, seed))


def _checked_level(level: object) -> str:
    if level not in list(LEVELS):
        raise ValueError(
            f"computers cannot hold {level!r:.60}. Use {', '.join(LEVELS)}, "
            "or a function of your own, with no brackets after it." + word_to_type(level, LEVELS)
        )
    return str(level)
