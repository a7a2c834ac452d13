"""Group commit: appends that arrive while a statement is in flight go together in the next."""

import asyncio
from itertools import islice
from typing import NamedTuple, Self

from app.store import citus
from app.store.appending import Append, statement_for
from app.store.database import Database, Unavailable


class _Waiting(NamedTuple):
    append: Append
    landed: asyncio.Future[bool]


class Appender:
    def __init__(self, database: Database, *, largest_batch: int, most_in_flight: int) -> None:
        self._database = database
        self._largest_batch = largest_batch
        self._most_in_flight = most_in_flight
        self._waiting: dict[str, _Waiting] = {}
        self._senders: set[asyncio.Task[None]] = set()

    @classmethod
    async def suited_to(cls, database: Database) -> Self:
        if await database.rows(citus.INSTALLED):
            # A batch that spans shards is a two-phase commit, far slower than its parts.
            return cls(database, largest_batch=1, most_in_flight=8)
        # The second keeps the rest moving while one batch waits for a locked match. Larger batches
        # would bunch the matches up, and the node and the database would take turns to idle.
        return cls(database, largest_batch=20, most_in_flight=2)

    def append(self, append: Append) -> asyncio.Future[bool]:
        """True once committed, false if the match had moved on. `Unavailable` leaves it unknown."""
        landed: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        earlier = self._waiting.get(append.step.match.id)
        if earlier and not earlier.landed.done():
            raise Unavailable("The match is busy.")
        self._waiting[append.step.match.id] = _Waiting(append, landed)
        if len(self._senders) < self._most_in_flight:
            self._senders.add(asyncio.create_task(self._send_all()))
        return landed

    async def _send_all(self) -> None:
        try:
            while self._waiting:
                ids = list(islice(self._waiting, self._largest_batch))
                taken = [self._waiting.pop(match_id) for match_id in ids]
                if batch := [each for each in taken if not each.landed.done()]:
                    await self._send(batch)
        finally:
            self._senders.discard(asyncio.current_task())

    async def _send(self, batch: list[_Waiting]) -> None:
        try:
            rows = await self._database.rows(*statement_for([each.append for each in batch]))
        except Exception as error:
            if isinstance(error, Unavailable):
                # Those behind it have waited too, and must not wait as long again.
                batch += self._waiting.values()
                self._waiting.clear()
            elif len(batch) > 1:
                # PostgreSQL refused one of them, which must not fail its neighbours.
                for each in batch:
                    await self._send([each])
            for each in batch:
                if not each.landed.done():
                    each.landed.set_exception(error)
        else:
            won = {row[0] for row in rows}
            for each in batch:
                if not each.landed.done():
                    each.landed.set_result(each.append.step.match.id in won)
