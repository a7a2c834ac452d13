"""Litestar's request, with its body read strictly: nothing is coerced, and a refusal says why."""

from ipaddress import IPv6Address, IPv6Network
from typing import Any, TypeVar

from litestar import Request
from litestar.datastructures import State
from litestar.exceptions import InternalServerException
from litestar.exceptions.http_exceptions import RequestEntityTooLarge

from app.http.limits import Limits
from domain.reading import read_json
from domain.refusals import Code, Refusal

Auth = TypeVar("Auth")

LARGEST_BODY = 256 * 1024


class ApiRequest(Request[Any, Auth, State]):
    """`auth` is whatever the route's guard found out about the caller."""

    __slots__ = ()

    @property
    def limits(self) -> Limits:
        limits: Limits = self.app.state.limits
        return limits

    @property
    def address(self) -> str:
        """What limits count by. One IPv6 subscriber has a whole /64."""
        host = client[0] if (client := self.scope["client"]) else "unknown"
        if ":" not in host:
            return host
        try:
            address = IPv6Address(host)
        except ValueError:
            return "unknown"
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))

    async def body(self) -> bytes:
        try:
            return await super().body()
        except RequestEntityTooLarge:
            detail = f"The body is over the limit of {LARGEST_BODY // 1024} KiB."
            raise Refusal(Code.TOO_LARGE, detail) from None
        except InternalServerException:
            detail = "The connection closed before the body was whole."
            raise Refusal(Code.REQUEST_TIMEOUT, detail) from None

    async def json(self) -> Any:
        """The handler's `data`, already of its type. Left to itself, Litestar reads "3" as 3."""
        body, data = await self.body(), self.route_handler.parsed_data_field
        assert data
        if data.has_default and body.isspace():
            return data.default
        return read_json(body, data.annotation)
