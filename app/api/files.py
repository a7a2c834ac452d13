"""Fixed content: the reference client's files, held in memory and sent with a validator."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from litestar import HttpMethod, Request, route
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp

from app.api.replies import Headers, Reply, empty_reply, has_tag

STRICT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
# Spelled out, because what the system's table says of these differs between machines.
_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
}
_ROOT = Path(__file__).parents[2]
_STATIC = _ROOT / "app" / "web" / "static"
# The page runs the very checker that the examples show. The wheel has it among the static files.
_CHECKER = _ROOT / "examples" / "check-export.mjs"


def web_routes() -> list[HTTPRouteHandler]:
    files = {f"/static/{_CHECKER.name}": _CHECKER, "/": _STATIC / "index.html"}
    for path in _STATIC.rglob("*"):
        if path.is_file():
            files[f"/static/{path.relative_to(_STATIC).as_posix()}"] = path
    return [file_route(url, path) for url, path in files.items()]


def file_route(url: str, path: Path, policy: str = STRICT_POLICY) -> HTTPRouteHandler:
    media_type = _MEDIA_TYPES.get(path.suffix, "text/plain; charset=utf-8")
    return fixed_route(url, path.read_bytes, media_type, policy)


def fixed_route(
    url: str, make: Callable[[], bytes], media_type: str, policy: str = STRICT_POLICY
) -> HTTPRouteHandler:
    """`make` is called once, by the first request."""

    @cache
    def content() -> tuple[bytes, str]:
        body = make()
        return body, f'"{hashlib.sha256(body).hexdigest()[:16]}"'

    @route(url, http_method=[HttpMethod.GET, HttpMethod.HEAD])
    async def handle(request: Request[Any, Any, Any]) -> ASGIApp:
        body, etag = content()
        headers: Headers = (
            (b"etag", etag.encode()),
            (b"cache-control", b"no-cache"),
            (b"content-security-policy", policy.encode()),
            (b"x-content-type-options", b"nosniff"),
            (b"referrer-policy", b"no-referrer"),
        )
        if has_tag(request.headers.get("if-none-match"), etag):
            return empty_reply(304, headers)
        return Reply(body, media_type, headers=headers)

    return handle
