"""A harvest game in play: its settings, its dice, its result and its file."""
