"""Brings a match in memory up to its log. A long one is read once for all who ask, in slices."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext

from msgspec.structs import replace

from app.database.engine import Database
from app.eventstore import log
from app.features.matches.live.live_match import LiveMatch
from app.runtime.logs import failure
from app.runtime.logs import log as server_log
from app.runtime.pacing import Lane, long_query
from app.runtime.single_flight import SingleFlight
from app.runtime.unavailable import Unavailable
from domain.match.evolve import replay

# A person may be waiting to move, so this many entries do not wait for a turn.
_TAKEN_AT_ONCE = 128
_LANE = Lane("loading")


class HistoryDiverged(Unavailable):
    def __init__(self) -> None:
        super().__init__("The database holds another history of this match than this node did.")


class Loader:
    """`done` is called after each reading, however it went."""

    def __init__(self, database: Database, done: Callable[[LiveMatch], None]) -> None:
        self._database = database
        self._done = done
        self._readings: SingleFlight[LiveMatch, None] = SingleFlight()

    async def read_on(self, live: LiveMatch, revision: int | None = None) -> None:
        """Takes in all that was committed before this call. `revision` is the stored one."""
        if live.history_diverged:
            raise HistoryDiverged
        await self._readings.run_afresh(live, lambda: self._read(live, revision))
        if (revision or 0) > live.header.revision:
            await self.read_on(live, revision)  # The reading that it shared knew of no erasure.

    async def _read(self, live: LiveMatch, revision: int | None) -> None:
        try:
            if revision not in (None, live.header.revision):
                await self._read_again(live)
            await self._read_pages(live)
        except HistoryDiverged:
            live.history_diverged = True
            raise
        finally:
            self._done(live)

    async def _read_again(self, live: LiveMatch) -> None:
        """After an erasure or a void. The hashes stay, so streams and commands carry on."""
        header = await log.read_header(self._database, live.header.match_id)
        if header is None or header.revision < live.header.revision:
            raise HistoryDiverged
        fresh = LiveMatch(header, live.game)
        await self._read_pages(fresh)
        if not fresh.has(live.version, live.latest.hash):
            raise HistoryDiverged
        live.become(fresh)

    async def _read_pages(self, live: LiveMatch) -> None:
        page: list[log.StoredEntry] = []
        while True:
            async with long_query() if page else nullcontext():
                known = live.version
                page = await log.read_from(self._database, live.header.match_id, known)
            if known and not (page and live.has(known, page[0].hash)):
                raise HistoryDiverged
            if len(page) > _TAKEN_AT_ONCE:
                await _LANE.finish(_taking(live, page))
            else:
                list(_taking(live, page))
            if len(page) < log.PAGE:
                return


def _taking(live: LiveMatch, page: list[log.StoredEntry]) -> Iterator[None]:
    decode = log.decoder(live.game).decode
    for stored in page:
        # Our own appends may have brought some of them meanwhile.
        if stored.version <= live.version:
            continue
        try:
            if stored.version != live.version + 1:
                raise LookupError("an entry is missing from the log")
            entry = decode(stored.document or "")
            [step] = replay(live.game, [entry], live.latest if live.version else None)
        except Exception as error:
            where = {"match_id": live.header.match_id, "version": live.version + 1}
            server_log.error("match_damaged", **where, **failure(error))
            raise
        if live.header.voided and step.match.over:
            step = step._replace(match=replace(step.match, voided=True))
        live.add(step, stored.idempotency, None)
        yield
