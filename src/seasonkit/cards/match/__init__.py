"""A card game in play: its settings, its computer players and its file."""
