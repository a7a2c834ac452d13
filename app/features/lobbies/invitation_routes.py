"""Answering an invitation."""

from litestar import Controller
from litestar.di import NamedDependency
from litestar.params import JSONBody

from app.features.lobbies.invitations import Invitations
from app.features.lobbies.room_routes import EMPTY_HANDED, JOINING, JoinRequest
from app.features.players.guards import PlayerRequest, fresh_token_required
from app.http.parameters import MatchId
from app.http.routing import post
from domain.match.views import View
from domain.refusals import Code

_ANSWERING = (Code.MATCH_NOT_FOUND, Code.NOT_INVITED)


class InvitationRoutes(Controller):
    path = "/v1"
    tags = ("lobbies",)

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
        data: JSONBody[JoinRequest] = EMPTY_HANDED,
    ) -> View:
        """Take the seat that you are invited to.

        The match starts when the last player has joined, unless it is a rematch, which its host
        starts. A repeat changes nothing.
        """
        request.limits.commands.spend(request.auth.player.id)
        return await invitations.join(match_id, request.auth.player, data.sitting)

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
