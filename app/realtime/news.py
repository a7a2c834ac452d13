"""Tells the other nodes which matches have moved, and hears the same from them.

News only saves time. It carries no facts, and a slow timer makes up for any that is lost.
"""

import asyncio
from contextlib import suppress
from itertools import islice

from app.database.engine import (
    DRIVER_ERRORS,
    PATIENCE_SECONDS,
    Database,
    DriverConnection,
    Unavailable,
)
from app.logs import causes, log
from app.realtime.live_match import LiveMatch
from app.realtime.match_cache import MatchCache

_CHANNEL = "tapete_entries"
# A payload must stay under 8,000 bytes, and an item takes at most 43.
_MOST_IN_A_NOTICE = 180
# News after a quiet spell goes at once; under load it gathers for this long.
_GATHER_SECONDS = 0.01
_PING_SECONDS = 2.0
RECONNECT_SECONDS = 0.5


class News:
    def __init__(self, database: Database, cache: MatchCache) -> None:
        self._database = database
        self._cache = cache
        self._untold: dict[str, int] = {}
        self._pending = asyncio.Event()
        self._lost = False

    def committed(self, live: LiveMatch) -> None:
        """Called after the commit: a NOTIFY inside it would take a lock that all commits share."""
        self._untold[live.header.match_id] = live.version
        self._pending.set()

    async def keep_in_touch(self) -> None:
        """Runs until its connection fails. The connection is its own, outside the pool."""
        connection = None
        try:
            connection = await self._database.connect("tapete-listener")
            await self._listen(connection)
            while True:
                await self._tell(connection)
        except (Unavailable, *DRIVER_ERRORS) as error:
            if not self._lost:
                log.warning("database_lost", error=causes(error))
            self._lost = True
        finally:
            if connection:
                connection.terminate()

    async def _listen(self, connection: DriverConnection) -> None:
        own_pid = connection.get_server_pid()

        def hear(_: object, pid: int, __: str, payload: object) -> None:
            if pid != own_pid:
                for item in str(payload).split():
                    match_id, _, version = item.partition(":")
                    if version.isdecimal():
                        self._cache.hear(match_id, int(version))

        async with asyncio.timeout(PATIENCE_SECONDS):
            await connection.add_listener(_CHANNEL, hear)
        connection.add_termination_listener(lambda _: self._pending.set())
        if self._lost:
            log.info("database_back")
        self._lost = False

    async def _tell(self, connection: DriverConnection) -> None:
        if not self._untold:
            self._pending.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(_PING_SECONDS):
                    await self._pending.wait()
        ids = list(islice(self._untold, _MOST_IN_A_NOTICE))
        if payload := " ".join(f"{match_id}:{self._untold.pop(match_id)}" for match_id in ids):
            notify = "SELECT pg_notify($1, $2)"
            await connection.execute(notify, _CHANNEL, payload, timeout=PATIENCE_SECONDS)
            await asyncio.sleep(_GATHER_SECONDS)
        else:
            # Changes nothing, but finds out if the connection has died in silence.
            await connection.execute(f"LISTEN {_CHANNEL}", timeout=PATIENCE_SECONDS)
