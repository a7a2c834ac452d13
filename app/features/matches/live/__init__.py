"""The matches that a node has in memory."""
