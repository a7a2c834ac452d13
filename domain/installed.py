"""The shelf of every game that is installed, found through the entry-point group `tapete.games`."""

from tapete._installed import installed_games

SHELF = installed_games()
