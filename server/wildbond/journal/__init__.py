"""The SQLite journal: every ruling, written before it is acted on."""
