"""Fixed content, held in memory and sent with a validator. Litestar's static files give no 304."""

import asyncio
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Self

from litestar import Response
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath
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


class File:
    """`make` is called once, by the first request, and in a thread, since it may be slow."""

    def __init__(
        self, make: Callable[[], bytes], media_type: str, policy: str = STRICT_POLICY
    ) -> None:
        self._make, self._media_type, self._policy = make, media_type, policy
        self._making: SingleFlight[None, bytes] = SingleFlight()
        self._body: bytes | None = None

    @classmethod
    def at(cls, path: Path, policy: str = STRICT_POLICY) -> Self:
        return cls(path.read_bytes, _MEDIA_TYPES.get(path.suffix, "text/plain"), policy)

    async def answer(self, if_none_match: str | None) -> Response[bytes]:
        if self._body is None:
            self._body = await self._making.run(None, lambda: asyncio.to_thread(self._make))
        headers = {
            "Cache-Control": "no-cache",
            "Content-Security-Policy": self._policy,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
        }
        return tagged(self._body, if_none_match, headers=headers, media_type=self._media_type)


def file_route(url: str, file: File) -> HTTPRouteHandler:
    @get(url, include_in_schema=False)
    async def get_file(scope: Scope, if_none_match: IfNoneMatch = None) -> Response[bytes]:
        if url != "/" and scope["raw_path"].endswith(b"/"):
            # A page's links are relative, to work under a prefix, and from here they would miss.
            return Response(b"", status_code=308, headers={"Location": f"../{Path(url).name}"})
        return await file.answer(if_none_match)

    return get_file


def folder_route(url: str, files: Mapping[str, File]) -> HTTPRouteHandler:
    """Only the files that are named can be reached, so no path is ever looked up on disk."""

    @get(url + "/{name:path}", include_in_schema=False)
    async def get_file(name: FromPath[str], if_none_match: IfNoneMatch = None) -> Response[bytes]:
        if not (file := files.get(name.removeprefix("/"))):
            raise NotFoundException
        return await file.answer(if_none_match)

    return get_file
