from typing import Annotated

from litestar import Controller, Response
from litestar.di import NamedDependency
from litestar.params import QueryParameter

from app.features.feed.following import FeedStream, NextItems, Readers
from app.features.feed.items import ITEM_TYPES, LAST_POSITION, FeedItem, ItemType, Position, Wanted
from app.features.players.guards import OperatorOrAnyoneRequest, operator_or_anyone
from app.features.players.sessions import Operator
from app.http.parameters import between
from app.http.routing import get
from app.http.sse import EventStream, LastEventId, place, resume_point, stream
from app.http.watch import long_poll
from domain.refusals import Code
from domain.values import Value

_START = Position(0)

After = Annotated[Position, between(0, LAST_POSITION, "Only the items after this position.")]
From = Annotated[
    Position | None,
    between(0, LAST_POSITION, "Send every later item. `Last-Event-ID` goes before this."),
]
Limit = Annotated[int, between(1, 200, "The most items to give.")]
Wait = Annotated[float, between(0, 60, "Seconds to hold the request while there is no item.")]
OfType = Annotated[
    ItemType | None, QueryParameter(name="type", description="Only items of this type.")
]


class FeedPage(Value, frozen=True):
    """Items, oldest first. `next` is the number to send as `after`."""

    items: list[FeedItem]
    next: Position


class FeedRoutes(Controller):
    """What happens across matches, in one order."""

    path = "/v1/feed"
    tags = ("feed",)
    guards = (operator_or_anyone,)

    @get(errors=[Code.VERSION_AHEAD, Code.RATE_LIMITED])
    async def get_feed(
        self,
        request: OperatorOrAnyoneRequest,
        readers: NamedDependency[Readers],
        after: After = _START,
        limit: Limit = 50,
        wait: Wait = 0,
        of_type: OfType = None,
    ) -> FeedPage:
        """Read the feed, or wait for its next item.

        Whoever follows from 0 gets each item once, in the same order as everyone else. Anyone sees
        the items of public matches, erased players and restores, and the operator sees all.
        """
        await readers.feed.require_position(after, "after")
        wanted = _wanted(request, of_type)
        items = await long_poll(NextItems(request, readers, wanted, after, limit), wait) or []
        return FeedPage(items, items[-1].position if items else after)

    @stream(
        "/stream",
        errors=[Code.VERSION_AHEAD],
        response_description="The `data` of each is a `FeedItem`, as JSON.",
    )
    async def stream_feed(
        self,
        request: OperatorOrAnyoneRequest,
        readers: NamedDependency[Readers],
        after: From = None,
        of_type: OfType = None,
        last_event_id: LastEventId = None,
    ) -> Response[FeedItem]:
        """Follow the feed as server-sent events.

        Each message has the position as its `id` and an item as its `data`. With no `after` or
        `Last-Event-ID` it starts from now, with an `id` that has no `data`. A stream that cannot be
        served just now answers 200 with a `retry:` line, and closes.
        """
        resumed, name = resume_point(last_event_id, after)
        after = await readers.feed.relay() if resumed is None else Position(resumed)
        await readers.feed.require_position(after, name)
        source = FeedStream(request, readers, _wanted(request, of_type), after)
        return EventStream(source, place(after) if resumed is None else b"")


def _wanted(request: OperatorOrAnyoneRequest, only: ItemType | None) -> Wanted:
    return Wanted((only,) if only else ITEM_TYPES, not isinstance(request.auth, Operator))
