from typing import Annotated

from litestar import Controller
from litestar.di import NamedDependency
from litestar.params import JSONBody

from app.features.players.guards import PlayerRequest, fresh_token_required, operator_required
from app.features.talk.reports import Report, ReportInFull, Reports
from app.http.pages import Cursor, Limit, Page
from app.http.parameters import MatchId
from app.http.routing import Input, get, post
from domain.refusals import Code
from domain.text import clean_name, line_of

LONGEST_REASON = 500
_SOMEONE = "7c9e6679-7425-40de-944b-e07fc1f90ae7"


class NewReport(Input, frozen=True):
    """Whom to report, and why."""

    player_id: str
    reason: Annotated[str, line_of(LONGEST_REASON)]


class ReportPage(Page[ReportInFull], frozen=True):
    """Reports, the newest first."""


class ReportRoutes(Controller):
    @post(
        "/v1/matches/{match_id:str}/reports",
        tags=["talk"],
        guards=[fresh_token_required],
        errors=[Code.MATCH_NOT_FOUND, Code.NOT_YOUR_SEAT, Code.PLAYER_NOT_FOUND, Code.RATE_LIMITED],
        bodies={"Insults": {"player_id": _SOMEONE, "reason": "Insults in the lobby."}},
    )
    async def report_player(
        self,
        request: PlayerRequest,
        match_id: MatchId,
        data: JSONBody[NewReport],
        reports: NamedDependency[Reports],
    ) -> Report:
        """Report a player of your match to the operator.

        That player is not told. The same report again gets the first answer. A player may make 20
        an hour.
        """
        reason = clean_name(data.reason, "reason", LONGEST_REASON)
        return await reports.add(match_id, request.auth.player.id, data.player_id.lower(), reason)

    @get("/v1/admin/reports", tags=["operator"], guards=[operator_required])
    async def list_reports(
        self, reports: NamedDependency[Reports], limit: Limit = 50, cursor: Cursor = None
    ) -> ReportPage:
        """Read the players' reports.

        The newest comes first, and each has the messages that were said round it.
        """
        return ReportPage(*await reports.page(cursor, limit))
