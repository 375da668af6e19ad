"""The harvest board."""
