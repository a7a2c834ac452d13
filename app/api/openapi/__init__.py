"""The OpenAPI document, and the page that browses it. Both are made by their first request."""

from importlib.metadata import distribution
from pathlib import Path

from litestar.handlers import HTTPRouteHandler

from app.api.files import STRICT_POLICY, file_route, fixed_route
from app.api.replies import JSON
from domain.shelf import Shelf

_PAGE = Path(__file__).parent / "page"
# Swagger UI writes `style` attributes.
_POLICY = STRICT_POLICY.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'")


def documentation_routes(shelf: Shelf) -> list[HTTPRouteHandler]:
    def make_document() -> bytes:
        from app.api.openapi.document import document_text

        return document_text(shelf)

    return [
        fixed_route("/openapi.json", make_document, JSON),
        file_route("/docs", _PAGE / "index.html", _POLICY),
        file_route("/docs/start.js", _PAGE / "start.js"),
        _swagger_route("swagger-ui-bundle.js", "text/javascript; charset=utf-8"),
        _swagger_route("swagger-ui.css", "text/css; charset=utf-8"),
    ]


def _swagger_route(name: str, media_type: str) -> HTTPRouteHandler:
    def read() -> bytes:
        # Only the package's files are used. Importing it would load Jinja and YAML.
        folder = distribution("swagger-ui-py").locate_file("swagger_ui/static")
        return Path(str(folder), name).read_bytes()

    return fixed_route(f"/docs/{name}", read, media_type)
