"""The OpenAPI document, and the page that browses it."""

from litestar.handlers import HTTPRouteHandler

from domain.shelf import Shelf


def documentation_routes(shelf: Shelf) -> list[HTTPRouteHandler]:
    return []
