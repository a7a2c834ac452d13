"""Gives the outbox's rows their positions, and knows how far the feed has got.

A number taken in a move's own transaction would not do: a higher one can commit first, and a reader
would then skip the lower.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import BigInteger, ColumnElement, cast, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database, Unavailable
from app.features.feed.tables import FACTS, feed, feed_head, outbox
from app.features.matches.live.match_cache import CUT_OFF_SECONDS
from app.runtime.ids import derived_id
from domain.refusals import VersionAhead

RELAY_SECONDS = 0.2
_BUSY_SECONDS = 0.1
_MOST_AT_ONCE = 1000

LATEST = select(feed_head.c.position)
_LATEST_AND_WAITING = LATEST.add_columns(exists(outbox.select()))

# The head stays locked until the commit, so positions become visible in order. It is all one
# statement, so a node that hangs cannot keep the lock.
_head = LATEST.with_for_update().cte("head")
_oldest = select(outbox.c.id).where(exists(_head.select())).order_by(outbox.c.id)
_taken = (
    outbox.delete()
    .where(outbox.c.id == func.any(func.array(_oldest.limit(_MOST_AT_ONCE).scalar_subquery())))
    .returning(*outbox.c)
    .cte("taken")
)
_start = select(_head).scalar_subquery()
_numbered = select(_start + func.row_number().over(order_by=_taken.c.id), *_taken.c[FACTS])
_count = select(func.count()).select_from(_taken).scalar_subquery()
_RELAY = (
    update(feed_head)
    .values(position=_start + _count)
    .add_cte(insert(feed).from_select(["position", *FACTS], _numbered).cte("entered"))
    .returning(feed_head.c.position)
)


def behind(position: ColumnElement[int]) -> ColumnElement[int]:
    """How many items come after a position. A restore leaves a gap, which holds none."""
    gap = feed.c.position - func.greatest(feed.c.back_to, position) - 1
    gaps = (
        select(func.coalesce(cast(func.sum(gap), BigInteger), 0))
        .where(feed.c.type == "restored", feed.c.public, feed.c.position > position)
        .correlate_except(feed)
    )
    return LATEST.correlate(None).scalar_subquery() - position - gaps.scalar_subquery()


async def go_on_after_a_restore(connection: AsyncConnection) -> None:
    """Positions go on from the time in milliseconds, past any that the lost items had."""
    back_to, now = (await connection.execute(LATEST.add_columns(func.now()))).one()
    position = max(back_to + 1, int(now.timestamp() * 1000))
    item = {"position": position, "at": now, "type": "restored", "public": True, "back_to": back_to}
    await connection.execute(insert(feed).values(item))
    await connection.execute(update(feed_head).values(position=position))


class Feed:
    def __init__(self, database: Database) -> None:
        # The position of the last item, as of a moment ago.
        self.latest = 0
        # Set while this node cannot vouch for that, and its readers had better go elsewhere.
        self.lost_track = False
        # Each is called when either changes.
        self.watchers: set[Callable[[], None]] = set()
        self._database = database
        self._secret = b""
        self._read_at = time.monotonic()

    async def load(self) -> None:
        rows = await self._database.rows(LATEST.add_columns(feed_head.c.secret))
        self.latest, self._secret = rows[0]

    def id_for(self, cause: str) -> str:
        """An id that is the same on every node, and that nobody can guess."""
        assert self._secret
        return derived_id(self._secret, cause)

    async def relay(self, *, expecting: bool = False) -> int:
        """Enters all that was committed before this call, and gives the latest position."""
        latest, waiting = self.latest, True
        if not expecting:
            [(latest, waiting)] = await self._database.rows(_LATEST_AND_WAITING)
        while waiting:
            before = latest
            [(latest,)] = await self._database.rows(_RELAY)
            # Another node may have taken the rows that this one saw, so its rows count too.
            waiting = latest - before >= _MOST_AT_ONCE
        if latest > self.latest:
            self.latest = latest
            self._wake_watchers()
        return int(latest)

    async def keep_up(self) -> None:
        """Every node does this, so it needs no news of the others."""
        known, busy = self.latest, False
        # While items keep coming it goes on, with less of a pause and no look beforehand.
        while await self._relay_once(expecting=busy) > known:
            known, busy = self.latest, True
            await asyncio.sleep(_BUSY_SECONDS)

    async def _relay_once(self, *, expecting: bool) -> int:
        known = self.latest
        try:
            latest = await self.relay(expecting=expecting)
            self._read_at, self.lost_track = time.monotonic(), latest < known
            if latest < known:  # A failover has lost the last items.
                self.latest = latest
            return latest
        except Unavailable:
            self.lost_track = time.monotonic() >= self._read_at + CUT_OFF_SECONDS
            raise
        finally:
            if self.lost_track:
                self._wake_watchers()

    async def require_position(self, position: int, name: str) -> None:
        if position > self.latest and position > (latest := await self.relay()):
            raise VersionAhead(name, position, latest)

    async def wait_past(self, position: int, seconds: float) -> None:
        """Returns once there is a later item, or the time is up."""
        grown = asyncio.Event()
        self.watchers.add(grown.set)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while self.latest <= position:
                        await grown.wait()
                        grown.clear()
        finally:
            self.watchers.discard(grown.set)

    def _wake_watchers(self) -> None:
        for wake in self.watchers:
            wake()
