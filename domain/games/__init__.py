"""One package for each game. `domain/registry.py` puts them on the shelf."""
