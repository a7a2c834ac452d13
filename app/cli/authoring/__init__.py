"""What the commands for the authors of games, decks and bots are made of."""
