"""A consumer acts on each item once, in the feed's order, on whichever node gets there first."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from prometheus_client import Gauge
from sqlalchemy import bindparam, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database, Unavailable
from app.features.feed.feed import LATEST, Feed, behind
from app.features.feed.items import FeedItem, ItemType, Wanted, reached, read_items
from app.features.feed.tables import consumers
from app.runtime.logs import failure, log

# How soon a node notices that a consumer has been set back, or left by a node that died.
_REST_SECONDS = 1.0
_LONGEST_REST_SECONDS = 30.0
_MOST_AT_ONCE = 100
# After a batch, the next waits this many times as long as it took.
_GATHERING = 10
# A transaction takes no further item after this long, which is well within the database's patience.
_BATCH_SECONDS = 0.25

LAG = Gauge(
    "tapete_consumer_lag",
    "Items of the feed that a consumer has yet to pass.",
    ["consumer"],
    multiprocess_mode="livemostrecent",
)

_named = consumers.c.name == bindparam("consumer")
_position = select(consumers.c.position).where(_named).scalar_subquery()
_PLACE = LATEST.add_columns(_position, behind(func.coalesce(_position, 0)))
_CLAIM = (
    select(consumers)
    .where(_named, consumers.c.position == bindparam("known"))
    .with_for_update(skip_locked=True)
)
_SAVE = (
    update(consumers)
    .where(_named)
    .values(position=bindparam("reached"))
    .returning(behind(consumers.c.position))
)


@dataclass(frozen=True)
class Consumer:
    # Its position is stored under this name. A new one starts from 0.
    name: str
    types: tuple[ItemType, ...]
    # What it writes on the connection commits together with its position. Anything else that it
    # does may be done again, so it takes its ids from `Feed.id_for`.
    handle: Callable[[AsyncConnection, FeedItem], Awaitable[None]]


async def advance(database: Database, consumer: Consumer, most: int = _MOST_AT_ONCE) -> int | None:
    """Takes one batch. Gives the position now, or `None` if another node is at work on it."""
    named = {"consumer": consumer.name}
    [(latest, position, lag)] = await database.rows(_PLACE, named)
    if position is None:
        position = 0
        await database.rows(insert(consumers).values((consumer.name, 0)).on_conflict_do_nothing())
    LAG.labels(consumer.name).set(lag)
    if position >= latest:
        return int(position)
    items = await read_items(database, Wanted(consumer.types), position, most)
    async with database.transaction() as connection:
        # Held until the commit, so that no other node can act on the same items.
        if not (await connection.execute(_CLAIM, named | {"known": position})).first():
            return None
        position, until = reached(items, most, latest), time.monotonic() + _BATCH_SECONDS
        for item in items:
            await consumer.handle(connection, item)
            if item is not items[-1] and time.monotonic() > until:
                position = item.position
                break
        lag = (await connection.execute(_SAVE, named | {"reached": position})).scalar_one()
    LAG.labels(consumer.name).set(lag)
    return position


async def start_again(connection: AsyncConnection, consumer: Consumer) -> None:
    """Sets it back to 0. Call this first in the transaction that throws its tables' rows away."""
    await connection.execute(_SAVE, {"consumer": consumer.name, "reached": 0})


class Consumers:
    def __init__(self, database: Database, feed: Feed) -> None:
        self._database = database
        self._feed = feed
        self._names: list[str] = []

    def chore(self, consumer: Consumer) -> tuple[Callable[[], Awaitable[None]], float]:
        """What a node repeats in order to run the consumer, and the pause after an outage."""
        self._names.append(consumer.name)
        return lambda: self._run(consumer), _REST_SECONDS

    async def lags(self) -> dict[str, int]:
        """How many items each has yet to pass."""
        await self._feed.relay()
        return {
            name: lag
            for name in self._names
            for *_, lag in await self._database.rows(_PLACE, {"consumer": name})
        }

    async def _run(self, consumer: Consumer) -> None:
        # After a fault it takes items one by one up to here, so that it stops at the very item.
        careful_until = position = faults = 0
        while True:
            most, began = 1 if position < careful_until else _MOST_AT_ONCE, time.monotonic()
            try:
                now_at = await advance(self._database, consumer, most)
            except Unavailable:
                raise
            except Exception as error:
                log.error("consumer_stopped", consumer=consumer.name, **failure(error))
                await asyncio.sleep(min(_REST_SECONDS * 2**faults, _LONGEST_REST_SECONDS))
                careful_until, faults = self._feed.latest, min(faults + 1, 10)
                continue
            position, faults = self._feed.latest if now_at is None else now_at, 0
            if self._feed.latest - position < _MOST_AT_ONCE and most > 1:
                # A batch costs six statements, however few its items. A busy node lets them gather.
                await asyncio.sleep(min((time.monotonic() - began) * _GATHERING, _REST_SECONDS))
            await self._feed.wait_past(position, _REST_SECONDS)
