"""The sending side of connections. What is written in one turn of the loop leaves together.

uvicorn writes a response's head and its body apart, and each write wakes the client.
"""

import asyncio
from typing import Any

_SENT_AT_ONCE = 16 * 1024


class Flusher:
    """Flushes, once a turn of the loop, the transports that have something to send."""

    def __init__(self) -> None:
        self.due: list[BufferedTransport] = []

    def add(self, transport: "BufferedTransport") -> None:
        if not self.due:
            asyncio.get_running_loop().call_soon(self._flush)
        self.due.append(transport)

    def _flush(self) -> None:
        due, self.due = self.due, []
        for transport in due:
            transport.flush()


class BufferedTransport:
    """Stands in for a transport."""

    __slots__ = ("_flusher", "_parts", "_transport")

    def __init__(self, transport: asyncio.Transport, flusher: Flusher) -> None:
        self._transport = transport
        self._flusher = flusher
        self._parts: list[bytes] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def is_closing(self) -> bool:
        return self._transport.is_closing()

    def write(self, data: bytes) -> None:
        if not data:
            return
        if not self._parts:
            self._flusher.add(self)
        self._parts.append(data)
        if len(data) >= _SENT_AT_ONCE:
            # So that the writer learns now, and not a write later, if its client is not reading.
            self.flush()

    def write_chunk(self, data: bytes) -> None:
        """Adds to a chunked response that has begun. On a quiet node, it goes at once."""
        chunk = b"%x\r\n%b\r\n" % (len(data), data)
        if self._flusher.due:
            self.write(chunk)
        else:
            self._parts.append(chunk)
            self.flush()

    def flush(self) -> None:
        if self._parts and not self._transport.is_closing():
            self._transport.write(b"".join(self._parts))
        self._parts.clear()

    def close(self) -> None:
        self.flush()
        self._transport.close()
