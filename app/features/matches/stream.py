"""A match's updates as server-sent events."""

from collections.abc import Iterator
from functools import partial

from app.features.matches.live.live_match import LiveMatch
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.live.watch import MatchWatch
from app.features.players.guards import AnyoneRequest
from app.http.long_work import ClientLane
from app.http.sse import HEARTBEAT, HEARTBEAT_SECONDS, MOST_IN_A_WRITE, Write, message
from app.runtime import metrics
from app.runtime.pacing import for_a_slice
from domain.values import Language

# A stream that is further behind than this catches up as long work.
_SENT_AT_ONCE = 4


class MatchStream(MatchWatch):
    """Keeps only a version: a slow reader falls behind in the match, and nothing queues up."""

    def __init__(
        self,
        request: AnyoneRequest,
        cache: MatchCache,
        live: LiveMatch,
        occupant: int | None,
        after: int,
        lang: Language | None,
    ) -> None:
        super().__init__(request, metrics.OPEN_STREAMS, cache, live)
        self._occupant = occupant
        self._sent = after
        self._lang = lang

    async def follow(self, write: Write) -> bool:
        live = self._live
        with self:
            self.set_alarm(HEARTBEAT_SECONDS)
            if self._sent == live.version:
                # Some proxies and clients pass nothing on until the body has begun.
                await write(HEARTBEAT)
            while not (self.ended or self._complete):
                if self._sent < live.version:
                    await self._catch_up(write)
                elif self.rang:
                    self.set_alarm(HEARTBEAT_SECONDS)
                    await write(HEARTBEAT)
                else:
                    await self.sleep()
        return self._complete

    def moved(self) -> None:
        """If it is up to date, it sends the entry at once, which saves waking its task."""
        live, push, session = self._live, self._client.push, self._session
        ready = self.asleep and not (live.bulky or self.lost_track)
        if push and ready and self._sent + 1 == live.version and (not session or session.trusted):
            self._sent = version = live.version
            push(message(version, live.update(version, self._occupant, self._lang)))
            if not live.latest.over:
                return
        self.wake()

    @property
    def _complete(self) -> bool:
        return self._sent == self._live.version and self._live.latest.over

    async def _catch_up(self, write: Write) -> None:
        live, lane, revision = self._live, ClientLane(self._request), self._live.header.revision
        last = live.version
        next_write = partial(_one_write, self._unsent())
        while self._sent < last and live.header.revision == revision and not self.ended:
            # Waits until the client has read enough, so that nothing is made only to be held.
            await write(b"")
            await self.confirm_token()
            if live.bulky or live.version - self._sent > _SENT_AT_ONCE:
                self._request.limits.workload.require_some_left(self._address)
                await write(await lane.run(next_write))
            else:
                await write(next_write())

    def _unsent(self) -> Iterator[bytes]:
        live = self._live
        for step in live.steps_after(self._sent):
            self._sent += 1
            yield message(self._sent, live.update_at(step, self._occupant, self._lang))


def _one_write(messages: Iterator[bytes]) -> bytes:
    chunk = b""
    for each in for_a_slice(messages):
        chunk += each
        if len(chunk) >= MOST_IN_A_WRITE:
            break
    return chunk
