from typing import Annotated

from litestar import Controller, Response
from litestar.di import NamedDependency
from litestar.params import QueryParameter
from msgspec.structs import asdict

from app.features.inbox.changes import Changes
from app.features.inbox.held_pages import WaitForPage, held_page
from app.features.matches.lists import Pages, Selection
from app.features.players.guards import PlayerRequest, token_required
from app.http.parameters import IfNoneMatch
from app.http.routing import Next, get
from domain.match.state import Status
from domain.match.views import Summary
from domain.refusals import Code
from domain.values import Value

WithStatus = Annotated[Status | None, QueryParameter(description="Only matches with this status.")]
OfGame = Annotated[str | None, QueryParameter(description="Only matches of this game.")]
MyTurn = Annotated[bool, QueryParameter(description="If true, only matches that wait for you.")]
Limit = Annotated[int, QueryParameter(ge=1, le=200, description="The most items in a page.")]
Cursor = Annotated[str | None, QueryParameter(description="The `next` of the page before.")]


class MySummary(Summary, frozen=True):
    """A match without its table, with the seats that you hold in it."""

    my_seats: list[int]


class MyMatchPage(Value, frozen=True):
    """Your matches, the latest change first."""

    items: list[MySummary]
    next: Next


class ListRoutes(Controller):
    tags = ("matches",)

    @get("/v1/players/me/matches", guards=[token_required], errors=[Code.RATE_LIMITED])
    async def list_my_matches(
        self,
        request: PlayerRequest,
        pages: NamedDependency[Pages],
        changes: NamedDependency[Changes],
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
        which = Selection(pages.games(game), status, request.auth.player.id, my_turn)

        async def read() -> MyMatchPage:
            found, following = await pages.page(which, cursor, limit)
            items = [MySummary(**asdict(row.summary), my_seats=row.seats) for row in found]
            return MyMatchPage(items, following)

        return await held_page(request, changes, read, wait, if_none_match)
