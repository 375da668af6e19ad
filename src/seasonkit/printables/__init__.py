"""The kit on paper: pieces, rules, calendars and lessons, as PDFs that need no colour."""
