"""Widgets show a state and turn a tap into a move. The rules live elsewhere."""
