"""The games that this server plays, with their catalogues and their pictures."""

from app.feature import Base, Feature
from app.features.games.pictures import PictureRoutes, Pictures
from app.features.games.routes import GameRoutes


def feature(base: Base) -> Feature:
    return Feature(routes=[GameRoutes, PictureRoutes], services=[Pictures(base.registry)])
