"""A page of one of a player's lists, with an ETag, and held until it has something new."""

from collections.abc import Awaitable, Callable, Sized
from typing import Annotated, Any, Protocol

import msgspec
from litestar import Response

from app.features.inbox.changes import Changes
from app.features.inbox.player_watch import PlayerWatch
from app.features.players.guards import PlayerRequest
from app.http.etags import tagged
from app.http.parameters import between
from app.runtime import metrics

WaitForPage = Annotated[
    float,
    between(
        0, 60, "Seconds to hold the request while the page is empty or has the `If-None-Match`."
    ),
]


class Page(Protocol):
    @property
    def items(self) -> Sized: ...


async def held_page(
    request: PlayerRequest,
    changes: Changes,
    read: Callable[[], Awaitable[Page]],
    seconds: float,
    if_none_match: str | None,
) -> Response[Any]:
    async def look() -> tuple[Response[Any], bool]:
        """The answer, and whether it is worth giving before the time is up."""
        answer = tagged(msgspec.json.encode(page := await read()), if_none_match)
        return answer, bool(page.items) and answer.status_code != 304

    answer, is_new = await look()
    if is_new or not seconds:
        return answer
    with PlayerWatch(request, metrics.HELD_REQUESTS, changes, "list") as watch:
        watch.set_alarm(seconds)
        while not (is_new or watch.rang or watch.ended):
            await watch.until_stirred()
            answer, is_new = await look()
        await watch.confirm_token()
    return answer
