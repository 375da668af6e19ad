"""Carry a screen to a person and taps back, and keep the person's work."""
