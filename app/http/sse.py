"""Server-sent events: the manners that every stream has, whatever it carries.

Litestar's own response would take two more tasks for each stream, and encode for each reader.
"""

import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, TypeVar

from litestar import Request, Response
from litestar.params import HeaderParameter
from litestar.types import Receive, Scope, Send

from app.http.limits import TryLater
from app.http.problems import answer_exception
from app.http.routing import Route
from domain.refusals import Code, InvalidInput, Refusal

Data = TypeVar("Data")
Write = Callable[[bytes], Awaitable[None]]

HEARTBEAT_SECONDS = 10.0
# No blank line follows a comment or `retry:`. Some libraries would make an empty event of it.
HEARTBEAT = b":\n"
# About the most that a stream makes before it waits for its client to read.
MOST_IN_A_WRITE = 16 * 1024
_HEADERS = [(b"content-type", b"text/event-stream; charset=utf-8"), (b"x-accel-buffering", b"no")]

LastEventId = Annotated[
    str | None,
    HeaderParameter(
        name="Last-Event-ID",
        description="The `id` of the last message that you got. An `EventSource` sends it.",
        schema_extra={"pattern": "^[0-9]{0,18}$"},
    ),
]


def resume_point(last_event_id: str | None, after: int | None) -> tuple[int | None, str]:
    """Where the client wants to go on from, and the name of the input that says so."""
    if not last_event_id:
        return after, "after"
    if not (last_event_id.isascii() and last_event_id.isdigit()) or len(last_event_id) > 18:
        raise InvalidInput(
            "Last-Event-ID",
            "the `id` of a message, which is a whole number",
            "el `id` de un mensaje, que es un número entero",
        )
    return int(last_event_id), "Last-Event-ID"


def message(number: int, data: bytes) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (number, data)


def place(number: int) -> bytes:
    """An `id` alone. An `EventSource` reports nothing, and resumes from it after a reconnect."""
    return b"id: %d\n\n" % number


class EventStream(Response[Data]):
    """`follow` writes the messages, and says whether there will never be more."""

    def __init__(self, follow: Callable[[Write], Awaitable[bool]] | None) -> None:
        super().__init__(None)  # type: ignore[arg-type]
        self._follow = follow

    def to_asgi_response(self, *_: Any, **__: Any) -> Any:
        return self._send

    async def _send(self, scope: Scope, receive: Receive, send: Send) -> None:
        def write(chunk: bytes, more: bool = True) -> Awaitable[None]:
            return send({"type": "http.response.body", "body": chunk, "more_body": more})

        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        complete, seconds = False, 1
        with suppress(Refusal):
            try:
                complete = self._follow is not None and await self._follow(write)
            except TryLater as limit:
                seconds = limit.seconds
        # Spread out, so that the clients of a node that stops do not all come back at once.
        retry = b"retry: %d\n" % (seconds * 1000 + random.randrange(500))
        await write(b"" if complete else retry, more=False)


def _refuse(request: Request[Any, Any, Any], refusal: Refusal) -> Response[Any]:
    # Any status but 200 stops an EventSource for good, so it is told to come back instead.
    away = refusal.code is Code.UNAVAILABLE
    return EventStream(None) if away else answer_exception(request, refusal)


# Declares a route that answers with an `EventStream`.
stream = partial(
    Route,
    http_method="GET",
    media_type="text/event-stream",
    exception_handlers={Refusal: _refuse},
)
