"""The games that this server plays, with their catalogues."""

from app.feature import Feature
from app.features.games.routes import GameRoutes


def feature() -> Feature:
    return Feature(routes=[GameRoutes])
