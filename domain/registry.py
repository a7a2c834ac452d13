"""A game is registered by putting it on this shelf."""

from domain.games.cazador import CAZADOR
from domain.games.plaga import PLAGA
from domain.shelf import Shelf

SHELF = Shelf(PLAGA, CAZADOR)
