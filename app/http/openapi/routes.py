"""The OpenAPI document, and the page that browses it. Both are made by their first request."""

from collections.abc import Callable
from importlib.metadata import distribution
from pathlib import Path

from litestar import MediaType
from litestar.handlers import HTTPRouteHandler

from app.http.files import STRICT_POLICY, File, file_route

_PAGE = Path(__file__).parent / "page"
# Swagger UI writes `style` attributes.
_POLICY = STRICT_POLICY.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'")


def documentation_routes(make_document: Callable[[], bytes]) -> list[HTTPRouteHandler]:
    # Only the package's files are used. Importing it would load Jinja and YAML.
    swagger = Path(str(distribution("swagger-ui-py").locate_file("swagger_ui/static")))
    return [
        file_route("/openapi.json", File(make_document, MediaType.JSON)),
        file_route("/docs", File.at(_PAGE / "index.html", _POLICY)),
        file_route("/docs/start.js", File.at(_PAGE / "start.js")),
        file_route("/docs/swagger-ui-bundle.js", File.at(swagger / "swagger-ui-bundle.js")),
        file_route("/docs/swagger-ui.css", File.at(swagger / "swagger-ui.css")),
    ]
