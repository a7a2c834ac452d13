"""All that depends on uvicorn's internals, which is why its version is capped.

Its settings cannot bound a slow sender or reader, answer malformed HTTP in problem+json, decline
an upgrade without losing the body, or say when its workers are ready.
"""

import asyncio
import socket
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import httptools
import msgspec
import uvicorn
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol
from uvicorn.supervisors import Multiprocess

from app.http.client_connection import ClientConnection
from app.http.edge import ANY_ORIGIN
from app.http.problems import PROBLEM_JSON, problem_of
from app.server.write_buffer import BufferedTransport, Flusher
from app.settings import Settings, StartupError
from domain.refusals import Code, Refusal

LARGEST_HEAD = 64 * 1024


def http_protocol(settings: Settings) -> Any:
    """For uvicorn's `http` setting."""
    return partial(HttpProtocol, settings, Flusher())


class HttpProtocol(HttpToolsProtocol):
    def __init__(self, settings: Settings, flusher: Flusher, **for_uvicorn: Any) -> None:
        super().__init__(**for_uvicorn)
        self.settings = settings
        self._flusher = flusher
        self._client = ClientConnection(told=True)
        self.app_state = {**self.app_state, "client": self._client}
        self._in_request = False
        self._head_size: int | None = 0
        self._slow_sender = _Timer()
        self._slow_reader = _Timer()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._buffered = BufferedTransport(transport, self._flusher)
        self.transport = cast(asyncio.Transport, self._buffered)
        self._client.push = self._buffered.write_chunk
        self._await_request()

    def data_received(self, data: bytes) -> None:
        if self._head_size is not None:
            self._head_size += len(data)
        self._unset_keepalive_if_required()
        try:
            self._parse(data)
        except httptools.HttpParserError:
            self.send_400_response("The request is not valid HTTP.")
            return
        if (self._head_size or 0) > LARGEST_HEAD:
            self.send_400_response(f"The headers are over {LARGEST_HEAD // 1024} KiB.")
        elif self._in_request or (self._head_size and not self._answering):
            self._await_request()

    @property
    def _answering(self) -> bool:
        """Some clients send a blank line after a request. It must not put the answer on a timer."""
        return bool(self.cycle and not self.cycle.response_complete)

    def _parse(self, data: bytes) -> None:
        """Declines any offer of another protocol, such as the one that Java's client makes.

        The parser stops at such a request's body, so it is given the head again without the offer.
        """
        while data:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserUpgrade as offer:
                method, version = self.parser.get_method(), self.parser.get_http_version()
                if method == b"CONNECT":
                    raise httptools.HttpParserError from None
                lines = [b"%b %b HTTP/%b" % (method, self.url, version.encode())]
                lines += [b"%b: %b" % header for header in self.headers if header[0] != b"upgrade"]
                data = b"\r\n".join([*lines, b"", data[offer.args[0] :]])
                self.parser = httptools.HttpRequestParser(self)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._in_request = True

    def on_headers_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._head_size = None
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if self._head_size is not None:
            return
        super().on_message_complete()
        self._in_request, self._head_size = False, 0
        self._slow_sender.stop()
        # A request that was refused before its body ended has had its keep-alive timer stopped.
        if self.cycle and self.cycle.response_complete:
            self._await_request()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._client.push = None
        self._slow_reader.start(self.settings.slow_reader_seconds, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._client.push = self._buffered.write_chunk
        self._slow_reader.stop()

    def shutdown(self) -> None:
        super().shutdown()
        self._client.close()
        if self.flow.write_paused:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._client.close()
        self._slow_sender.stop()
        self._slow_reader.stop()

    def send_400_response(self, msg: str) -> None:
        self._refuse(Refusal(Code.INVALID_REQUEST, msg))

    def _await_request(self) -> None:
        self._slow_sender.start(self.settings.body_seconds, self._give_up)

    def _give_up(self) -> None:
        answered = self._head_size is None and self.cycle and self.cycle.response_started
        if self._in_request and not answered:
            seconds = self.settings.body_seconds
            self._refuse(Refusal(Code.REQUEST_TIMEOUT, f"Send the request within {seconds:g} s."))
        self.transport.close()

    def _refuse(self, refusal: Refusal) -> None:
        if self.transport.is_closing():
            return
        problem = problem_of(refusal)
        body = msgspec.json.encode(problem)
        headers = [(b"content-type", PROBLEM_JSON.encode()), (b"content-length", b"%d" % len(body))]
        headers.append((b"connection", b"close"))
        if "*" in self.settings.cors_origins:
            headers += ANY_ORIGIN
        head = b"".join(b"%b: %b\r\n" % header for header in headers)
        self.transport.write(STATUS_LINE[problem.status] + head + b"\r\n" + body)
        self.transport.close()
        if self.cycle:
            self.cycle.disconnected = True


class AnnouncingServer(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        _announce(sockets or [])


class AnnouncingWorkers(Multiprocess):
    def init_processes(self) -> None:
        super().init_processes()
        if not all(worker.wait_until_ready(60) for worker in self.processes):
            self.terminate_all()
            self.join_all()
            raise StartupError("A worker could not start; the lines above say why.")
        _announce(self.sockets)


def _announce(sockets: list[socket.socket]) -> None:
    for listener in sockets:
        host, port = listener.getsockname()[:2]
        address = f"[{host}]" if ":" in host else host
        print(f"Tapete is serving at http://{address}:{port}", flush=True)
        console = f"The console is at http://{address}:{port}/admin."
        print(f"{console} `tapete operator-key` gives a key for it.", flush=True)


class _Timer:
    """Starting it while it runs changes nothing."""

    __slots__ = ("_handle",)

    def __init__(self) -> None:
        self._handle: asyncio.TimerHandle | None = None

    def start(self, seconds: float, then: Callable[[], None]) -> None:
        self._handle = self._handle or asyncio.get_running_loop().call_later(seconds, then)

    def stop(self) -> None:
        if self._handle:
            self._handle.cancel()
            self._handle = None
