"""Group commit: appends that arrive while a statement is in flight go together in the next."""

import asyncio
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from asyncpg import ForeignKeyViolationError

from app.database import citus
from app.database.engine import Database, Priority
from app.eventstore.append import Append, InlineWrite, statement_for
from app.runtime.unavailable import Unavailable

# A batch that takes longer, as one that waits for a locked match does, stops holding up the next.
_STUCK_SECONDS = 0.05
_SLOW_SECONDS = 0.25


class _Waiting(NamedTuple):
    append: Append
    landed: asyncio.Future[bool]


class GroupCommit:
    def __init__(
        self,
        database: Database,
        writes: Iterable[InlineWrite],
        slow: Callable[[list[Append]], None] = lambda _: None,
    ) -> None:
        """`slow` is told of a batch that has been in flight for a quarter of a second."""
        self._slow = slow
        self._database = database
        self._writes = writes
        # Larger batches would bunch the matches up, and the node and the database would take turns
        # to idle. More in flight would make them smaller, and each costs both a wake-up.
        self._largest_batch, self._most_in_flight = 50, 1
        self.sharded = False
        self._waiting: dict[str, _Waiting] = {}
        self._senders: set[asyncio.Task[None]] = set()

    async def detect_citus(self) -> None:
        self.sharded = bool(await self._database.rows(citus.INSTALLED))
        if self.sharded:
            # A batch that spans shards is a two-phase commit, far slower than its parts.
            self._largest_batch, self._most_in_flight = 1, 8

    def append(self, append: Append) -> asyncio.Future[bool]:
        """True once committed, false if the match had moved on. `Unavailable` leaves it unknown."""
        landed: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        earlier = self._waiting.get(append.header.match_id)
        if earlier and not earlier.landed.done():
            raise Unavailable("The match is busy.")
        self._waiting[append.header.match_id] = _Waiting(append, landed)
        self._add_sender()
        return landed

    def _add_sender(self) -> None:
        if self._waiting and len(self._senders) < self._most_in_flight:
            self._senders.add(asyncio.create_task(self._send_all()))

    def _relieve(self, sender: asyncio.Task[None] | None, batch: list[_Waiting]) -> None:
        self._senders.discard(sender)
        self._add_sender()
        asyncio.get_running_loop().call_later(
            _SLOW_SECONDS - _STUCK_SECONDS,
            lambda: self._slow([each.append for each in batch if not each.landed.done()]),
        )

    async def _send_all(self) -> None:
        sender, loop = asyncio.current_task(), asyncio.get_running_loop()
        try:
            while self._waiting and sender in self._senders:
                ids = list(islice(self._waiting, self._largest_batch))
                taken = [self._waiting.pop(match_id) for match_id in ids]
                if batch := [each for each in taken if not each.landed.done()]:
                    stuck = loop.call_later(_STUCK_SECONDS, self._relieve, sender, batch)
                    await self._send(batch)
                    stuck.cancel()
        finally:
            self._senders.discard(sender)

    async def _send(self, batch: list[_Waiting]) -> None:
        appends = [each.append for each in batch]
        try:
            statement, values = statement_for(appends, self._writes, sharded=self.sharded)
            rows = await self._database.driver_rows(statement, values, Priority.MOVE)
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, Unavailable):
                # PostgreSQL refused one of them, which must not fail its neighbours.
                for each in batch:
                    await self._send([each])
            erased = isinstance(error.__cause__, ForeignKeyViolationError)
            failure = Unavailable("A player has just been erased.") if erased else error
            for each in batch:
                if not each.landed.done():
                    each.landed.set_exception(failure)
        else:
            won = {str(row[0]) for row in rows}
            for each in batch:
                if not each.landed.done():
                    each.landed.set_result(each.append.header.match_id in won)
