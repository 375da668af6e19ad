"""Where the first release's no-code notebook looks for its page."""

from seasonkit.screens.playroom.room import open_playroom

__all__ = ["open_playroom"]
