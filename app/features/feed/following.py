"""Waiting for the feed on behalf of a client: its long-poll and its stream."""

import asyncio
from functools import partial

import msgspec

from app.database.engine import Database
from app.features.feed.feed import FEED_GREW, Feed
from app.features.feed.items import FeedItem, Position, Wanted, reached, read_items
from app.features.matches.live.updates import one_line
from app.features.players.guards import OperatorOrAnyoneRequest
from app.http.long_work import ClientLane
from app.http.sse import Source, message
from app.http.watch import Watch
from app.runtime.pacing import long_query
from app.runtime.single_flight import SingleFlight
from app.runtime.unavailable import TIMEOUT_SECONDS, Unavailable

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

    async def page(
        self, wanted: Wanted, after: Position, limit: int
    ) -> tuple[list[FeedItem], Position]:
        """The items, and the position up to which there are no others."""
        key = wanted, after, limit, (latest := self.feed.latest)
        items = await self._reading.run(key, lambda: self._read(wanted, after, limit))
        return items, max(after, reached(items, limit, latest))

    async def _read(self, wanted: Wanted, after: Position, limit: int) -> list[FeedItem]:
        turn = long_query() if self.feed.latest - after > _FAR_BEHIND else self._near
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), turn:
                return await read_items(self._database, wanted, after, limit)
        except TimeoutError:
            raise Unavailable from None


class NextItems(Watch[list[FeedItem]]):
    def __init__(
        self,
        request: OperatorOrAnyoneRequest,
        readers: Readers,
        wanted: Wanted,
        after: Position,
        limit: int,
    ) -> None:
        super().__init__(request, FEED_GREW, "", "feed")
        self._page = partial(readers.page, wanted, limit=limit)
        self._feed = readers.feed
        self._looked = after

    async def read(self) -> list[FeedItem] | None:
        while True:
            items, self._looked = await self._page(self._looked)
            if items or self._looked >= self._feed.latest:
                return items or None


class FeedStream(Source):
    def __init__(
        self, request: OperatorOrAnyoneRequest, readers: Readers, wanted: Wanted, after: Position
    ) -> None:
        super().__init__(request, FEED_GREW, "", "feed")
        self._page = partial(readers.page, wanted, limit=_PAGE)
        self._feed = readers.feed
        self._looked = after
        self._unsent: list[FeedItem] = []
        self._catching_up = False

    async def read(self) -> bytes | None:
        if not self._unsent:
            if self._looked >= self._feed.latest:
                return None
            self._unsent, self._looked = await self._page(self._looked)
            if catching_up := len(self._unsent) == _PAGE:
                self.request.limits.workload.require_some_left(self.request.address)
            self._catching_up = catching_up
        make = partial(_messages, self._unsent[:_MOST_IN_A_WRITE])
        self._unsent = self._unsent[_MOST_IN_A_WRITE:]
        return await ClientLane(self.request).run(make) if self._catching_up else make()


def _messages(items: list[FeedItem]) -> bytes:
    return b"".join(message(each.position, one_line(msgspec.json.encode(each))) for each in items)
