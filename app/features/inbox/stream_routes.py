from typing import Annotated

from litestar import Controller, Response
from litestar.di import NamedDependency
from litestar.params import QueryParameter

from app.features.feed.feed import Feed
from app.features.feed.items import Position
from app.features.inbox.stream import PlayerMessage, PlayerStream, Sources
from app.features.players.guards import (
    PlayerRequest,
    token_of,
    token_or_ticket_required,
    token_required,
)
from app.features.players.tickets import Tickets
from app.http.parameters import Lang
from app.http.routing import post
from app.http.sse import EventStream, LastEventId, place, resume_point, stream
from domain.refusals import Code
from domain.values import Value

Ticket = Annotated[str | None, QueryParameter(description="Stands in for the token.")]


class PlayerTicket(Value, frozen=True):
    """For `?ticket=` on your own stream. It lapses after 24 hours with no stream open."""

    ticket: str


class PlayerStreamRoutes(Controller):
    path = "/v1/players/me"
    tags = ("players",)

    @stream(
        "/stream",
        guards=[token_or_ticket_required],
        response_description="The `data` of each is a `MatchMessage` or `InvitationMessage`.",
    )
    async def stream_player(
        self,
        request: PlayerRequest,
        feed: NamedDependency[Feed],
        sources: NamedDependency[Sources],
        ticket: Ticket = None,
        lang: Lang = None,
        last_event_id: LastEventId = None,
    ) -> Response[PlayerMessage]:
        """Follow all your matches and invitations as server-sent events.

        It opens with your view of each match that is not over and with each open invitation, and
        then sends whatever changes. Views may skip versions, never go back, and always reach the
        latest. An erasure or a void comes as a view of the same version. With `Last-Event-ID` it
        also gives each match of yours that has ended or been voided since. A stream
        that cannot be served just now answers 200 with a `retry:` line, and closes.
        """
        resumed, _ = resume_point(last_event_id, None)
        now = await feed.relay()
        # An id from the future was lost in a failover, so nothing is known of what it covers.
        after = now if resumed is None else Position(resumed if resumed <= now else 0)
        # An `EventSource` may be sent no message, and must still resume from here.
        opening = b"" if ticket is None else place(after)
        return EventStream(PlayerStream(request, sources, lang, after, now), opening)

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
