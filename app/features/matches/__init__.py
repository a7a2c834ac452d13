"""Playing and watching a match: commands, views, bots and the clock."""
