"""Waiting for a match to move: a long-poll, and a stream of updates."""

from collections.abc import Iterator
from typing import TypeVar

from app.features.matches.live.live_match import LiveMatch
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.topics import MATCH_CHANGED
from app.features.players.guards import AnyoneRequest
from app.http.long_work import ClientLane
from app.http.sse import MOST_IN_A_WRITE, Source, message
from app.http.watch import Watch, long_poll
from app.runtime.pacing import for_a_slice
from domain.values import Language, Occupant

T = TypeVar("T")

# A stream that is further behind than this catches up as long work.
_SENT_AT_ONCE = 4


class _MatchWatch(Watch[T]):
    def __init__(
        self, request: AnyoneRequest, cache: MatchCache, live: LiveMatch, after: int
    ) -> None:
        super().__init__(request, MATCH_CHANGED, live.header.match_id, live.header.match_id)
        self._cache = cache
        self._live = live
        self._seen = after

    def opened(self) -> None:
        self._cache.follow(self._live)

    @property
    def lost(self) -> bool:
        return super().lost or self._live.history_diverged


class _NextVersion(_MatchWatch[int]):
    async def read(self) -> int | None:
        if self.rang and self._live.version == self._seen:
            # Silence is no proof that nothing happened: a notification may have been lost.
            await self._cache.current(self._live.header.match_id)
        live = self._live
        return live.version if live.version > self._seen or live.latest.over else None


async def hold(
    request: AnyoneRequest, cache: MatchCache, live: LiveMatch, after: int, seconds: float
) -> None:
    """Returns once the version has passed `after`, the match is over or the time is up."""
    live.require_version(after, "after")
    await long_poll(_NextVersion(request, cache, live, after), seconds)


class MatchStream(_MatchWatch[bytes], Source):
    def __init__(
        self,
        request: AnyoneRequest,
        cache: MatchCache,
        live: LiveMatch,
        after: int,
        occupant: Occupant | None,
        lang: Language | None,
    ) -> None:
        super().__init__(request, cache, live, after)
        self._occupant = occupant
        self._lang = lang
        # Kept from write to write, since old entries are unpacked by the block. With its revision.
        self._unsent: tuple[int, Iterator[bytes]] | None = None

    @property
    def complete(self) -> bool:
        return self._seen == self._live.version and self._live.latest.over

    def heard(self, key: str, _: None) -> None:
        """If it is up to date, it sends the entry at once, which saves waking its task."""
        live, push, caller = self._live, self._client.push, self._caller
        ready = self.asleep and not (live.bulky or live.history_diverged)
        if push and ready and self._seen + 1 == live.version and (not caller or caller.trusted):
            self._seen = version = live.version
            push(message(version, live.update(version, self._occupant, self._lang)))
            if not live.latest.over:
                return
        self.wake()

    async def read(self) -> bytes | None:
        live = self._live
        if self._seen == live.version:
            return None
        if not (live.bulky or live.version - self._seen > _SENT_AT_ONCE):
            return self._one_write()
        self.request.limits.workload.require_some_left(self.request.address)
        return await ClientLane(self.request).run(self._one_write)

    def _one_write(self) -> bytes:
        live, chunk = self._live, b""
        if not self._unsent or self._unsent[0] != live.header.revision:
            self._unsent = live.header.revision, self._messages()
        for each in for_a_slice(self._unsent[1]):
            chunk += each
            if len(chunk) >= MOST_IN_A_WRITE:
                break
        if self._seen == live.version:
            self._unsent = None
        return chunk

    def _messages(self) -> Iterator[bytes]:
        for step in self._live.steps_after(self._seen):
            self._seen += 1
            yield message(self._seen, self._live.update_at(step, self._occupant, self._lang))
