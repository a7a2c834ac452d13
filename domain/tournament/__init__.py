"""A tournament: a second aggregate, whose rounds are made of matches."""
