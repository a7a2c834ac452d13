"""Has the outbox's rows entered in the feed, and knows how far that has got."""

import asyncio
import time
from collections.abc import Callable
from datetime import timedelta

from prometheus_client import Gauge
from sqlalchemy import BigInteger, ColumnElement, cast, exists, func, select

from app.database.engine import Database
from app.database.notifications import Notifications
from app.features.feed.entering import MOST_AT_ONCE, RELAY
from app.features.feed.items import Position
from app.features.feed.tables import consumers, feed, feed_head, outbox
from app.features.lobbies.rematch_offers import asked_to
from app.features.matches.live.live_match import LiveMatch
from app.features.matches.topics import APPENDED
from app.jobs import Job, Jobs, Kind, Run
from app.jobs.leases import has_rested
from app.runtime.background import Chore
from app.runtime.hub import EVERY, LOST, Hub, Topic
from app.runtime.ids import derived_id
from domain.refusals import VersionAhead

# With an empty key, to every node: the position of the latest item.
FEED_GREW: Topic[Position] = Topic("feed")

_LOOK_SECONDS = 0.2
_LONGEST_BATCHING_SECONDS = 0.1

_LAG = Gauge(
    "tapete_consumer_lag",
    "Items of the feed that a consumer has yet to pass.",
    ["consumer"],
    multiprocess_mode="livemostrecent",
)

# Not read from the head, so that nothing but the relay waits for a lock on that.
LATEST = select(func.coalesce(func.max(feed.c.position), 0)).correlate(None).scalar_subquery()
_WAITING = exists(outbox.select())
# Under load the outbox is seldom empty, so the job looks at it only once a second.
_LEFT = _WAITING & has_rested(timedelta(seconds=1))
_LATEST_AND_WAITING = select(LATEST, _WAITING)


def behind(position: ColumnElement[int]) -> ColumnElement[int]:
    """How many items come after a position, the outbox's too. A restore's gap holds none."""
    gap = feed.c.position - func.greatest(feed.c.back_to, position) - 1
    gaps = (
        select(func.coalesce(cast(func.sum(gap), BigInteger), 0))
        .where(feed.c.type == "restored", feed.c.public, feed.c.position > position)
        .correlate_except(feed)
    )
    waiting = select(func.count()).select_from(outbox).correlate(None).scalar_subquery()
    return LATEST + waiting - position - gaps.scalar_subquery()


_LAGS = select(
    LATEST,
    select(func.jsonb_object_agg(consumers.c.name, behind(consumers.c.position))).scalar_subquery(),
)


async def relay(database: Database, known: Position | None = None) -> Position:
    """Gives the latest position. One that is `known` saves the first look at the outbox."""
    latest, waiting = known or Position(0), True
    if known is None:
        [(latest, waiting)] = await database.rows(_LATEST_AND_WAITING)
    while waiting:
        before = latest
        [(latest,)] = await database.rows(RELAY)
        # Another node may have taken the rows that this one saw, so its rows count too.
        waiting = latest - before >= MOST_AT_ONCE
    return latest


class Feed:
    def __init__(
        self, database: Database, hub: Hub, notifications: Notifications, runner: Jobs
    ) -> None:
        # The position of the last item, as of a moment ago.
        self.latest = Position(0)
        self._database = database
        self._hub = hub
        self._notifications = notifications
        self._jobs = runner
        self._secret = b""
        self._added = False
        # A node relays what it has added, with no lease that could hold the others up.
        self.chore = Chore("relay_feed", self._keep_up, _LOOK_SECONDS)
        # This is for what a node has left, and tells the operator if the feed is stuck.
        self.job = Job(Kind[None]("relay_feed"), self._take_over, keys=[""], ready=_LEFT)
        hub.subscribe(APPENDED, EVERY, self._appended)
        hub.subscribe(FEED_GREW, EVERY, self._grew)

    async def load(self) -> None:
        [(self.latest, self._secret)] = await self._database.rows(
            select(LATEST, feed_head.c.secret)
        )

    def id_for(self, cause: str) -> str:
        """An id that is the same on every node, and that nobody can guess."""
        assert self._secret
        return derived_id(self._secret, cause)

    def relay_soon(self) -> None:
        """This node has just committed a row to the outbox."""
        self._added = True
        self.chore.wake()

    async def relay(self, *, expecting: bool = False) -> Position:
        """Enters all that was committed before this call, and gives the latest position."""
        known = self.latest
        latest = await relay(self._database, known if expecting else None)
        self._learn(known, latest, self._hub.broadcast)
        return latest

    async def refresh(self) -> None:
        known = self.latest
        [(latest, lags)] = await self._database.rows(_LAGS)
        self._learn(known, latest, self._hub.publish)
        for consumer, lag in (lags or {}).items():
            _LAG.labels(consumer).set(lag)

    async def require_position(self, position: Position, name: str) -> None:
        if position > self.latest and position > (latest := await self.relay()):
            raise VersionAhead(name, position, latest)

    async def _keep_up(self) -> None:
        if self._added:
            self._added, began = False, time.monotonic()
            await self.relay(expecting=True)
            # Under load, this lets the next items make a batch.
            await asyncio.sleep(min((time.monotonic() - began) * 10, _LONGEST_BATCHING_SECONDS))
        elif not self._notifications.listening and self._hub.has(FEED_GREW, ""):
            await self.refresh()

    async def _take_over(self, _: Run[None]) -> None:
        await self.relay()

    def _learn(
        self,
        known: Position,
        latest: Position,
        tell: Callable[[Topic[Position], str, Position], None],
    ) -> None:
        """`known` is from before the database was asked."""
        if latest < known:  # A failover has lost the last items.
            self.latest = latest
            self._hub.publish(LOST, FEED_GREW.name, None)
        elif latest > self.latest:
            tell(FEED_GREW, "", latest)
            self._jobs.wake()

    def _appended(self, _: str, live: LiveMatch) -> None:
        match = live.latest
        if match.result or match.started_at == match.at or asked_to(live.header, match):
            self.relay_soon()

    def _grew(self, _: str, position: Position) -> None:
        self.latest = max(self.latest, position)
