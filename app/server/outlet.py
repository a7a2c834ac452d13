"""The sending side of a connection."""

import asyncio
from typing import Any


class Outlet:
    """A transport that gathers what is written in one turn of the loop into one system call.

    uvicorn writes a response's head and its body apart, and each write wakes the client.
    """

    __slots__ = ("_loop", "_parts", "_transport")

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport = transport
        self._loop = loop
        self._parts: list[bytes] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def is_closing(self) -> bool:
        return self._transport.is_closing()

    def write(self, data: bytes) -> None:
        if not self._parts:
            self._loop.call_soon(self.flush)
        self._parts.append(data)

    def write_chunk(self, data: bytes) -> None:
        """Adds to a chunked response that has begun, without waiting for the loop."""
        self._parts.append(b"%x\r\n%b\r\n" % (len(data), data))
        self.flush()

    def flush(self) -> None:
        if self._parts and not self._transport.is_closing():
            self._transport.write(b"".join(self._parts))
        self._parts.clear()

    def close(self) -> None:
        self.flush()
        self._transport.close()
