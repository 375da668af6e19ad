"""Screens in a notebook's cells."""
