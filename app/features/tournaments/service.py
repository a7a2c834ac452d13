"""What players and the operator do to tournaments."""

from collections.abc import Callable
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.features.feed.feed import Feed
from app.features.players.operator_actions import record
from app.features.players.sessions import Operator, Session, unauthenticated
from app.features.players.store import lock_player
from app.features.tournaments import store
from app.jobs import Jobs
from app.runtime.ids import new_id
from domain.fairness.canonical import canonical
from domain.refusals import Code, Refusal
from domain.tournament import decide
from domain.tournament.decide import Events
from domain.tournament.events import TournamentCreated
from domain.tournament.state import Tournament

Caller = Operator | Session
# A request waits no longer for its round. What is left is done after the answer.
_TIMEOUT_SECONDS = 3.0


def player_id_of(caller: Caller) -> str | None:
    return caller.player.id if isinstance(caller, Session) else None


class Tournaments:
    def __init__(self, database: Database, feed: Feed, jobs: Jobs) -> None:
        self._database = database
        self._feed = feed
        self._jobs = jobs

    def id_for(self, caller: Caller, key: str | None) -> str:
        maker = player_id_of(caller) or "the operator"
        return self._feed.id_for(f"tournament by {maker}: {key}") if key else new_id()

    async def exists(self, tournament_id: str) -> bool:
        return await store.creation(self._database, tournament_id) is not None

    async def create(self, caller: Caller, tournament_id: str, created: TournamentCreated) -> None:
        async with self._database.transaction() as connection:
            await _hold_player(connection, caller)
            if await store.create(connection, tournament_id, created):
                await _record(connection, caller, "create_tournament", tournament_id)
                return
        if canonical(await store.creation(self._database, tournament_id)) != canonical(created):
            raise Refusal(
                Code.IDEMPOTENCY_KEY_REUSED,
                "This Idempotency-Key was used with another body. Send a new key.",
            )

    async def enter(self, caller: Session, tournament_id: str) -> Tournament:
        entering = partial(decide.enter, player_id=caller.player.id)
        return await self._change(caller, tournament_id, entering)

    async def withdraw(self, caller: Session, tournament_id: str) -> None:
        leaving = partial(decide.withdraw, player_id=caller.player.id)
        await self._change(caller, tournament_id, leaving)

    async def expel(self, caller: Caller, tournament_id: str, player_id: str) -> None:
        expelling = partial(decide.expel, player_id=player_id, caller_id=player_id_of(caller))
        await self._change(caller, tournament_id, expelling, "remove_entrant")

    async def start(
        self, caller: Caller, tournament_id: str, spend: Callable[[str, int], None]
    ) -> Tournament:
        """`spend` takes a player and a number of matches, and may refuse."""

        def starting(state: Tournament) -> Events:
            started = decide.start(state, player_id := player_id_of(caller))
            if player_id:
                spend(
                    player_id, decide.rounds_of(state) * (len(state.entrants) // state.terms.seats)
                )
            return started

        return await self._change(caller, tournament_id, starting, "start_tournament")

    async def cancel(self, caller: Caller, tournament_id: str) -> Tournament:
        cancelling = partial(decide.cancel, caller_id=player_id_of(caller))
        return await self._change(caller, tournament_id, cancelling, "cancel_tournament")

    async def _change(
        self,
        caller: Caller,
        tournament_id: str,
        decision: Callable[[Tournament], Events],
        action: str = "",
    ) -> Tournament:
        async with self._database.transaction() as connection:
            await _hold_player(connection, caller)
            state = await store.change(connection, tournament_id, decision)
            await _record(connection, caller, action, tournament_id)
        if not store.is_due(state):
            return state
        await self._jobs.wait_for(store.DIRECT, tournament_id, _TIMEOUT_SECONDS)
        return await store.read(self._database, tournament_id)


async def _hold_player(connection: AsyncConnection, caller: Caller) -> None:
    """A ban or an erasure then comes wholly before this, or wholly after and undoes it."""
    if isinstance(caller, Session):
        if not (player := await lock_player(connection, caller.player.id)):
            raise unauthenticated()
        if player.banned:
            raise Refusal(Code.BANNED, Code.BANNED.meaning)


async def _record(connection: AsyncConnection, caller: Caller, action: str, target: str) -> None:
    if isinstance(caller, Operator):
        await record(connection, caller.key_id, action, target)
