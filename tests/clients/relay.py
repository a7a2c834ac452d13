"""What may stand between a client and its server on a bad day."""

import asyncio
import json
import re
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple

from tests.support.listening import listening

CUT = object()


class Request(NamedTuple):
    line: str
    key: str | None
    body: dict | None
    at: float


def refusal(status, *headers, body=b""):
    head = [f"HTTP/1.1 {status} No", f"Content-Length: {len(body)}", "Connection: close", *headers]
    return "\r\n".join([*head, "", ""]).encode() + body


class Relay:
    """`meddle` sees each request, and may edit its `body`.

    It gives `CUT` to have the server act and the answer break off, or bytes to answer with.
    """

    def __init__(self, port):
        self.port, self.url, self.requests = port, None, []
        self.meddle = lambda request: None
        self._silenced_before, self._open = 0, []

    def hang_up(self):
        for loop, connection in self._open:
            loop.call_soon_threadsafe(connection.close)

    def go_silent(self):
        """The connections that are open stay so, and carry nothing more. New ones work."""
        self._silenced_before = time.monotonic()

    async def carry(self, from_client, to_client):
        opened, doomed = time.monotonic(), False
        self._open.append((asyncio.get_running_loop(), to_client))

        async def ask(to_server):
            nonlocal doomed
            with suppress(ConnectionError, asyncio.IncompleteReadError):
                while True:
                    head, request = await _read(from_client)
                    if opened < self._silenced_before:
                        continue
                    self.requests.append(request)
                    verdict = self.meddle(request)
                    if isinstance(verdict, bytes):
                        to_client.write(verdict)
                        break
                    doomed = verdict is CUT
                    body = b"" if request.body is None else json.dumps(request.body).encode()
                    sized = b"content-length: %d" % len(body)
                    to_server.write(re.sub(rb"(?i)content-length: \d+", sized, head) + body)
            to_server.close()

        with suppress(ConnectionError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
            asking = asyncio.create_task(ask(to_server))
            while data := await from_server.read(65536):
                if doomed:
                    to_client.write(data[: len(data) * 2 // 3])
                    break
                if opened > self._silenced_before:
                    to_client.write(data)
            if opened < self._silenced_before:
                await asking
            asking.cancel()
            to_server.close()
        to_client.close()


async def _read(reader):
    head = await reader.readuntil(b"\r\n\r\n")
    line, *fields = head.decode().split("\r\n")
    headers = {name.lower(): value for name, _, value in (each.partition(": ") for each in fields)}
    body = await reader.readexactly(int(headers.get("content-length", 0)))
    key = headers.get("idempotency-key")
    return head, Request(line, key, json.loads(body) if body else None, time.monotonic())


@contextmanager
def relay_to(server):
    relay = Relay(server.port)
    with listening(relay.carry) as port:
        relay.url = f"http://127.0.0.1:{port}"
        yield relay
