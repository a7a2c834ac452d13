"""Carries the hub's messages between nodes, by LISTEN and NOTIFY.

They are sent apart from the commit, where a NOTIFY would take a lock that all commits share.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import msgspec

from app.database.engine import DRIVER_ERRORS, Database, DriverConnection
from app.runtime.hub import EVERY, Notice
from app.runtime.unavailable import TIMEOUT_SECONDS, Unavailable

RECONNECT_SECONDS = 0.5
# PostgreSQL refuses a payload of 8,000 bytes.
_LARGEST_PAYLOAD = 7900
LARGEST_MESSAGE = 7000
_CHANNEL = "tapete_hub"
_MOST_AT_ONCE = 500
_MOST_UNSENT = 10_000
# After a quiet spell a notice goes at once. Under load they are batched for this long.
_BATCH_SECONDS = 0.002
_PING_SECONDS = 4.0
_NOTIFY = "SELECT pg_notify(c, p) FROM unnest($1::text[], $2::text[]) AS each (c, p)"

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(list[Notice]).decode


class Notifications:
    def __init__(self, database: Database, node_id: str) -> None:
        self.node_id = node_id
        # False behind a transaction pooler, and while the connection is down.
        self.listening = False
        self._database = database
        self._unsent: deque[tuple[Notice, str]] = deque(maxlen=_MOST_UNSENT)
        self._pending = asyncio.Event()

    def send(self, notice: Notice, to: str) -> None:
        self._unsent.append((notice, to))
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
                    for to in (self.node_id, EVERY):
                        await connection.add_listener(_channel(to), receive)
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
        if count := min(len(self._unsent), _MOST_AT_ONCE):
            payloads = _packed([self._unsent.popleft() for _ in range(count)])
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await (await connection.prepared(_NOTIFY)).fetch(*zip(*payloads, strict=True))
            await asyncio.sleep(_BATCH_SECONDS if count < _MOST_AT_ONCE else 0)
        else:
            # Changes nothing, but finds out if the connection has died in silence.
            ping = f"LISTEN {_CHANNEL}" if connection.hears else "SELECT"
            await connection.execute(ping, timeout=TIMEOUT_SECONDS)


def _channel(to: str) -> str:
    return _CHANNEL if to == EVERY else f"{_CHANNEL}_{to}"


def _packed(notices: list[tuple[Notice, str]]) -> list[tuple[str, str]]:
    """Channels and their payloads, in the order of the notices."""
    runs: list[tuple[str, bytes]] = []
    for notice, to in notices:
        encoded = _encode(notice)
        if runs and runs[-1][0] == to and len(runs[-1][1]) + len(encoded) < _LARGEST_PAYLOAD:
            encoded = b"%b,%b" % (runs.pop()[1], encoded)
        runs.append((to, encoded))
    return [(_channel(to), f"[{run.decode()}]") for to, run in runs]
