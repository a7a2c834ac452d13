"""Ratings and leaderboards, computed from the feed. Every table here can be thrown away."""
