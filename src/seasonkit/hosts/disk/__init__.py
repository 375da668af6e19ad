"""What a store stands on: its SQLite file, the backups of it, and its rescue."""
