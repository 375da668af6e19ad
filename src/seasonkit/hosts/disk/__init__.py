"""The files under a store: its SQLite database, the backups of it, and its rescue."""
