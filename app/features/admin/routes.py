"""What the operator can see of the whole server, and do about a match."""

from typing import Annotated

from litestar import Controller
from litestar.di import NamedDependency
from litestar.params import JSONBody, QueryParameter
from msgspec import Meta
from msgspec.structs import replace

from app.database.engine import Database
from app.features.admin.status import Overview, ServerStatus
from app.features.admin.voiding import Voiding
from app.features.matches.lists import MatchLists, OfGame, Selection, WithStatus
from app.features.players.guards import OperatorRequest, operator_required
from app.features.players.operator_actions import OperatorAction, page_of_actions
from app.http.pages import Cursor, Limit, Page
from app.http.parameters import MatchId
from app.http.routing import Input, get, post
from app.runtime.ids import ids_starting_with, is_id
from domain.match.views import Summary
from domain.refusals import Code, InvalidInput

OfPlayer = Annotated[str | None, QueryParameter(description="Only the matches of this player.")]
IdStart = Annotated[
    str | None,
    QueryParameter(
        max_length=255,
        pattern=r"^[^\x00]*$",
        description="An id, or 4 or more of its first digits. No other filter applies.",
    ),
]


class VoidRequest(Input, frozen=True):
    """Why the match is voided. Only operators see it, among their actions."""

    reason: Annotated[
        str,
        Meta(
            min_length=1,
            max_length=1000,
            # A look-ahead instead of `$`, which in Python lets a trailing newline through.
            pattern=r"^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]+(?![\s\S])",
            description="1 to 1000 characters, without control characters but tabs and line ends.",
        ),
    ]


class AllMatchPage(Page[Summary], frozen=True):
    """Matches, public or not."""


class ActionPage(Page[OperatorAction], frozen=True):
    """What operators have done, the latest first."""


class AdminRoutes(Controller):
    """Running the server. These take the key that `tapete operator-key` prints."""

    path = "/v1/admin"
    tags = ("operator",)
    guards = (operator_required,)

    @get("/matches")
    async def list_all_matches(
        self,
        lists: NamedDependency[MatchLists],
        status: WithStatus = None,
        game: OfGame = None,
        player_id: OfPlayer = None,
        q: IdStart = None,
        limit: Limit = 50,
        cursor: Cursor = None,
    ) -> AllMatchPage:
        """List all matches, the newest first, or a player's by their latest change.

        As for any spectator, only a public lobby shows its `code`.
        """
        if player_id is not None and not is_id(player_id := player_id.lower()):
            raise InvalidInput("player_id", "the `id` of a player", "el `id` de un jugador")
        which = Selection(lists.games(game), status, player_id, private=True)
        if q is None:
            listed, cursor = await lists.page(which, cursor, limit)
            found = [each.summary for each in listed]
        else:
            ids, cursor = ids_starting_with(q), None
            found = await lists.with_ids(*ids, limit) if ids else []
        shown = [each if each.public else replace(each, code=None) for each in found]
        return AllMatchPage(shown, cursor)

    @post(
        "/matches/{match_id:str}/void",
        status_code=200,
        errors=[Code.MATCH_NOT_FOUND],
        bodies={"After a protest": {"reason": "Two seats were one person."}},
    )
    async def void_match(
        self,
        request: OperatorRequest,
        match_id: MatchId,
        data: JSONBody[VoidRequest],
        voiding: NamedDependency[Voiding],
    ) -> Summary:
        """Void a match. This cannot be undone.

        One that is not over is abandoned, as `voided`. One that is over keeps its log, and stops
        counting for ratings and standings. A repeat changes nothing.
        """
        if data.reason.isspace():
            raise InvalidInput("reason", "not all blank", "algo más que espacios")
        return await voiding.void(request.auth, match_id, data.reason)

    @get("/status")
    async def get_status(self, overview: NamedDependency[Overview]) -> ServerStatus:
        """See the state of the service.

        It counts the players and matches, and tells which nodes are up and what is in trouble.
        """
        return await overview.status()

    @get("/actions")
    async def list_actions(
        self, database: NamedDependency[Database], limit: Limit = 50, cursor: Cursor = None
    ) -> ActionPage:
        """List what operators have done.

        The latest comes first. No route changes this record.
        """
        return ActionPage(*await page_of_actions(database, cursor, limit))
