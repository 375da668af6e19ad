"""Lessons on paper: plans, worksheets, questions, keys and the units' pages."""
