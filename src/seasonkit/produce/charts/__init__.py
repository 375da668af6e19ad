"""Charts of a produce calendar, drawn with matplotlib."""
