"""Wraps every request, whatever becomes of it: its id, CORS, caching, log line and metric."""

import asyncio
import os
import re
import time
from collections.abc import Callable, Sequence
from functools import cache
from itertools import count
from typing import Any

from litestar import Litestar, Request, Response
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Receive, Send
from prometheus_client import Histogram

from app.http.problems import answer_exception, match_named_by
from app.runtime import metrics
from app.runtime.logs import RequestLog, request_id
from app.runtime.unavailable import Unavailable
from domain.refusals import Refusal

Headers = Sequence[tuple[bytes, bytes]]

_PLAIN_ID = re.compile(rb"[A-Za-z0-9._-]{1,64}")
_EXPOSED = (b"access-control-expose-headers", b"Date, ETag, Location, Retry-After, X-Request-Id")
ANY_ORIGIN: Headers = ((b"access-control-allow-origin", b"*"), _EXPOSED)
# For every answer that depends on who asks.
PRIVATE = {"Cache-Control": "private, no-cache", "Vary": "Authorization"}
_PRIVATE = [(name.lower().encode(), value.encode()) for name, value in PRIVATE.items()]
_USUAL_HEADERS = b"Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID"
_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
_PATH = re.compile(rb"(/[A-Za-z0-9._~%-]+){1,16}/?")
_HEADER_LIST = re.compile(rb"[A-Za-z0-9_, -]+")
# nginx has no health checks, and would keep sending a match to a home that has lost the database.
# Nothing has been done for the request, so it is safe to pass on, whatever its method.
_TO_ANY_NODE = ASGIResponse(status_code=503, headers={"x-accel-redirect": "@any_node"})


class Edge:
    """Litestar's CORS is not used: it overwrites `Vary`, and refuses in plain text."""

    def __init__(
        self, app: Litestar, origins: tuple[str, ...], is_ready: Callable[[], bool]
    ) -> None:
        self.app = app
        self._is_ready = is_ready
        self._allowed = {r.path_format: ", ".join(sorted(r.methods)).encode() for r in app.routes}
        self._origins = {origin.encode() for origin in origins}
        self._id_prefix = os.urandom(4).hex()
        self._numbers = count(1)
        self._requests = RequestLog()

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            scope.get("state", {})["is_ready"] = self._is_ready  # For the server that runs us.
            await self.app(scope, receive, send)
            return
        started, answered = time.perf_counter(), False
        headers = dict(scope["headers"])
        given = b"x-request-id" in headers and _PLAIN_ID.fullmatch(headers[b"x-request-id"])
        identity = given[0].decode() if given else f"{self._id_prefix}-{next(self._numbers)}"
        request_id.set(identity)

        async def send_with_headers(message: Any) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                if scope["method"] == "OPTIONS" and not is_preflight and message["status"] == 204:
                    # Litestar's own lists only the methods of the path's first handler.
                    message["headers"] = [(b"allow", self._allowed[scope["path_template"]])]
                if message["status"] == 201:
                    message["headers"] = _relocated(message["headers"], _prefix(scope, headers))
                message["headers"] = [
                    *message["headers"],
                    *(_PRIVATE if "auth" in scope else ()),
                    *self._cors(headers.get(b"origin")),
                    (b"x-request-id", identity.encode()),
                ]
                self._log(scope, message["status"], started)
            await send(message)

        is_preflight = scope["method"] == "OPTIONS" and b"access-control-request-method" in headers
        app: ASGIApp = _preflight(headers) if is_preflight else self.app
        if b"tapete-fallback" in headers and not self._is_ready():
            app = _TO_ANY_NODE
        try:
            await app(scope, receive, send_with_headers)
        except asyncio.CancelledError:
            # The node is stopping and can wait no longer. uvicorn would answer 500.
            if not answered:
                await _stopping(Request(scope))(scope, receive, send_with_headers)

    def _log(self, scope: Any, status: int, started: float) -> None:
        # The route's pattern, never the path or the query: those hold room codes and tickets.
        method, route = scope["method"], scope.get("path_template")
        seconds = time.perf_counter() - started
        self._requests.add(method, route, match_named_by(scope), status, int(seconds * 10_000) / 10)
        _timer(method if method in _METHODS else "other", route, status).observe(seconds)

    def _cors(self, origin: bytes | None) -> Headers:
        if b"*" in self._origins:
            return ANY_ORIGIN
        if origin in self._origins:
            return ((b"access-control-allow-origin", origin), _EXPOSED, (b"vary", b"Origin"))
        return ((b"vary", b"Origin"),)


@cache
def _timer(method: str, route: str | None, status: int) -> Histogram:
    return metrics.REQUEST_SECONDS.labels(method, route or "none", status)


def _prefix(scope: Any, headers: dict[bytes, bytes]) -> bytes:
    """Where a proxy serves us. Any client may say: it changes only that client's `Location`."""
    prefix = headers.get(b"x-forwarded-prefix") or scope.get("root_path", "").encode()
    return prefix.rstrip(b"/") if _PATH.fullmatch(prefix) else b""


def _relocated(headers: Headers, prefix: bytes) -> Headers:
    return [(name, prefix + value if name == b"location" else value) for name, value in headers]


def _preflight(headers: dict[bytes, bytes]) -> ASGIApp:
    asked = headers.get(b"access-control-request-headers", b"")
    allowed = asked if _HEADER_LIST.fullmatch(asked) else _USUAL_HEADERS
    granted = {
        "access-control-allow-methods": "GET, HEAD, POST, PUT, PATCH, DELETE",
        "access-control-allow-headers": allowed.decode(),
        "access-control-max-age": "7200",
    }
    return ASGIResponse(status_code=204, headers=granted)


def _stopping(request: Request[Any, Any, Any]) -> ASGIApp:
    refuse: Any = request.route_handler.resolve_exception_handlers().get(Refusal, answer_exception)
    response: Response[Any] = refuse(request, Unavailable("This node is stopping."))
    return response.to_asgi_response(None, request)
