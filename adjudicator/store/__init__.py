"""The database: the log, closed turns, backups."""
