from functools import partial
from typing import Annotated

from litestar import Controller, Response
from litestar.datastructures import ResponseHeader
from litestar.di import NamedDependency
from litestar.params import JSONBody, PathParameter

from app.database.engine import Database
from app.features.players.guards import (
    OperatorOrPlayerRequest,
    PlayerRequest,
    operator_or_player,
    token_required,
)
from app.features.tournaments import reading, store
from app.features.tournaments.reading import RoundSummary, Tournament, TournamentEntry
from app.features.tournaments.service import Tournaments, player_id_of
from app.features.tournaments.terms import NewTournament, first_event
from app.http.pages import Cursor, Limit, Page
from app.http.parameters import IdempotencyKey, key_in
from app.http.routing import delete, get, post
from domain.refusals import Code
from domain.registry import GameRegistry
from domain.tournament import state
from domain.tournament.evolve import begin

TournamentId = Annotated[str, PathParameter(description="The `id` of a tournament.")]
PlayerId = Annotated[str, PathParameter(description="The `player_id` of an entrant.")]

_ONE = "/{tournament_id:str}"
_CHANGING = (Code.TOURNAMENT_NOT_FOUND, Code.TOURNAMENT_OVER)


class TournamentPage(Page[Tournament], frozen=True):
    """Tournaments, the newest first."""


class RoundSummaryPage(Page[RoundSummary], frozen=True):
    """A tournament's matches, the latest round first."""


class TournamentLogPage(Page[TournamentEntry], frozen=True):
    """A tournament's events, the oldest first."""


class TournamentRoutes(Controller):
    """Round robins and Swiss tournaments, whose matches are invitations."""

    path = "/v1/tournaments"
    tags = ("tournaments",)

    @post(
        guards=[operator_or_player],
        response_headers=[ResponseHeader(name="Location", documentation_only=True)],
        errors=[Code.GAME_NOT_FOUND, Code.IDEMPOTENCY_KEY_REUSED, Code.RATE_LIMITED],
        bodies={
            "Everyone meets once": {
                "name": "Friday cup",
                "game": "plaga",
                "format": "round_robin",
                "seats": 2,
                "turn_seconds": 30,
                "lobby_seconds": 60,
            }
        },
    )
    async def create_tournament(
        self,
        request: OperatorOrPlayerRequest,
        data: JSONBody[NewTournament],
        tournaments: NamedDependency[Tournaments],
        database: NamedDependency[Database],
        registry: NamedDependency[GameRegistry],
        idempotency_key: IdempotencyKey = None,
    ) -> Response[Tournament]:
        """Open a tournament.

        Its creator is not entered. The operator's tournaments are public and rated. With an
        `Idempotency-Key`, a repeat gets the first answer and opens nothing.
        """
        made_id = tournaments.id_for(request.auth, key_in(idempotency_key))
        created = first_event(data, registry, player_id := player_id_of(request.auth))
        if player_id:
            await request.limits.matches.spend_unless(
                player_id, lambda: tournaments.exists(made_id)
            )
        await tournaments.create(request.auth, made_id, created)
        made = await _shown(database, made_id, begin(created))
        return Response(made, headers={"Location": f"/v1/tournaments/{made_id}"})

    @get()
    async def list_tournaments(
        self, database: NamedDependency[Database], limit: Limit = 50, cursor: Cursor = None
    ) -> TournamentPage:
        """List the public tournaments, the newest first.

        A page of large ones may be shorter than `limit`.
        """
        return TournamentPage(*await reading.public_page(database, cursor, limit))

    @get(_ONE, errors=[Code.TOURNAMENT_NOT_FOUND])
    async def get_tournament(
        self, tournament_id: TournamentId, database: NamedDependency[Database]
    ) -> Tournament:
        """Read a tournament and its standings.

        Its id is all that it takes to watch.
        """
        found = await store.read(database, tournament_id.lower())
        return await _shown(database, tournament_id, found)

    @get(f"{_ONE}/matches", errors=[Code.TOURNAMENT_NOT_FOUND])
    async def list_tournament_matches(
        self,
        tournament_id: TournamentId,
        database: NamedDependency[Database],
        limit: Limit = 50,
        cursor: Cursor = None,
    ) -> RoundSummaryPage:
        """List a tournament's matches, the latest round first.

        Each is a summary with its `round`. A bye has no match.
        """
        found = await reading.page_of_matches(database, tournament_id.lower(), cursor, limit)
        return RoundSummaryPage(*found)

    @get(f"{_ONE}/log", errors=[Code.TOURNAMENT_NOT_FOUND])
    async def get_tournament_log(
        self,
        tournament_id: TournamentId,
        database: NamedDependency[Database],
        limit: Limit = 50,
        cursor: Cursor = None,
    ) -> TournamentLogPage:
        """Read a tournament's log, the oldest event first.

        Each pairing and each point can be computed again from it and from its matches' exports.
        """
        found = await reading.page_of_log(database, tournament_id.lower(), cursor, limit)
        return TournamentLogPage(*found)

    @post(
        f"{_ONE}/entries",
        guards=[token_required],
        errors=[
            *_CHANGING,
            Code.TOURNAMENT_STARTED,
            Code.TOURNAMENT_FULL,
            Code.BARRED,
            Code.RATE_LIMITED,
        ],
    )
    async def enter_tournament(
        self,
        request: PlayerRequest,
        tournament_id: TournamentId,
        tournaments: NamedDependency[Tournaments],
        database: NamedDependency[Database],
    ) -> Tournament:
        """Enter a tournament that has not started, or come back to one for its next round.

        A repeat changes nothing. Each of your matches will come as an invitation.
        """
        request.limits.commands.spend(request.auth.player.id)
        entered = await tournaments.enter(request.auth, tournament_id.lower())
        return await _shown(database, tournament_id, entered)

    @delete(
        f"{_ONE}/entries/me",
        status_code=204,
        guards=[token_required],
        errors=[*_CHANGING, Code.RATE_LIMITED],
    )
    async def withdraw_from_tournament(
        self,
        request: PlayerRequest,
        tournament_id: TournamentId,
        tournaments: NamedDependency[Tournaments],
    ) -> None:
        """Withdraw from a tournament.

        Once it has started, this declines or resigns your match, and you keep your points.
        """
        request.limits.commands.spend(request.auth.player.id)
        await tournaments.withdraw(request.auth, tournament_id.lower())

    @delete(
        f"{_ONE}/entries/{{player_id:str}}",
        status_code=204,
        guards=[operator_or_player],
        errors=[*_CHANGING, Code.NOT_ORGANISER, Code.RATE_LIMITED],
    )
    async def remove_entrant(
        self,
        request: OperatorOrPlayerRequest,
        tournament_id: TournamentId,
        player_id: PlayerId,
        tournaments: NamedDependency[Tournaments],
    ) -> None:
        """Remove an entrant from a tournament that you made.

        Once it has started, the entrant loses its match, keeps its points and cannot come back. For
        one who is not in it, this changes nothing.
        """
        if caller_id := player_id_of(request.auth):
            request.limits.commands.spend(caller_id)
        await tournaments.expel(request.auth, tournament_id.lower(), player_id.lower())

    @post(
        f"{_ONE}/start",
        status_code=200,
        guards=[operator_or_player],
        errors=[
            *_CHANGING,
            Code.NOT_ORGANISER,
            Code.TOURNAMENT_STARTED,
            Code.NOT_ENOUGH_PLAYERS,
            Code.RATE_LIMITED,
        ],
    )
    async def start_tournament(
        self,
        request: OperatorOrPlayerRequest,
        tournament_id: TournamentId,
        tournaments: NamedDependency[Tournaments],
        database: NamedDependency[Database],
    ) -> Tournament:
        """Start a tournament that you made.

        Each further round is made when the last match of the one before ends. All its matches count
        against a player's allowance for tournaments at once.
        """
        spend = partial(request.limits.spend_on_a_tournament, request.address)
        started = await tournaments.start(request.auth, tournament_id.lower(), spend)
        return await _shown(database, tournament_id, started)

    @post(
        f"{_ONE}/cancel",
        status_code=200,
        guards=[operator_or_player],
        errors=[*_CHANGING, Code.NOT_ORGANISER],
    )
    async def cancel_tournament(
        self,
        request: OperatorOrPlayerRequest,
        tournament_id: TournamentId,
        tournaments: NamedDependency[Tournaments],
        database: NamedDependency[Database],
    ) -> Tournament:
        """Cancel a tournament that you made, or as the operator, any.

        Its open invitations are abandoned, and its matches in play go on.
        """
        cancelled = await tournaments.cancel(request.auth, tournament_id.lower())
        return await _shown(database, tournament_id, cancelled)


async def _shown(database: Database, tournament_id: str, found: state.Tournament) -> Tournament:
    [one] = await reading.shown(database, {tournament_id.lower(): found})
    return one
