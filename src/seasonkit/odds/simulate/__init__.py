"""Odds by playing many games."""
