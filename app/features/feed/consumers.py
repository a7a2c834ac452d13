"""A consumer is a job that acts on each item once, in the feed's order."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, bindparam, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.features.feed.feed import LATEST, behind
from app.features.feed.items import FeedItem, ItemType, Position, Wanted, reached, read_items
from app.features.feed.tables import consumers
from app.jobs import Again, Job, Jobs, Kind, Run
from app.runtime.unavailable import Unavailable

_MOST_AT_ONCE = 100
# A transaction takes no further item after this long, which is well within its time limit.
_BATCH_SECONDS = 0.25
_LONGEST_BATCHING_SECONDS = 1.0

_named = consumers.c.name == bindparam("consumer")
_position = select(consumers.c.position).where(_named).scalar_subquery()
_PLACE = select(LATEST, _position)
_LAG = select(behind(func.coalesce(_position, 0)))
_HOLD = select(consumers).where(_named, consumers.c.position == bindparam("was")).with_for_update()
_SAVE = update(consumers).where(_named).values(position=bindparam("reached"))


@dataclass(frozen=True)
class Consumer:
    # Its position is stored under this name. A new one starts from 0.
    name: str
    types: tuple[ItemType, ...]
    # What it writes on the connection commits together with its position. Anything else that it
    # does may be done again, so it takes its ids from `Feed.id_for`.
    handle: Callable[[AsyncConnection, FeedItem], Awaitable[None]]
    # A condition on the row of `feed`. Other items are passed without being read.
    only: ColumnElement[bool] | None = None
    # The least time between two batches, for one that need not hurry.
    seconds_between: float = 0

    @property
    def position(self) -> ColumnElement[int]:
        """How far it has got. It is null until it first runs."""
        return select(consumers.c.position).filter_by(name=self.name).scalar_subquery()

    async def passed(self, database: Database) -> int:
        [(position,)] = await database.rows(select(self.position))
        return position or 0

    def job(self, database: Database, jobs: Jobs) -> Job[None]:
        async def run(_: Run[None]) -> Again[None] | None:
            began = time.monotonic()
            more = await self.advance(database)
            jobs.wake()  # For those that it has enqueued.
            if more:
                return Again()
            # A batch costs ten statements, however few its items. Under load, this lets more come.
            batching = min((time.monotonic() - began) * 10, _LONGEST_BATCHING_SECONDS)
            await asyncio.sleep(max(batching, self.seconds_between))
            return None

        ready = func.coalesce(self.position, -1) < LATEST
        return Job(Kind(f"consume_{self.name}"), run, keys=[""], ready=ready, urgent=True)

    async def lags(self, database: Database) -> dict[str, int]:
        [(lag,)] = await database.rows(_LAG, {"consumer": self.name})
        return {self.name: lag}

    async def advance(self, database: Database) -> bool:
        """Takes one batch, and says whether the feed held more when it began."""
        [(latest, position)] = await database.rows(_PLACE, {"consumer": self.name})
        if position is None:
            position = 0
            await database.rows(insert(consumers).values((self.name, 0)).on_conflict_do_nothing())
        if position >= latest:
            return False
        wanted = Wanted(self.types, only=self.only)
        items = await read_items(database, wanted, position, _MOST_AT_ONCE)
        try:
            position = await self._take(
                database, position, items, reached(items, _MOST_AT_ONCE, latest)
            )
        except Exception as error:
            if isinstance(error, Unavailable) or len(items) < 2:
                raise
            # Now one by one, so that it stops at the very item.
            for item in items:
                position = await self._take(database, position, [item], item.position)
            return True
        return bool(position < latest)

    async def _take(
        self, database: Database, position: Position, items: list[FeedItem], last: Position
    ) -> Position:
        """Gives the position that it has reached."""
        named = {"consumer": self.name}
        async with database.transaction() as connection:
            # A lease can run out. This lock is what keeps two nodes from acting on one item.
            if not (await connection.execute(_HOLD, named | {"was": position})).first():
                return position
            until = time.monotonic() + _BATCH_SECONDS
            for item in items:
                await self.handle(connection, item)
                if item is not items[-1] and time.monotonic() > until:
                    last = item.position
                    break
            await connection.execute(_SAVE, named | {"reached": last})
        return last
