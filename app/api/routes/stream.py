import asyncio
import random
from contextlib import suppress
from typing import Any

from litestar.types import Receive, Scope, Send

from app import metrics
from app.api import inputs
from app.api.limits import RateLimited
from app.api.operations import Call, operation
from app.api.problems import problem_reply
from app.api.replies import Reply, empty_reply, json_reply
from app.api.routes.views import READING
from app.api.schemas import NewTicket, StreamQuery, TicketRequest
from app.api.watching import Watch, occupant_for
from app.live.history import History
from domain.match.views import Update
from domain.refusals import Code, Refusal

EVENT_STREAM = "text/event-stream"
HEARTBEAT_SECONDS = 10.0
# Bounds what one write can leave buffered for a client that has stopped reading.
_MOST_IN_A_WRITE = 16
_HEADERS = ((b"content-type", b"text/event-stream; charset=utf-8"), (b"x-accel-buffering", b"no"))


def _refuse(refusal: Refusal) -> Reply:
    if refusal.code is not Code.UNAVAILABLE:
        return problem_reply(refusal)
    # Any status but 200 stops an EventSource for good.
    return Reply(_retry_line(), None, headers=_HEADERS)


def _retry_line(seconds: int = 1) -> bytes:
    # Spread out, so that the clients of a node that stops do not all come back at once.
    return b"retry: %d\n\n" % (seconds * 1000 + random.randrange(500))


@operation(
    "GET",
    "/v1/matches/{match_id}/stream",
    token="optional",
    takes_ticket=True,
    answer=Update,
    media_type=EVENT_STREAM,
    headers=("Last-Event-ID",),
    errors=READING,
    refuse=_refuse,
)
async def stream_match(call: Call[StreamQuery, None]) -> Reply:
    """Follow a match as server-sent events.

    Each message has the version as its `id` and an update as its `data`. A new stream opens with
    the current update; with `Last-Event-ID` or `after`, it sends every later version once and in
    order. It closes after the last entry, and a reconnect from there gets 204. A stream that
    cannot be served just now answers 200 with a `retry:` line, and closes.
    """
    last_seen = inputs.last_event_id(call.headers.get(b"last-event-id"))
    after, name = (call.query.after, "after") if last_seen is None else (last_seen, "Last-Event-ID")
    history = await call.services.histories.current(call.match_id)
    occupant = occupant_for(call, history, call.query.seat)
    if after is None:
        after = history.version - 1
    history.require_version(after, name)
    if history.latest.over and after == history.version:
        return empty_reply(204)
    return _Stream(call, history, occupant, after)


@operation(
    "POST",
    "/v1/matches/{match_id}/tickets",
    token="required",
    body_optional=True,
    answer=NewTicket,
    status=201,
    errors=(Code.MATCH_NOT_FOUND, Code.NOT_YOUR_SEAT, Code.RATE_LIMITED),
)
async def create_ticket(call: Call[None, TicketRequest]) -> Reply:
    """Get a ticket for the stream.

    A browser's `EventSource` sends no headers, so it passes `?ticket=` instead. A ticket only
    reads, only this match's stream, and shows the view that you have now.
    """
    assert call.token
    call.services.limits.commands.spend(call.caller.player.id)
    history = await call.services.histories.current(call.match_id)
    occupant = occupant_for(call, history, call.body.seat)
    ticket = await call.services.credentials.issue_ticket(call.token, call.match_id, occupant)
    return json_reply(NewTicket(ticket), 201)


class _Stream(Reply):
    """Keeps only a version: a slow reader falls behind in the history, and nothing queues up."""

    def __init__(
        self, call: Call[Any, Any], history: History, occupant: int | None, after: int
    ) -> None:
        super().__init__(b"", None, headers=_HEADERS)
        self._watch = Watch(call, history, metrics.OPEN_STREAMS)
        self._history = history
        self._occupant = occupant
        self._sent = after

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._start(send)
        seconds = 1
        try:
            with self._watch, suppress(Refusal):
                await self._follow(send)
        except RateLimited as limit:
            seconds = limit.seconds
        last = b"" if self._complete else _retry_line(seconds)
        await send({"type": "http.response.body", "body": last, "more_body": False})

    @property
    def _complete(self) -> bool:
        return self._sent == self._history.version and self._history.latest.over

    async def _follow(self, send: Send) -> None:
        watch, history = self._watch, self._history
        watch.set_alarm(HEARTBEAT_SECONDS)
        if self._sent == history.version:
            # Some proxies and clients pass nothing on until the body has begun.
            await _write(send, b":\n\n")
        while not watch.ended:
            if self._sent < history.version:
                await watch.confirm_token()
                await _write(send, self._next_messages())
                if self._sent < history.version:
                    await asyncio.sleep(0)
            elif history.latest.over:
                return
            elif watch.rang:
                watch.set_alarm(HEARTBEAT_SECONDS)
                await _write(send, b":\n\n")
            else:
                await watch.sleep()

    def _next_messages(self) -> bytes:
        history, first = self._history, self._sent + 1
        self._sent = min(history.version, self._sent + _MOST_IN_A_WRITE)
        return b"".join(
            [
                b"id: %d\ndata: %b\n\n" % (version, history.update(version, self._occupant))
                for version in range(first, self._sent + 1)
            ]
        )


def _write(send: Send, chunk: bytes) -> Any:
    return send({"type": "http.response.body", "body": chunk, "more_body": True})
