"""The lists that also hold tournaments which are not public."""

from litestar import Controller
from litestar.di import NamedDependency

from app.database.engine import Database
from app.features.players.guards import PlayerRequest, operator_required, token_required
from app.features.tournaments import reading
from app.features.tournaments.routes import TournamentPage
from app.http.pages import Cursor, Limit
from app.http.routing import get


class TournamentListRoutes(Controller):
    path = "/v1"

    @get("/players/me/tournaments", tags=["tournaments"], guards=[token_required])
    async def list_my_tournaments(
        self,
        request: PlayerRequest,
        database: NamedDependency[Database],
        limit: Limit = 50,
        cursor: Cursor = None,
    ) -> TournamentPage:
        """List the tournaments that you made or entered, the newest first.

        A page may be shorter than `limit`.
        """
        player_id = request.auth.player.id
        return TournamentPage(*await reading.players_page(database, player_id, cursor, limit))

    @get("/admin/tournaments", tags=["operator"], guards=[operator_required])
    async def list_all_tournaments(
        self, database: NamedDependency[Database], limit: Limit = 50, cursor: Cursor = None
    ) -> TournamentPage:
        """List all tournaments, public or not, the newest first.

        A page of large ones may be shorter than `limit`.
        """
        return TournamentPage(*await reading.page_of_all(database, cursor, limit))
