"""A match's updates as server-sent events."""

import asyncio

from app import metrics
from app.players.guards import AnyoneRequest
from app.realtime.live_match import LiveMatch
from app.realtime.match_cache import MatchCache
from app.realtime.sse import HEARTBEAT, HEARTBEAT_SECONDS, Write, message
from app.realtime.watch import MatchWatch

# Bounds what one write can leave buffered for a client that has stopped reading.
_MOST_IN_A_WRITE = 16


class MatchStream(MatchWatch):
    """Keeps only a version: a slow reader falls behind in the match, and nothing queues up."""

    def __init__(
        self,
        request: AnyoneRequest,
        cache: MatchCache,
        live: LiveMatch,
        occupant: int | None,
        after: int,
    ) -> None:
        super().__init__(request, metrics.OPEN_STREAMS, cache, live)
        self._occupant = occupant
        self._sent = after

    async def follow(self, write: Write) -> bool:
        live = self._live
        with self:
            self.set_alarm(HEARTBEAT_SECONDS)
            if self._sent == live.version:
                # Some proxies and clients pass nothing on until the body has begun.
                await write(HEARTBEAT)
            while not (self.ended or self._complete):
                if self._sent < live.version:
                    await self.confirm_token()
                    count = min(live.version - self._sent, _MOST_IN_A_WRITE)
                    await write(b"".join([self._next_message() for _ in range(count)]))
                    if self._sent < live.version:
                        await asyncio.sleep(0)
                elif self.rang:
                    self.set_alarm(HEARTBEAT_SECONDS)
                    await write(HEARTBEAT)
                else:
                    await self.sleep()
        return self._complete

    def moved(self) -> None:
        """If it is up to date, it sends the entry at once, which saves waking its task."""
        push, trusted = self._client.push, self._session is None or self._session.trusted
        if push and trusted and self.asleep and not self.lost_track:
            push(self._next_message())
            if not self._live.latest.over:
                return
        self.wake()

    @property
    def _complete(self) -> bool:
        return self._sent == self._live.version and self._live.latest.over

    def _next_message(self) -> bytes:
        self._sent += 1
        return message(self._sent, self._live.update(self._sent, self._occupant))
