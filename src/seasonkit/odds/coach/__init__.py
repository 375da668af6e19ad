"""Advice on a pick, and a look back at a game."""
