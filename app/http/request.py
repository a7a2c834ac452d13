"""Litestar's request, with its body read strictly: nothing is coerced, and a refusal says why."""

from ipaddress import IPv6Address, IPv6Network
from typing import Any, TypeVar

from litestar import Request
from litestar.datastructures import State

from app.http.client_connection import ClientConnection
from app.http.limits import Busy, Limits
from app.runtime.pacing import Lane
from domain.reading import read_json
from domain.refusals import Code, Refusal

Auth = TypeVar("Auth")
Service = TypeVar("Service")

LARGEST_BODY = 256 * 1024
# A larger body, such as one with a deck, waits its turn to be parsed.
_READ_AT_ONCE = 2048


def address_of(client: tuple[str, int] | None) -> str:
    """What limits count by. One IPv6 subscriber has a whole /64."""
    host = client[0] if client else "unknown"
    if ":" not in host:
        return host
    try:
        address = IPv6Address(host)
    except ValueError:
        return "unknown"
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


class ApiRequest(Request[Any, Auth, State]):
    """`auth` is whatever the route's guard found out about the caller."""

    _content: bytes | None = None

    @property
    def limits(self) -> Limits:
        return self.service(Limits)

    @property
    def address(self) -> str:
        return address_of(self.scope["client"])

    @property
    def connection(self) -> ClientConnection:
        state = self.scope["state"]
        client: ClientConnection = state.get("client") or state.setdefault(
            "client", ClientConnection()
        )
        return client

    def service(self, kind: type[Service]) -> Service:
        """For what Litestar gives no dependencies: guards, watches and the request itself."""
        service: Service = self.scope["app"].state["services"][kind]
        return service

    def header(self, name: bytes) -> str | None:
        """Cheaper than `headers`, which decodes them all."""
        for each, value in self.scope["headers"]:
            if each == name:
                return value.decode("latin-1")
        return None

    async def body(self) -> bytes:
        if self._content is not None:
            return self._content
        body, expected = bytearray(), int(self.header(b"content-length") or 0)
        while max(expected, len(body)) <= LARGEST_BODY:
            message = await self.receive()
            if message["type"] != "http.request":
                detail = "The connection closed before the body was whole."
                raise Refusal(Code.REQUEST_TIMEOUT, detail)
            body += message.get("body", b"")
            if not message.get("more_body") and len(body) <= LARGEST_BODY:
                self._content = bytes(body)
                return self._content
        raise Refusal(Code.TOO_LARGE, f"The body is over the limit of {LARGEST_BODY // 1024} KiB.")

    async def json(self) -> Any:
        """The handler's `data`, already of its type. Left to itself, Litestar reads "3" as 3."""
        body, data = await self.body(), self.route_handler.parsed_data_field
        assert data
        if data.has_default and body.isspace():
            return data.default
        if len(body) <= _READ_AT_ONCE:
            return read_json(body, data.annotation)
        return await Lane(self.address).run(lambda: self._read_if_wanted(body, data.annotation))

    def _read_if_wanted(self, body: bytes, shape: type) -> Any:
        if self.connection.closing:
            raise Busy(1)
        return read_json(body, shape)
