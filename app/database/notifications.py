"""Carries the hub's broadcasts between nodes, by LISTEN and NOTIFY.

They are sent apart from the commit, where a NOTIFY would take a lock that all commits share.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import msgspec

from app.database.engine import DRIVER_ERRORS, Database, DriverConnection
from app.runtime.hub import Notice
from app.runtime.unavailable import TIMEOUT_SECONDS, Unavailable

RECONNECT_SECONDS = 0.5
_CHANNEL = "tapete_hub"
# A payload must stay under 8,000 bytes, and a notice takes under 100.
_MOST_IN_A_PAYLOAD = 75
_MOST_UNSENT = 10_000
# After a quiet spell a notice goes at once. Under load they are batched for this long.
_BATCH_SECONDS = 0.01
_PING_SECONDS = 4.0

_decode = msgspec.json.Decoder(list[Notice]).decode


class Notifications:
    def __init__(self, database: Database) -> None:
        # False behind a transaction pooler, and while the connection is down.
        self.listening = False
        self._database = database
        self._unsent: deque[Notice] = deque(maxlen=_MOST_UNSENT)
        self._pending = asyncio.Event()

    def send(self, notice: Notice) -> None:
        self._unsent.append(notice)
        self._pending.set()

    async def exchange(self, deliver: Callable[[str, str, object], None]) -> None:
        """Runs until its connection fails. The connection is its own, outside the pool."""
        connection = await self._database.connect("tapete-listener")
        own_pid = connection.get_server_pid()

        def receive(_: object, pid: int, __: str, payload: object) -> None:
            for notice in _decode(str(payload)) if pid != own_pid else ():
                deliver(*notice)

        try:
            # Behind a transaction pooler, a LISTEN would be left on another client's connection.
            if connection.hears:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await connection.add_listener(_CHANNEL, receive)
                self.listening = True
            connection.add_termination_listener(lambda _: self._pending.set())
            while True:
                await self._send_some(connection)
        except DRIVER_ERRORS as error:
            raise Unavailable from error
        finally:
            self.listening = False
            connection.terminate()

    async def _send_some(self, connection: DriverConnection) -> None:
        if not self._unsent:
            self._pending.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(_PING_SECONDS):
                    await self._pending.wait()
        count = min(len(self._unsent), _MOST_IN_A_PAYLOAD)
        if notices := [self._unsent.popleft() for _ in range(count)]:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                notify = await connection.prepared("SELECT pg_notify($1, $2)")
                await notify.fetch(_CHANNEL, msgspec.json.encode(notices).decode())
            await asyncio.sleep(_BATCH_SECONDS if count < _MOST_IN_A_PAYLOAD else 0)
        else:
            # Changes nothing, but finds out if the connection has died in silence.
            ping = f"LISTEN {_CHANNEL}" if connection.hears else "SELECT"
            await connection.execute(ping, timeout=TIMEOUT_SECONDS)
