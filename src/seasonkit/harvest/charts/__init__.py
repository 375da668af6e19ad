"""The harvest game's charts, drawn with matplotlib."""
