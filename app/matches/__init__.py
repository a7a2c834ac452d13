"""Load, decide, append: for players, for bots and for the clock."""
