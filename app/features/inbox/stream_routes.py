from typing import Annotated

from litestar import Controller, Response
from litestar.di import NamedDependency
from litestar.params import HeaderParameter, QueryParameter

from app.features.feed.feed import Feed
from app.features.feed.items import Position
from app.features.inbox.stream import SERIAL_DIGITS, PlayerMessage, PlayerStream, Sources
from app.features.players.guards import (
    PlayerRequest,
    token_of,
    token_or_ticket_required,
    token_required,
)
from app.features.players.tickets import Tickets
from app.features.talk.listening import Listener
from app.http.parameters import Lang
from app.http.routing import post
from app.http.sse import EventStream, place, resume_point, stream
from domain.refusals import Code
from domain.values import Value

Ticket = Annotated[str | None, QueryParameter(description="Stands in for the token.")]
WithMessages = Annotated[
    bool, QueryParameter(description="Also send what is said in your matches.")
]
LastEventId = Annotated[
    str | None,
    HeaderParameter(
        name="Last-Event-ID",
        description="The `id` of the last message that you got. An `EventSource` sends it.",
    ),
]


class PlayerTicket(Value, frozen=True):
    """For `?ticket=` on your own stream. It lapses after 24 hours with no stream open."""

    ticket: str


class PlayerStreamRoutes(Controller):
    path = "/v1/players/me"
    tags = ("players",)

    @stream(
        "/stream",
        guards=[token_or_ticket_required],
        response_description="The `data` of each is a `MatchMessage`, an `InvitationMessage` or a "
        "`TalkMessage`.",
    )
    async def stream_player(
        self,
        request: PlayerRequest,
        feed: NamedDependency[Feed],
        sources: NamedDependency[Sources],
        ticket: Ticket = None,
        lang: Lang = None,
        messages: WithMessages = False,
        last_event_id: LastEventId = None,
    ) -> Response[PlayerMessage]:
        """Follow all your matches and invitations as server-sent events.

        It opens with your view of each match that is not over and with each open invitation, and
        then sends whatever changes. Views may skip versions, never go back, and always reach the
        latest. An erasure or a void comes as a view of the same version. With `Last-Event-ID` it
        also gives each match of yours that has ended or been voided since, and with `messages`
        all that was said since. A stream that cannot be served just now answers 200 with a `retry:`
        line, and closes.
        """
        resumed, serial = _places_in(last_event_id or "")
        listener = None
        if messages:
            listener = await Listener.after(sources.database, request.auth.player.id, serial)
        now = await feed.relay()
        # An id from the future was lost in a failover, so nothing is known of what it covers.
        after = now if resumed is None else Position(resumed if resumed <= now else 0)
        source = PlayerStream(request, sources, lang, after, now, listener)
        # The client may be sent no message, and must still resume from here.
        return EventStream(source, place(source.event_id()) if ticket or messages else b"")

    @post("/tickets", guards=[token_required], errors=[Code.RATE_LIMITED])
    async def create_player_ticket(
        self, request: PlayerRequest, tickets: NamedDependency[Tickets]
    ) -> PlayerTicket:
        """Get a ticket for your own stream.

        A browser's `EventSource` sends no headers, so it passes `?ticket=` instead. The ticket only
        reads, and only this stream, which shows your hand in every match.
        """
        token = token_of(request)
        assert token
        request.limits.commands.spend(request.auth.player.id)
        return PlayerTicket(await tickets.issue(token, None, None))


def _places_in(event_id: str) -> tuple[int | None, int | None]:
    """The two parts of a `PlayerStream.event_id`."""
    position, serial = event_id[:-SERIAL_DIGITS], event_id[-SERIAL_DIGITS:]
    if not position:
        position, serial = serial, ""
    return resume_point(position, None)[0], resume_point(serial, None)[0]
