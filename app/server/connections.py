"""uvicorn's HTTP connection, with bounds on slow and malformed clients, and a link for streams."""

import asyncio
from collections.abc import Callable
from typing import Any, cast

import httptools
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from app.api.edge import ANY_ORIGIN
from app.api.link import Link
from app.api.problems import problem_reply
from app.server.outlet import Outbox, Outlet
from app.settings import Settings
from domain.refusals import Code, Refusal

LARGEST_HEAD = 64 * 1024


class Connection(HttpToolsProtocol):
    def __init__(self, settings: Settings, outbox: Outbox, **for_uvicorn: Any) -> None:
        super().__init__(**for_uvicorn)
        self.settings = settings
        self._outbox = outbox
        self._link = Link()
        self.app_state = {**self.app_state, "link": self._link}
        self._in_request = False
        self._head_size: int | None = 0
        self._slow_sender = _Timer()
        self._slow_reader = _Timer()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._outlet = Outlet(transport, self._outbox)
        self.transport = cast(asyncio.Transport, self._outlet)
        self._link.push = self._outlet.write_chunk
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
        self._link.push = None
        self._slow_reader.start(self.settings.slow_reader_seconds, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._link.push = self._outlet.write_chunk
        self._slow_reader.stop()

    def shutdown(self) -> None:
        super().shutdown()
        self._link.close()
        if self.flow.write_paused:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._link.close()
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
        reply = problem_reply(refusal)
        headers = [*reply.headers, (b"connection", b"close")]
        if "*" in self.settings.cors_origins:
            headers += ANY_ORIGIN
        head = b"".join(b"%b: %b\r\n" % header for header in headers)
        self.transport.write(STATUS_LINE[reply.status] + head + b"\r\n" + reply.body)
        self.transport.close()
        if self.cycle:
            self.cycle.disconnected = True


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
