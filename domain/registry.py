"""A game is registered by putting it on this shelf."""

from domain.games.cazador import CAZADOR
from domain.games.plaga import PLAGA, PLAGA_1
from domain.shelf import Shelf

SHELF = Shelf(PLAGA_1, PLAGA, CAZADOR)
