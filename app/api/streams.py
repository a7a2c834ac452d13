"""A match's updates as server-sent events."""

import asyncio
import random
from contextlib import suppress
from typing import Any

from litestar.types import Receive, Scope, Send

from app import metrics
from app.api.limits import RateLimited
from app.api.operations import Call
from app.api.replies import Reply
from app.api.watching import Watch
from app.live.history import History
from domain.refusals import Refusal

HEARTBEAT_SECONDS = 10.0
# Bounds what one write can leave buffered for a client that has stopped reading.
_MOST_IN_A_WRITE = 16
_HEADERS = ((b"content-type", b"text/event-stream; charset=utf-8"), (b"x-accel-buffering", b"no"))


def come_back_later() -> Reply:
    # Any status but 200 stops an EventSource for good.
    return Reply(_retry_line(), None, headers=_HEADERS)


class Stream(Reply):
    """Keeps only a version: a slow reader falls behind in the history, and nothing queues up."""

    def __init__(
        self, call: Call[Any, Any], history: History, occupant: int | None, after: int
    ) -> None:
        super().__init__(b"", None, headers=_HEADERS)
        self._call = call
        self._history = history
        self._occupant = occupant
        self._sent = after

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._start(send)
        seconds = 1
        try:
            watch = Watch(self._call, self._history, metrics.OPEN_STREAMS, self._keep_up)
            with watch, suppress(Refusal):
                await self._follow(watch, send)
        except RateLimited as limit:
            seconds = limit.seconds
        last = b"" if self._complete else _retry_line(seconds)
        await send({"type": "http.response.body", "body": last, "more_body": False})

    @property
    def _complete(self) -> bool:
        return self._sent == self._history.version and self._history.latest.over

    async def _follow(self, watch: Watch, send: Send) -> None:
        history = self._history
        watch.set_alarm(HEARTBEAT_SECONDS)
        if self._sent == history.version:
            # Some proxies and clients pass nothing on until the body has begun.
            await _write(send, b":\n\n")
        while not watch.ended:
            if self._sent < history.version:
                await watch.confirm_token()
                count = min(history.version - self._sent, _MOST_IN_A_WRITE)
                await _write(send, b"".join([self._next_message() for _ in range(count)]))
                if self._sent < history.version:
                    await asyncio.sleep(0)
            elif history.latest.over:
                return
            elif watch.rang:
                watch.set_alarm(HEARTBEAT_SECONDS)
                await _write(send, b":\n\n")
            else:
                await watch.sleep()

    def _keep_up(self) -> bool:
        """Sends a new entry from where it was added. Waking the task would cost as much again."""
        push = self._call.link.push
        if push is None:
            return False
        push(self._next_message())
        return not self._history.latest.over

    def _next_message(self) -> bytes:
        self._sent = version = self._sent + 1
        return b"id: %d\ndata: %b\n\n" % (version, self._history.update(version, self._occupant))


def _retry_line(seconds: int = 1) -> bytes:
    # Spread out, so that the clients of a node that stops do not all come back at once.
    return b"retry: %d\n\n" % (seconds * 1000 + random.randrange(500))


def _write(send: Send, chunk: bytes) -> Any:
    return send({"type": "http.response.body", "body": chunk, "more_body": True})
