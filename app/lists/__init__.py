"""Pages of matches: a player's own, and the public ones."""
