"""The OpenAPI document, and the page that browses it."""

from litestar.handlers import HTTPRouteHandler

from app.api.files import fixed_route
from app.api.replies import JSON
from domain.shelf import Shelf


def documentation_routes(shelf: Shelf) -> list[HTTPRouteHandler]:
    def make_document() -> bytes:
        # Imported by the first request, so that starting a node pays nothing for it.
        from app.api.openapi.document import document_text

        return document_text(shelf)

    return [fixed_route("/openapi.json", make_document, JSON)]
