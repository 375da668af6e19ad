"""Reads a CSV file or a workbook into sheets of text cells, for calendars and tallies."""
