from pathlib import Path

from litestar.handlers import HTTPRouteHandler

from app.http.files import File, file_route, folder_route

_STATIC = Path(__file__).parent / "static"
# The page runs the very checker that the examples show. The wheel has it among the static files.
_CHECKER = Path(__file__).parents[2] / "examples" / "check-export.mjs"


def web_routes() -> list[HTTPRouteHandler]:
    static = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*.*")}
    files = {name: File.at(path) for name, path in ({_CHECKER.name: _CHECKER} | static).items()}
    return [
        file_route("/", files["index.html"]),
        file_route("/admin", files["admin/index.html"]),
        folder_route("/static", files),
    ]
