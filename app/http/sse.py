"""Server-sent events: the manners that every stream has, whatever it carries.

Litestar's own response would take two more tasks for each stream, and encode for each reader.
"""

import random
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Any, TypeVar

from litestar import Request, Response
from litestar.params import HeaderParameter
from litestar.types import Receive, Scope, Send

from app.http.limits import TryLater
from app.http.problems import answer_exception
from app.http.routing import Route
from app.http.watch import Watch
from app.runtime import metrics
from domain.refusals import Code, InvalidInput, Refusal

Data = TypeVar("Data")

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


def message(event_id: int | str, data: bytes) -> bytes:
    return b"".join((f"id: {event_id}\ndata: ".encode(), data, b"\n\n"))


def place(event_id: int | str) -> bytes:
    """An `id` alone. An `EventSource` reports nothing, and resumes from it after a reconnect."""
    return f"id: {event_id}\n\n".encode()


class Source(Watch[bytes]):
    """What a stream carries. `read` gives messages, or none if it only got further."""

    @property
    def complete(self) -> bool:
        """There will never be more."""
        return False


class EventStream(Response[Data]):
    def __init__(self, source: Source | None, opening: bytes = b"") -> None:
        super().__init__(None)  # type: ignore[arg-type]
        self._source, self._opening = source, opening

    def to_asgi_response(self, *_: Any, **__: Any) -> Any:
        return self._send

    async def _send(self, scope: Scope, receive: Receive, send: Send) -> None:
        def write(chunk: bytes, more: bool = True) -> Awaitable[None]:
            return send({"type": "http.response.body", "body": chunk, "more_body": more})

        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        complete, seconds = False, 1
        try:
            if source := self._source:
                if self._opening:
                    await write(self._opening)
                await _follow(source, write)
                complete = source.complete
        except TryLater as limit:
            seconds = limit.seconds
        except Refusal:
            pass
        # Spread out, so that the clients of a node that stops do not all come back at once.
        retry = b"retry: %d\n" % (seconds * 1000 + random.randrange(500))
        await write(b"" if complete else retry, more=False)


async def _follow(source: Source, write: Callable[[bytes], Awaitable[None]]) -> None:
    with source.open(metrics.OPEN_STREAMS):
        # Some proxies and clients pass nothing on until the body has begun.
        source.rang = True
        while not (source.ended or source.complete):
            if messages := await source.read():
                await source.confirm_caller()
                await write(messages)
                # Waits until the client has read enough, so that nothing is made only to be held.
                await write(b"")
            if source.rang:
                source.set_alarm(HEARTBEAT_SECONDS)
                await write(b"" if messages else HEARTBEAT)
            elif messages is None:
                await source.sleep()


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
