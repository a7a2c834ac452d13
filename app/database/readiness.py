"""Whether a move sent to this node could be committed. Each change is one line in the log."""

import asyncio
import time

from prometheus_client import Counter, Gauge
from sqlalchemy import column, exists, func, select, table, text

from app.database.engine import Database, Priority, QueryRefused
from app.database.uptime import Uptime
from app.runtime.logs import causes, log, request_id
from app.runtime.single_flight import SingleFlight
from app.runtime.unavailable import CAUSES, Unavailable

READY = Gauge("tapete_ready", "1 while moves can be committed.", multiprocess_mode="livemin")
OUTAGES = Counter("tapete_outages", "Times that moves could not be committed.", ["cause"])
SKEW_SECONDS = Gauge(
    "tapete_clock_skew_seconds",
    "How far this machine's clock is ahead of the database's.",
    multiprocess_mode="livemax",
)

# Short enough to stop writes before the first of them time out and others take their place.
_SLOW_BEAT_SECONDS = 2.0
_FULL_DISK_SECONDS = 3.0
_TOLERATED_SKEW_SECONDS = 2.0

_activity = table("pg_stat_activity", column("wait_event"), column("query_start"))
_STANDBY_STALLED = select(
    exists().where(
        _activity.c.wait_event == "SyncRep",
        _activity.c.query_start < func.now() - text("interval '1.5 seconds'"),
    )
)
_TAKE_A_MEGABYTE = text("CREATE TABLE tapete_room AS SELECT generate_series(1, 30000)")


class Readiness:
    def __init__(self, database: Database, uptime: Uptime) -> None:
        self._database = database
        self._uptime = uptime
        self._checking: SingleFlight[None, None] = SingleFlight()
        self._trouble: str | None = None
        self._skewed = False
        for cause in CAUSES:  # Prometheus sees no increase in a series that begins at 1.
            OUTAGES.labels(cause)

    def was_ready(self) -> bool:
        """At the last heartbeat."""
        return not self._trouble

    async def prepare(self) -> None:
        await self._uptime.forget_old_nodes()
        await self.check()

    async def check(self) -> None:
        """Raises `Unavailable` with the cause."""
        if not await self.can_commit():
            raise Unavailable(cause=self._trouble or "unreachable")

    async def can_commit(self) -> bool:
        """Each try is a heartbeat. Callers that come together share one."""
        await self._checking.run(None, self._find_out)
        return not self._trouble

    async def _find_out(self) -> None:
        request_id.set(None)  # What it logs is about the node, whoever asked.
        try:
            await self._try_to_commit()
        except (Unavailable, QueryRefused) as error:
            cause = error.cause if isinstance(error, Unavailable) else "statement_refused"
            self._uptime.note_failure()
            if cause in ("no_answer", "read_only"):
                self._database.suspect_connections()
            if cause != self._trouble:
                log.warning("database_lost", cause=cause, error=causes(error))
                OUTAGES.labels(cause).inc()
            self._trouble = cause
        else:
            if self._trouble:
                log.info("database_back")
            self._trouble = None
            self._compare_clocks()
        READY.set(not self._trouble)

    async def _try_to_commit(self) -> None:
        if self._database.standby_stalled:
            await self._look_at_the_standby()
        if self._database.disk_was_full_at:
            await self._look_for_room(self._database.disk_was_full_at)
        beat = asyncio.create_task(self._uptime.beat())
        try:
            await asyncio.wait([beat], timeout=_SLOW_BEAT_SECONDS)
            if not beat.done():
                await self._look_at_the_standby()
            await beat
        finally:
            beat.cancel()
            await asyncio.gather(beat, return_exceptions=True)

    async def _look_at_the_standby(self) -> None:
        [(stalled,)] = await self._database.rows(_STANDBY_STALLED, priority=Priority.DIAGNOSIS)
        self._database.standby_stalled = stalled
        if stalled:
            raise Unavailable(cause="standby_stalled")

    async def _look_for_room(self, full_at: float) -> None:
        """A heartbeat proves nothing here: it needs no new space."""
        if time.monotonic() < full_at + _FULL_DISK_SECONDS:
            raise Unavailable(cause="disk_full")
        async with self._database.transaction() as connection:
            await connection.execute(_TAKE_A_MEGABYTE)
            await connection.rollback()
        self._database.disk_was_full_at = None

    def _compare_clocks(self) -> None:
        skew = self._uptime.clock.skew()
        SKEW_SECONDS.set(skew)
        skewed = abs(skew) > _TOLERATED_SKEW_SECONDS / (2 if self._skewed else 1)
        if skewed and not self._skewed:
            log.warning("clock_differs", seconds_ahead=round(skew, 1))
        elif self._skewed and not skewed:
            log.info("clock_agrees")
        self._skewed = skewed
