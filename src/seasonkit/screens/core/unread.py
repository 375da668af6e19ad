"""Kept work that cannot be restored costs only itself, and stays stored."""

from collections.abc import Callable
from secrets import token_hex

from seasonkit.matches.files import Json
from seasonkit.screens.core import notices
from seasonkit.screens.core.screen import Host


def unread(host: Host, restore: Callable[[Json], object], name: str, parts: Json) -> Json:
    """Try `restore(parts)`. If it fails, this gives a part to put in every later `dump`."""
    try:
        restore(parts)
    except Exception:
        host.warn(notices.unreadable())
        return {f"unread/{token_hex(4)}": {name: parts}}
    return {}


def under(start: str, parts: Json) -> Json:
    """The parts of one page or game, by their own names."""
    return {part.removeprefix(start): v for part, v in parts.items() if part.startswith(start)}
