"""The harvest game on paper: its rules, its pieces, and invented games."""
