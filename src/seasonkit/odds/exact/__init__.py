"""Odds with no dice rolled."""
