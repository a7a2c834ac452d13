"""Finding your invitations, and answering them."""

from litestar import Controller, Response
from litestar.di import NamedDependency
from litestar.params import JSONBody

from app.database.engine import Database
from app.features.inbox.changes import Changes
from app.features.inbox.held_pages import WaitForPage, held_page
from app.features.lobbies import open_invitations
from app.features.lobbies.invitations import Invitations
from app.features.lobbies.room_routes import JOINING, NO_ENTROPY, JoinRequest
from app.features.players.guards import PlayerRequest, fresh_token_required, token_required
from app.http.etags import IfNoneMatch
from app.http.pages import Cursor, Limit, Page
from app.http.parameters import MatchId
from app.http.routing import get, post
from domain.match.views import Summary, View
from domain.refusals import Code

_ANSWERING = (Code.MATCH_NOT_FOUND, Code.NOT_INVITED)


class InvitationPage(Page[Summary], frozen=True):
    """The invitations that you have yet to answer, the newest first."""


class InvitationRoutes(Controller):
    path = "/v1"
    tags = ("lobbies",)

    @get("/players/me/invitations", guards=[token_required], errors=[Code.RATE_LIMITED])
    async def list_my_invitations(
        self,
        request: PlayerRequest,
        database: NamedDependency[Database],
        changes: NamedDependency[Changes],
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

        return await held_page(request, changes, read, wait, if_none_match)

    @post(
        "/matches/{match_id:str}/join",
        status_code=200,
        guards=[fresh_token_required],
        errors=[*_ANSWERING, *JOINING],
        bodies={"With entropy": {"entropy": "RANDOM"}},
    )
    async def accept_invitation(
        self,
        request: PlayerRequest,
        match_id: MatchId,
        invitations: NamedDependency[Invitations],
        data: JSONBody[JoinRequest] = NO_ENTROPY,
    ) -> View:
        """Take the seat that you are invited to.

        The match starts when the last player has joined, unless it is a rematch, which its host
        starts. A repeat changes nothing.
        """
        request.limits.commands.spend(request.auth.player.id)
        return await invitations.join(match_id, request.auth.player, data.entropy)

    @post(
        "/matches/{match_id:str}/decline",
        status_code=200,
        guards=[fresh_token_required],
        errors=[*_ANSWERING, Code.MATCH_ALREADY_STARTED, Code.MATCH_OVER, Code.RATE_LIMITED],
        example="lobby",
    )
    async def decline_invitation(
        self, request: PlayerRequest, match_id: MatchId, invitations: NamedDependency[Invitations]
    ) -> View:
        """Say no to an invitation.

        The match is abandoned, as `declined`, and its inviter cannot invite you for an hour. For a
        rematch, this only takes your invitation away. A repeat changes nothing.
        """
        request.limits.commands.spend(request.auth.player.id)
        return await invitations.decline(match_id, request.auth.player)
