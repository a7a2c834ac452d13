"""The network between the browsers and a server: a relay that can be slow, or lose answers."""

import asyncio
import re
from contextlib import contextmanager, suppress

from tests.support.listening import listening

API_REQUEST = re.compile(rb"[A-Z]+ /v1/[^ ?]*")
ASKED_BY = re.compile(rb"^(?:authorization|idempotency-key): .*", re.IGNORECASE | re.MULTILINE)
# A code works once, so nothing could make up for a lost answer. The request is lost instead.
REDEEMING = b"POST /v1/tokens"
# What Chromium logs of an answer that breaks off.
BROKEN_OFF = re.compile(r"net::ERR_(CONTENT_LENGTH_MISMATCH|INCOMPLETE_CHUNKED|EMPTY_RESPONSE)")


class Network:
    """`delay` holds up each request to the API, and each message of a stream.

    While it is `broken`, the server acts on each new request, and its answer breaks off. While it
    is `down`, whatever is sent either way ends its connection.
    """

    def __init__(self, server_port):
        self._server_port = server_port
        self.url = None
        self.down = False
        self.become()

    def become(self, delay=0, broken=False):
        self.delay, self.broken, self._lost = delay, broken, set()

    def _loses(self, request):
        if not self.broken or request in self._lost:
            return False
        self._lost.add(request)
        return True

    async def carry(self, from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
        doomed = streaming = False

        async def ask():
            nonlocal doomed, streaming
            with suppress(ConnectionError):
                while (data := await from_browser.read(65536)) and not self.down:
                    if asked := API_REQUEST.match(data):
                        doomed = self._loses((asked[0], *ASKED_BY.findall(data)))
                        streaming = asked[0].endswith(b"/stream")
                        await asyncio.sleep(self.delay)
                        if doomed and asked[0] == REDEEMING:
                            break
                    to_server.write(data)
            to_server.close()

        asking = asyncio.create_task(ask())
        with suppress(ConnectionError, asyncio.CancelledError):
            while (data := await from_server.read(65536)) and not self.down:
                if doomed:
                    head = b"".join(data.partition(b"\r\n\r\n")[:2])
                    to_browser.write(b"" if head.startswith(b"HTTP/1.1 204") else head)
                    break
                if streaming:
                    await asyncio.sleep(self.delay)
                to_browser.write(data)
        asking.cancel()
        to_browser.close()
        to_server.close()


@contextmanager
def network_to(server):
    network = Network(server.port)
    with listening(network.carry) as port:
        network.url = f"http://127.0.0.1:{port}"
        yield network
