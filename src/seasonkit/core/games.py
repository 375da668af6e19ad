"""The list of games. Each describes itself in `listing.py`, in the folder of its name."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

NAMES = ["harvest", "cards"]  # as stored files have them. The first is the one shown first


class Listing(NamedTuple):
    """All that the playroom, the class, the lessons, the files and the paper kit know of a game."""

    title: str
    picture: str
    match: Any  # its class of `BaseMatch`
    screen: Any  # its class of `Screen`, for one device. It takes `settings`, and has a `table`
    usual: Any  # its settings, when none are chosen
    load_settings: Callable[..., Any]  # from their fields, as a lesson's step holds them
    setup: Any  # its class of `Setup`, for a class's round
    seat: Any  # its class of `Seat`, at a class's table
    misplaced: str  # said when its file is opened in another game
    folder: str  # of the paper kit
    sheets: Callable[..., Iterable[tuple[str, Any]]]  # by name, from (paper, calendar, deck)


@cache
def games() -> dict[str, Listing]:
    """Imported on first use, since they bring their screens, and the games stand on the core."""
    return {name: import_module(f"seasonkit.{name}.listing").LISTING for name in NAMES}
