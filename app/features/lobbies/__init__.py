"""Getting a seat: in a new match, by a room code, or in a rematch."""
