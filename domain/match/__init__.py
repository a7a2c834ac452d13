"""The match: seats, lobby, clock and result. It names no game."""
