"""Waiting for the feed on behalf of a client: its long-poll and its stream."""

import asyncio
from functools import partial
from typing import Self

import msgspec
from prometheus_client import Gauge

from app.database.engine import TIMEOUT_SECONDS, Database, Unavailable
from app.features.feed.feed import Feed
from app.features.feed.items import FeedItem, Wanted, reached, read_items
from app.features.matches.live.updates import one_line
from app.features.matches.live.watch import Watch
from app.features.players.guards import OperatorOrAnyoneRequest
from app.http.long_work import ClientLane
from app.http.sse import HEARTBEAT, HEARTBEAT_SECONDS, Write, message, place
from app.runtime import metrics
from app.runtime.pacing import long_query
from app.runtime.single_flight import SingleFlight

_PAGE = 100
# An item takes about a kilobyte.
_MOST_IN_A_WRITE = 16
_FAR_BEHIND = 1000


class Readers:
    """Those who are up to date all wake for the same page, which is then read once."""

    def __init__(self, database: Database, feed: Feed) -> None:
        self.feed = feed
        self._database = database
        self._reading: SingleFlight[object, list[FeedItem]] = SingleFlight()
        # However many read, they take few connections. Those far behind queue apart.
        self._near = asyncio.Semaphore(2)

    async def page(self, wanted: Wanted, after: int, limit: int) -> tuple[list[FeedItem], int]:
        """The items, and the position up to which there are no others."""
        key = wanted, after, limit, (latest := self.feed.latest)
        items = await self._reading.run(key, lambda: self._read(wanted, after, limit))
        return items, reached(items, limit, latest)

    async def _read(self, wanted: Wanted, after: int, limit: int) -> list[FeedItem]:
        turn = long_query() if self.feed.latest - after > _FAR_BEHIND else self._near
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), turn:
                return await read_items(self._database, wanted, after, limit)
        except TimeoutError:
            raise Unavailable from None


class FeedWatch(Watch):
    """Keeps only a position: a slow reader falls behind in the feed, and nothing queues up."""

    def __init__(
        self,
        request: OperatorOrAnyoneRequest,
        gauge: Gauge,
        readers: Readers,
        wanted: Wanted,
        after: int,
    ) -> None:
        super().__init__(request, gauge, "feed")
        self._readers = readers
        self._feed = readers.feed
        self._wanted = wanted
        self._looked = after

    def __enter__(self) -> Self:
        super().__enter__()
        self._feed.watchers.add(self.wake)
        return self

    def __exit__(self, *_: object) -> None:
        self._feed.watchers.discard(self.wake)
        super().__exit__()

    @property
    def ended(self) -> bool:
        return super().ended or self._feed.lost_track

    async def next_items(self, limit: int) -> list[FeedItem]:
        """None, if the alarm rings or the watch ends first."""
        items: list[FeedItem] = []
        while not (items or self.rang or self.ended):
            if self._looked < self._feed.latest:
                items, self._looked = await self._readers.page(self._wanted, self._looked, limit)
            else:
                await self.sleep()
        await self.confirm_token()
        return items


async def held_items(
    request: OperatorOrAnyoneRequest,
    readers: Readers,
    wanted: Wanted,
    after: int,
    limit: int,
    seconds: float,
) -> list[FeedItem]:
    items, looked = await readers.page(wanted, after, limit)
    if items or not seconds:
        return items
    with FeedWatch(request, metrics.HELD_REQUESTS, readers, wanted, looked) as watch:
        watch.set_alarm(seconds)
        if not (items := await watch.next_items(limit)) and readers.feed.lost_track:
            raise Unavailable
        return items


class FeedStream(FeedWatch):
    async def follow(self, write: Write, *, from_now: bool) -> bool:
        if from_now:
            await write(place(self._looked))
        with self:
            self.rang = True
            while not self.ended:
                if self.rang:
                    self.set_alarm(HEARTBEAT_SECONDS)
                    await write(HEARTBEAT)
                await self._send(write, await self.next_items(_PAGE))
        return False

    async def _send(self, write: Write, items: list[FeedItem]) -> None:
        if catching_up := len(items) == _PAGE:
            self._request.limits.workload.require_some_left(self._address)
        for start in range(0, len(items), _MOST_IN_A_WRITE):
            make = partial(_messages, items[start : start + _MOST_IN_A_WRITE])
            chunk = await ClientLane(self._request).run(make) if catching_up else make()
            await self.confirm_token()
            await write(chunk)


def _messages(items: list[FeedItem]) -> bytes:
    return b"".join(message(each.position, one_line(msgspec.json.encode(each))) for each in items)
