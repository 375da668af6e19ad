"""The produce calendar: its months and items, its reader, screens, charts and poster."""
