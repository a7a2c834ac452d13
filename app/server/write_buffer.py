"""What is written in one turn of the loop leaves together, at its end.

uvicorn writes a response's head and its body apart, and each write wakes the client.
"""

import asyncio
from typing import Any

# A larger write goes at once, so that its writer learns at once if the client is not reading.
_SENT_AT_ONCE = 16 * 1024


class Flusher:
    def __init__(self) -> None:
        self._due: list[BufferedTransport] = []

    def add(self, transport: "BufferedTransport") -> None:
        if not self._due:
            asyncio.get_running_loop().call_soon(self._flush)
        self._due.append(transport)

    def _flush(self) -> None:
        due, self._due = self._due, []
        for transport in due:
            transport.flush()


class BufferedTransport:
    """Stands in for a transport."""

    __slots__ = ("_flusher", "_parts", "_transport", "is_closing")

    def __init__(self, transport: asyncio.Transport, flusher: Flusher) -> None:
        self.is_closing = transport.is_closing
        self._transport = transport
        self._flusher = flusher
        self._parts: list[bytes] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._parts:
            self._flusher.add(self)
        self._parts.append(data)
        if len(data) >= _SENT_AT_ONCE:
            self.flush()

    def write_chunk(self, data: bytes) -> None:
        """Adds to a chunked response that has begun."""
        if not self._parts:
            self._flusher.add(self)
        self._parts += b"%x\r\n" % len(data), data, b"\r\n"

    def flush(self) -> None:
        if self._parts and not self.is_closing():
            self._transport.write(b"".join(self._parts))
        self._parts.clear()

    def get_write_buffer_size(self) -> int:
        return self._transport.get_write_buffer_size() + sum(map(len, self._parts))

    def close(self) -> None:
        self.flush()
        self._transport.close()
