"""The games that come with Tapete. They are found as any other is, through an entry point."""

from domain.games.cazador import CAZADOR, CAZADOR_1
from domain.games.plaga import PLAGA, PLAGA_1

# One entry point for all, since a wheel sorts its entry points and the API lists PLAGA first.
GAMES = (PLAGA_1, PLAGA, CAZADOR_1, CAZADOR)
