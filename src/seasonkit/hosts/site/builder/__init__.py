"""Builds the static site: its pages, its Python and its drawings."""
