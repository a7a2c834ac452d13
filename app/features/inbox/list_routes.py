from typing import Annotated

from litestar import Controller, Response
from litestar.di import NamedDependency
from litestar.params import QueryParameter
from msgspec.structs import asdict

from app.database.engine import Database
from app.features.inbox.held_pages import WaitForPage, held_page
from app.features.inbox.inboxes import Inboxes
from app.features.lobbies import open_invitations
from app.features.matches.lists import MatchLists, OfGame, Selection, WithStatus
from app.features.players.guards import PlayerRequest, token_required
from app.http.etags import IfNoneMatch
from app.http.pages import Cursor, Limit, Page
from app.http.routing import get
from domain.match.views import Summary
from domain.refusals import Code

MyTurn = Annotated[bool, QueryParameter(description="If true, only matches that wait for you.")]


class MySummary(Summary, frozen=True):
    """A match without its table, with the seats that you hold in it."""

    my_seats: list[int]


class MyMatchPage(Page[MySummary], frozen=True):
    """Your matches, the latest change first."""


class InvitationPage(Page[Summary], frozen=True):
    """The invitations that you have yet to answer, the newest first."""


class ListRoutes(Controller):
    path = "/v1/players/me"

    @get("/matches", tags=["matches"], guards=[token_required], errors=[Code.RATE_LIMITED])
    async def list_my_matches(
        self,
        request: PlayerRequest,
        lists: NamedDependency[MatchLists],
        inboxes: NamedDependency[Inboxes],
        status: WithStatus = None,
        game: OfGame = None,
        limit: Limit = 50,
        cursor: Cursor = None,
        my_turn: MyTurn = False,
        wait: WaitForPage = 0,
        if_none_match: IfNoneMatch = None,
    ) -> Response[MyMatchPage]:
        """List your matches, the latest change first.

        With `my_turn=true` and `wait`, one request serves a client that plays many matches.
        """
        which = Selection(lists.games(game), status, request.auth.player.id, my_turn)

        async def read() -> MyMatchPage:
            found, following = await lists.page(which, cursor, limit)
            items = [MySummary(**asdict(row.summary), my_seats=row.seats) for row in found]
            return MyMatchPage(items, following)

        return await held_page(request, inboxes, read, wait, if_none_match)

    @get("/invitations", tags=["lobbies"], guards=[token_required], errors=[Code.RATE_LIMITED])
    async def list_my_invitations(
        self,
        request: PlayerRequest,
        database: NamedDependency[Database],
        inboxes: NamedDependency[Inboxes],
        limit: Limit = 50,
        cursor: Cursor = None,
        wait: WaitForPage = 0,
        if_none_match: IfNoneMatch = None,
    ) -> Response[InvitationPage]:
        """List your open invitations, the newest first.

        They come from other players, seeks, tournaments, and rivals who have asked for a rematch.
        """

        async def read() -> InvitationPage:
            player_id = request.auth.player.id
            return InvitationPage(*await open_invitations.page(database, player_id, cursor, limit))

        return await held_page(request, inboxes, read, wait, if_none_match)
