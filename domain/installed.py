"""Every game that is installed, found through the entry-point group `tapete.games`."""

from tapete._installed import installed_games

REGISTRY = installed_games()
