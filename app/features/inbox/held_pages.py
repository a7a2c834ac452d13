"""A page of one of a player's lists, with an ETag, and held until it has something new."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any

import msgspec
from litestar import Response

from app.features.inbox.inboxes import INBOX_CHANGED, Inboxes
from app.features.players.guards import PlayerRequest
from app.http.etags import tagged
from app.http.pages import Page
from app.http.parameters import between
from app.http.watch import Watch, long_poll

WaitForPage = Annotated[
    float,
    between(
        0, 60, "Seconds to hold the request while the page is empty or has the `If-None-Match`."
    ),
]


class _NewPage(Watch[Response[Any]]):
    def __init__(
        self,
        request: PlayerRequest,
        inboxes: Inboxes,
        read: Callable[[], Awaitable[Page[Any]]],
        if_none_match: str | None,
    ) -> None:
        super().__init__(request, INBOX_CHANGED, request.auth.player.id, "list")
        self._inboxes, self._read, self._if_none_match = inboxes, read, if_none_match

    def opened(self) -> None:
        self._inboxes.open(self.request.auth.player.id, self)

    async def read(self) -> Response[Any] | None:
        page = await self._read()
        self.latest = tagged(msgspec.json.encode(page), self._if_none_match)
        return self.latest if page.items and self.latest.status_code != 304 else None


async def held_page(
    request: PlayerRequest,
    inboxes: Inboxes,
    read: Callable[[], Awaitable[Page[Any]]],
    seconds: float,
    if_none_match: str | None,
) -> Response[Any]:
    watch = _NewPage(request, inboxes, read, if_none_match)
    return await long_poll(watch, seconds) or watch.latest
