"""Fixed content, held in memory and sent with a validator. Litestar's static files give no 304."""

import asyncio
from collections.abc import Callable
from functools import cache
from pathlib import Path

from litestar import Response
from litestar.handlers import HTTPRouteHandler
from litestar.types import Scope

from app.http.etags import IfNoneMatch, tagged
from app.http.routing import get
from app.runtime.single_flight import SingleFlight

STRICT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
# Spelled out, because what the system's table says of these differs between machines.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
}


def file_route(url: str, path: Path, policy: str = STRICT_POLICY) -> HTTPRouteHandler:
    return fixed_route(url, path.read_bytes, _MEDIA_TYPES.get(path.suffix, "text/plain"), policy)


def fixed_route(
    url: str, make: Callable[[], bytes], media_type: str, policy: str = STRICT_POLICY
) -> HTTPRouteHandler:
    """`make` is called once, by the first request, and in a thread, since it may be slow."""
    content = cache(make)
    making: SingleFlight[str, bytes] = SingleFlight()
    headers = {
        "Cache-Control": "no-cache",
        "Content-Security-Policy": policy,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }

    @get(url, media_type=media_type, include_in_schema=False)
    async def get_file(scope: Scope, if_none_match: IfNoneMatch = None) -> Response[bytes]:
        if url != "/" and scope["raw_path"].endswith(b"/"):
            # A page's links are relative, to work under a prefix, and from here they would miss.
            return Response(b"", status_code=308, headers={"Location": f"../{Path(url).name}"})
        body = await making.run(url, lambda: asyncio.to_thread(content))
        return tagged(body, if_none_match, headers)

    return get_file
