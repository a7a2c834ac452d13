"""The matches that a node has in memory, who is waiting on them, and news between nodes."""
