"""Holds kept work that cannot be restored, so that it stays stored and the rest still opens."""

from collections.abc import Callable
from secrets import token_hex

from seasonkit.core.screens import notices
from seasonkit.core.screens.screen import Host
from seasonkit.core.types import Json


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
