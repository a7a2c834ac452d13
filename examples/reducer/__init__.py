"""Rebuilds a match's view from its log, knowing none of the rules. Standard library only."""
