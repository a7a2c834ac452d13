"""Taking a banned or erased player out of play, and erasing one from every table."""
