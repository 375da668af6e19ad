"""No-code mode: every other screen, under tabs."""
