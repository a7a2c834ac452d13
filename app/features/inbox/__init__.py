"""One stream for all of a player's matches and invitations."""
