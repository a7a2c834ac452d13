"""A match told in plain sentences."""
