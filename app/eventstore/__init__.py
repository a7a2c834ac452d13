"""The log of each match: appending to it, and reading it back."""
