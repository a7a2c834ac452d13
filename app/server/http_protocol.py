"""uvicorn's HTTP protocol. This and `workers.py` are why its version is capped.

Its settings cannot bound a slow sender or reader, pipelined requests or one address's connections,
answer malformed HTTP in problem+json, or decline an upgrade without losing the body.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from itertools import repeat
from typing import Any, cast

import httptools
import msgspec
from uvicorn.protocols.http.flow_control import FlowControl
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from app.http.client_connection import ClientConnection
from app.http.edge import ANY_ORIGIN
from app.http.limits import TryLater
from app.http.parameters import lang_in
from app.http.problems import PROBLEM_JSON, problem_of
from app.http.request import address_of
from app.runtime.pacing import Lane, for_a_slice
from app.runtime.settings import Settings
from app.server.connections import Connections
from app.server.homes import Homes
from app.server.write_buffer import BufferedTransport, Flusher
from domain.refusals import Code, Refusal

LARGEST_HEAD = 64 * 1024
MOST_HEADERS = 500
# Most requests are one piece. Of the shortest, a piece holds a hundred.
_PIECE = 2048
# A connection that has never been used is given up before one that is between two requests.
_UNUSED_HANDICAP_SECONDS = 10


def http_protocol(settings: Settings, homes: Homes | None) -> Any:
    """For uvicorn's `http` setting."""
    return partial(HttpProtocol, settings, Connections(settings), Flusher(), homes)


class HttpProtocol(HttpToolsProtocol):
    def __init__(
        self,
        settings: Settings,
        register: Connections,
        flusher: Flusher,
        homes: Homes | None,
        handed: bytes = b"",
        **for_uvicorn: Any,
    ) -> None:
        """`handed` is what another worker has read from the connection."""
        super().__init__(**for_uvicorn)
        self._homes, self._handed = homes, handed
        self.settings = settings
        self._register = register
        self._flusher = flusher
        self._client = ClientConnection(told=True)
        self.app_state = {**self.app_state, "client": self._client}
        self._in_request = False
        self._head_size: int | None = 0
        # What has arrived and is not parsed yet, and the size of the last request's body so far.
        self._unread = memoryview(b"")
        self._body_size = 0
        self._reading_on = False
        self._idle_since = self.loop.time() - _UNUSED_HANDICAP_SECONDS
        self._slow_sender = _Timer()
        self._slow_reader = _Timer()
        self._keep_alive = _Timer()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.flow = self._flow = _Flow(transport)
        self._buffered = BufferedTransport(transport, self._flusher)
        self.transport = cast(asyncio.Transport, self._buffered)
        self._client.push = self._buffered.write_chunk
        self._await_request()
        self._register.admit(self, self.client)
        if self._handed and not transport.is_closing():
            handed, self._handed = self._handed, b""
            self._arrived(handed)

    @property
    def idle_since(self) -> float | None:
        return None if self._answering and not self._in_request else self._idle_since

    def drop(self, why: TryLater) -> None:
        self._unread = memoryview(b"")
        self._client.close()
        unanswered = self.cycle is None or not self.cycle.response_started
        if unanswered and not self.flow.write_paused:
            self._refuse(why)
        else:
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        if not (self._homes and self._at_rest and self._homes.hand_over(self.transport, data)):
            self._arrived(data)

    @property
    def _at_rest(self) -> bool:
        """All that has arrived is answered, and all that was answered is sent."""
        unanswered = self._in_request or self._head_size or self._unread or self._answering
        return not (unanswered or self.transport.get_write_buffer_size())

    def _arrived(self, data: bytes) -> None:
        if len(data) <= _PIECE and not (self._unread or self.pipeline):
            self._take(data)
        else:
            self._unread = memoryview(bytes(self._unread) + data)
            self._read_on()

    def on_response_complete(self) -> None:
        self._idle_since = self.loop.time()
        weighed = self._body_size > _PIECE
        self._body_size = 0
        if self.pipeline:
            super().on_response_complete()
        elif not self.transport.is_closing():
            # uvicorn would set a timer after each answer, and cancel it at the next request.
            self.flow.resume_reading()
            self._keep_alive.start(self.timeout_keep_alive, self._close_if_idle)
        if self._unread or weighed:
            self._read_on()

    def _close_if_idle(self) -> None:
        self._keep_alive.stop()
        if self._in_request or self._answering:
            return
        if (left := self._idle_since + self.timeout_keep_alive - self.loop.time()) > 0:
            self._keep_alive.start(left, self._close_if_idle)
        else:
            self.transport.close()

    def _read_on(self) -> None:
        """Parses a large read in its turn, and no further than the next few requests.

        uvicorn would parse it all, and read on with thousands of pipelined requests in its queue.
        """
        if self.transport.is_closing():
            return
        self._flow.hold(bool(self._unread))
        self._weigh()
        if self._unread and self._backed_up:
            self._slow_sender.stop()  # The delay is ours.
        elif self._unread and not self._reading_on:
            self._reading_on = True
            Lane(address_of(self.client)).run(self._take_unread)

    @property
    def _backed_up(self) -> bool:
        return bool(self.pipeline) or self.flow.write_paused or self.transport.is_closing()

    def _take_unread(self) -> None:
        self._reading_on = False
        for _ in for_a_slice(repeat(None)):
            if not self._unread or self._backed_up:
                break
            piece, self._unread = self._unread[:_PIECE], self._unread[_PIECE:] or memoryview(b"")
            self._take(bytes(piece))
        self._read_on()

    def _weigh(self) -> None:
        unsent = self.transport.get_write_buffer_size() if self.flow.write_paused else 0
        self._register.weigh(self, len(self._unread) + self._body_size + unsent)

    def _take(self, data: bytes) -> None:
        if self._head_size is not None:
            self._head_size += len(data)
        try:
            self._parse(data)
        except httptools.HttpParserError:
            self.send_400_response("The request is not valid HTTP.")
            return
        if (self._head_size or 0) > LARGEST_HEAD:
            self.send_400_response(f"The headers are over {LARGEST_HEAD // 1024} KiB.")
        elif len(self.headers or ()) > MOST_HEADERS:
            self.send_400_response(f"There are over {MOST_HEADERS} headers.")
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
            # Only a connection's first request is looked at, so the others cost nothing.
            if self.cycle is None:
                self._register.proxies.warn_if_untrusted(self.client, self.headers)
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        super().on_body(body)
        if not self.cycle.response_complete:
            self._body_size += len(body)
            if self._body_size > _PIECE:
                self._weigh()

    def on_message_complete(self) -> None:
        if self._head_size is not None:
            return
        super().on_message_complete()
        self._in_request, self._head_size = False, 0
        self._slow_sender.stop()
        # A request that was refused before its body ended may have outlasted the keep-alive timer.
        if self.cycle and self.cycle.response_complete:
            self._await_request()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._client.push = None
        self._slow_reader.start(self.settings.slow_reader_seconds, self.transport.abort)
        self._weigh()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._client.push = self._buffered.write_chunk
        self._slow_reader.stop()
        self._read_on()

    def shutdown(self) -> None:
        super().shutdown()
        self._client.close()
        if self.flow.write_paused:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._register.remove(self)
        self._client.push = None  # Or only the garbage collector could free the two.
        self._client.close()
        for timer in (self._slow_sender, self._slow_reader, self._keep_alive):
            timer.stop()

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
        query = self.scope.get("query_string", b"") if self.scope else b""
        problem = problem_of(refusal, lang_in(query))
        body = msgspec.json.encode(problem)
        headers = [(b"content-type", PROBLEM_JSON.encode()), (b"content-length", b"%d" % len(body))]
        headers.append((b"connection", b"close"))
        if isinstance(refusal, TryLater):
            headers.append((b"retry-after", b"%d" % refusal.seconds))
        if "*" in self.settings.cors_origins:
            headers += ANY_ORIGIN
        head = b"".join(b"%b: %b\r\n" % header for header in headers)
        self.transport.write(STATUS_LINE[problem.status] + head + b"\r\n" + body)
        self.transport.close()
        if self.cycle:
            self.cycle.disconnected = True


class _Flow(FlowControl):
    """uvicorn resumes reading whenever a request wants its body, or has been answered."""

    _held = _paused = False

    def hold(self, held: bool) -> None:
        self._held = held
        self._settle()

    def pause_reading(self) -> None:
        self._paused = True
        self._settle()

    def resume_reading(self) -> None:
        if self._paused:
            self._paused = False
            self._settle()

    def _settle(self) -> None:
        if self._held or self._paused:
            super().pause_reading()
        else:
            super().resume_reading()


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
