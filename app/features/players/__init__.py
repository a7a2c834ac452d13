"""Who is calling: players, their tokens, and tickets for streams."""
