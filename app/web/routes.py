import hashlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from litestar.handlers import HTTPRouteHandler

from app.http.files import File, file_route, folder_route

_STATIC = Path(__file__).parent / "static"
_WORKER = Path(__file__).parent / "worker" / "service-worker.js"
_CHECKOUT = Path(__file__).parents[2]
# The page runs the very checker that the examples show, and the very library that npm packs. The
# wheel has both among the static files.
_CHECKER = _CHECKOUT / "examples" / "check-export.mjs"
_LIBRARY = _CHECKOUT / "clients" / "javascript" / "src"
_LIBRARY_ENTRY = b'export * from "./static/client/index.js";\n'


def web_routes() -> list[HTTPRouteHandler]:
    paths = {_CHECKER.name: _CHECKER} | _files_in(_LIBRARY, "client/") | _files_in(_STATIC)
    files = {name: File.at(path) for name, path in paths.items()}
    return [
        file_route("/", files["index.html"]),
        file_route("/admin", files["admin/index.html"]),
        file_route("/client.js", File(lambda: _LIBRARY_ENTRY, "text/javascript")),
        # At the top, since a worker serves only the pages below it.
        file_route("/service-worker.js", File(partial(_worker, paths.values()), "text/javascript")),
        folder_route("/static", files),
    ]


def _worker(client: Iterable[Path]) -> bytes:
    """It changes with any file of the client, which is how an open page learns of an upgrade."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(client))).hexdigest()
    return _WORKER.read_bytes() + f"// {digest}\n".encode()


def _files_in(folder: Path, prefix: str = "") -> dict[str, Path]:
    return {prefix + path.relative_to(folder).as_posix(): path for path in folder.rglob("*.*")}
