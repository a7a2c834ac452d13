"""PostgreSQL: the log, the read models computed from it, and the players."""
