"""Wraps every request, whatever becomes of it: its id, CORS, and its line in the log."""

import asyncio
import os
import re
import time
from contextlib import suppress
from itertools import count
from typing import Any

from litestar.types import ASGIApp, Receive, Send

from app.api.replies import Headers, empty_reply
from app.live.histories import is_match_id
from app.logs import RequestLog, request_id

_PLAIN_ID = re.compile(rb"[A-Za-z0-9._-]{1,64}")
_EXPOSED = (b"access-control-expose-headers", b"ETag, Location, Retry-After, X-Request-Id")
ANY_ORIGIN: Headers = ((b"access-control-allow-origin", b"*"), _EXPOSED)
_PREFLIGHT: Headers = (
    (b"access-control-allow-methods", b"GET, HEAD, POST"),
    (b"access-control-max-age", b"7200"),
)
_USUAL_HEADERS = b"Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID"
_HEADER_LIST = re.compile(rb"[A-Za-z0-9_, -]+")


class Edge:
    """Litestar's CORS is not used: it overwrites `Vary`, and refuses in plain text."""

    def __init__(self, app: ASGIApp, origins: tuple[str, ...]) -> None:
        self._app = app
        self._origins = {origin.encode() for origin in origins}
        self._id_prefix = os.urandom(4).hex()
        self._numbers = count(1)
        self._requests = RequestLog()

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started = time.perf_counter()
        headers = dict(scope["headers"])
        identity = self._identity(headers.get(b"x-request-id"))
        request_id.set(identity)

        async def send_with_headers(message: Any) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [
                    *message["headers"],
                    *self._cors(headers.get(b"origin")),
                    (b"x-request-id", identity.encode()),
                ]
                self._log(scope, message["status"], started)
            await send(message)

        is_preflight = scope["method"] == "OPTIONS" and b"access-control-request-method" in headers
        app: ASGIApp = _preflight(headers) if is_preflight else self._app
        # A node that stops cuts short the answers that are still going out, which is no error.
        with suppress(asyncio.CancelledError):
            await app(scope, receive, send_with_headers)

    def _log(self, scope: Any, status: int, started: float) -> None:
        # The route's pattern, never the path or the query: those hold room codes and tickets.
        match_id = scope.get("path_params", {}).get("match_id")
        self._requests.add(
            event="request",
            method=scope["method"],
            route=scope.get("path_template"),
            match_id=match_id if match_id and is_match_id(match_id) else None,
            status=status,
            ms=int((time.perf_counter() - started) * 10_000) / 10,
        )

    def _identity(self, given: bytes | None) -> str:
        if given and _PLAIN_ID.fullmatch(given):
            return given.decode()
        return f"{self._id_prefix}-{next(self._numbers)}"

    def _cors(self, origin: bytes | None) -> Headers:
        if b"*" in self._origins:
            return ANY_ORIGIN
        if origin in self._origins:
            return ((b"access-control-allow-origin", origin), _EXPOSED, (b"vary", b"Origin"))
        return ((b"vary", b"Origin"),)


def _preflight(headers: dict[bytes, bytes]) -> ASGIApp:
    asked = headers.get(b"access-control-request-headers", b"")
    allowed = asked if _HEADER_LIST.fullmatch(asked) else _USUAL_HEADERS
    return empty_reply(204, (*_PREFLIGHT, (b"access-control-allow-headers", allowed)))
