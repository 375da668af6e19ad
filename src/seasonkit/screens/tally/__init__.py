"""The class tally."""
