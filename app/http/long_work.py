"""Requests that are long by nature: a few at a time, in slices, and only while the client waits."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping
from contextlib import aclosing, asynccontextmanager
from time import perf_counter
from typing import Any, TypeVar

from litestar import Response
from litestar.types import Receive, Scope

from app.http.limits import Busy
from app.http.request import ApiRequest
from app.runtime.pacing import Lane

T = TypeVar("T")

# An answer up to this size is sent whole: it has a length, and an error can take its place.
SENT_WHOLE = 256 * 1024


class ClientLane(Lane):
    """The lane of a request's address, which pays for the time. Work ends if the client goes."""

    def __init__(self, request: ApiRequest[Any]) -> None:
        self._address, self._client = request.address, request.connection
        self._workload = request.limits.workload
        super().__init__(self._address)

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        def charged() -> T:
            if self._client.closing:
                raise Busy(1)
            began = perf_counter()
            try:
                return work()
            finally:
                self._workload.charge(self._address, perf_counter() - began)

        return super().run(charged)


@asynccontextmanager
async def long_work(request: ApiRequest[Any]) -> AsyncIterator[Lane]:
    """Waits for one of its address's places, or refuses with a 429 or a 503."""
    with request.connection.listening(request.receive):
        async with request.limits.workload.place(request.address, request.connection):
            yield ClientLane(request)


class LongAnswer(Response[T]):
    """Sent as it is made, and made only as fast as it is read."""

    def __init__(
        self,
        request: ApiRequest[Any],
        make: Callable[[Lane], AsyncGenerator[bytes, None]],
        headers: Mapping[str, str],
    ) -> None:
        super().__init__(None)  # type: ignore[arg-type]
        self._request, self._make = request, make
        self._headers = [(name.lower().encode(), value.encode()) for name, value in headers.items()]

    def to_asgi_response(self, *_: Any, **__: Any) -> Any:
        return self._send

    async def _send(self, _: Scope, __: Receive, send: Any) -> None:
        start = {"type": "http.response.start", "status": 200, "headers": self._headers}
        async with long_work(self._request) as lane, aclosing(self._make(lane)) as parts:
            opening = bytearray()
            async for part in parts:
                opening += part
                if len(opening) > SENT_WHOLE:
                    break
            else:
                self._headers.append((b"content-length", b"%d" % len(opening)))
            await send(start)
            await send(_body(bytes(opening)))
            opening.clear()
            try:
                if self._request.method != "HEAD":
                    async for part in parts:
                        await send(_body(part))
            except Busy:
                return  # Left unfinished, so that nobody takes a part for the whole.
            await send(_body(b"", more=False))


def _body(part: bytes, more: bool = True) -> dict[str, Any]:
    return {"type": "http.response.body", "body": part, "more_body": more}
