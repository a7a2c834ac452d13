"""Who is at the table. It is no part of the log."""
