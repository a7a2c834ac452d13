"""The commands that settle a dispute, and those that look after the database."""
