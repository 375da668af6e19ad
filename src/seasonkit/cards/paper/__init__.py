"""The card game on paper: its rules, its deck and its hidden list."""
