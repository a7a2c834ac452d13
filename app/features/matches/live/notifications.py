"""Tells the other nodes which matches have moved and which players are concerned, and hears them.

News only saves time. It carries no facts, and a slow timer makes up for any that is lost.
"""

import asyncio
from contextlib import suppress
from itertools import islice
from typing import Protocol

from app.database.engine import (
    DRIVER_ERRORS,
    TIMEOUT_SECONDS,
    Database,
    DriverConnection,
    Unavailable,
)
from app.features.matches.live.live_match import LiveMatch
from app.features.matches.live.match_cache import MatchCache

_CHANNEL = "tapete_entries"
# A payload must stay under 8,000 bytes, and an item takes at most 75.
_MOST_IN_A_NOTICE = 100
# News after a quiet spell goes at once; under load it gathers for this long.
_GATHER_SECONDS = 0.01
_PING_SECONDS = 2.0
RECONNECT_SECONDS = 0.5


class Hearer(Protocol):
    def hear(self, match_id: str, version: int) -> None:
        """The match has reached this version."""

    def hear_of(self, player_id: str, match_id: str) -> None:
        """The player has entered or left the match. With no match, its invitations have changed."""


class Notifications:
    def __init__(self, database: Database, cache: MatchCache) -> None:
        # Besides the cache, which hears only of matches.
        self.hearers: list[Hearer] = []
        self._database = database
        self._cache = cache
        self._untold: dict[str, int] = {}
        self._pending = asyncio.Event()

    def committed(self, live: LiveMatch) -> None:
        """Called after the commit: a NOTIFY inside it would take a lock that all commits share."""
        self._untold[live.header.match_id] = live.version
        self._pending.set()

    def tell_of(self, player_id: str, match_id: str) -> None:
        self._untold[f"{player_id}@{match_id}"] = 0
        self._pending.set()

    async def keep_in_touch(self) -> None:
        """Runs until its connection fails. The connection is its own, outside the pool."""
        connection = None
        try:
            connection = await self._database.connect("tapete-listener")
            await self._listen(connection)
            while True:
                await self._tell(connection)
        except (Unavailable, *DRIVER_ERRORS):
            pass
        finally:
            if connection:
                connection.terminate()

    async def _listen(self, connection: DriverConnection) -> None:
        own_pid = connection.get_server_pid()

        def hear(_: object, pid: int, __: str, payload: object) -> None:
            if pid != own_pid:
                for item in str(payload).split():
                    self._hear(item)

        # Behind a transaction pooler, a LISTEN would be left on another client's connection.
        if connection.hears:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await connection.add_listener(_CHANNEL, hear)
        connection.add_termination_listener(lambda _: self._pending.set())

    def _hear(self, item: str) -> None:
        subject, _, version = item.partition(":")
        if "@" in subject:
            player_id, _, match_id = subject.partition("@")
            for hearer in self.hearers:
                hearer.hear_of(player_id, match_id)
        elif version.isdecimal():
            self._cache.hear(subject, int(version))
            for hearer in self.hearers:
                hearer.hear(subject, int(version))

    async def _tell(self, connection: DriverConnection) -> None:
        if not self._untold:
            self._pending.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(_PING_SECONDS):
                    await self._pending.wait()
        subjects = list(islice(self._untold, _MOST_IN_A_NOTICE))
        if payload := " ".join(f"{each}:{self._untold.pop(each)}" for each in subjects):
            async with asyncio.timeout(TIMEOUT_SECONDS):
                notify = await connection.prepared("SELECT pg_notify($1, $2)")
                await notify.fetch(_CHANNEL, payload)
            await asyncio.sleep(_GATHER_SECONDS)
        else:
            # Changes nothing, but finds out if the connection has died in silence.
            ping = f"LISTEN {_CHANNEL}" if connection.hears else "SELECT"
            await connection.execute(ping, timeout=TIMEOUT_SECONDS)
