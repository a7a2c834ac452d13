from pathlib import Path

from litestar.handlers import HTTPRouteHandler

from app.http.files import file_route

_STATIC = Path(__file__).parent / "static"
# The page runs the very checker that the examples show. The wheel has it among the static files.
_CHECKER = Path(__file__).parents[2] / "examples" / "check-export.mjs"


def web_routes() -> list[HTTPRouteHandler]:
    files = {f"/static/{_CHECKER.name}": _CHECKER}
    # The client is at `/`, and the operator's console at `/admin`.
    for page in _STATIC.rglob("index.html"):
        files["/" + "/".join(page.parent.relative_to(_STATIC).parts)] = page
    for path in _STATIC.rglob("*"):
        if path.is_file():
            files[f"/static/{path.relative_to(_STATIC).as_posix()}"] = path
    return [file_route(url, path) for url, path in files.items()]
