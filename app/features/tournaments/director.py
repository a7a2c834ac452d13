"""Pairs rounds and makes their matches. Every node does this, and takes over what another left.

A round is in the log before its matches exist, with their ids. So any step can be done again.
"""

import asyncio
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from sqlalchemy import func, select, update

from app.database.engine import Database
from app.features.feed.feed import Feed
from app.features.lobbies.lobbies import Lobbies, MatchTerms
from app.features.matches.writer import Intent, Writer
from app.features.tournaments import store
from app.features.tournaments.tables import tournaments
from app.runtime.background import Background
from app.runtime.logs import log
from app.runtime.pacing import Lane
from domain.instants import Instant
from domain.match.commands import SERVER
from domain.match.entries import Act
from domain.match.interventions import cancel_act, withdrawal_act
from domain.match.state import Match
from domain.refusals import Refusal
from domain.tournament import decide, pairing
from domain.tournament.decide import Events
from domain.tournament.state import Tournament

DIRECTING_SECONDS = 0.25
# The node that took the work up gets this long, before another does it too.
_PATIENCE = timedelta(seconds=3)
_MATCHES_AT_ONCE = 4
_TOURNAMENTS_AT_ONCE = 8

_due = select(tournaments.c.tournament_id).where(tournaments.c.due_at <= func.now())
_ANY = _due.limit(1)
_first = _due.order_by(tournaments.c.due_at).limit(_TOURNAMENTS_AT_ONCE)
_TAKE_UP = (
    update(tournaments)
    .where(tournaments.c.tournament_id.in_(_first.with_for_update(skip_locked=True)))
    .values(due_at=func.now() + _PATIENCE)
    .returning(tournaments.c.tournament_id)
)


class Director:
    def __init__(
        self,
        database: Database,
        lobbies: Lobbies,
        writer: Writer,
        feed: Feed,
        background: Background,
    ) -> None:
        self._database = database
        self._lobbies = lobbies
        self._writer = writer
        self._feed = feed
        self._background = background
        self._under_way: dict[str, asyncio.Task[None]] = {}

    async def look_for_work(self) -> None:
        if len(self._under_way) < _TOURNAMENTS_AT_ONCE and await self._database.rows(_ANY):
            for (tournament_id,) in await self._database.rows(_TAKE_UP):
                self._start(tournament_id)

    async def carry_out(self, tournament_id: str) -> None:
        """For a request to wait on. It never fails: what is left is done after the answer."""
        await asyncio.wait([self._start(tournament_id)], timeout=_PATIENCE.total_seconds())

    def _start(self, tournament_id: str) -> asyncio.Task[None]:
        if tournament_id not in self._under_way:
            task = self._background.start(partial(self._work, tournament_id))
            task.add_done_callback(lambda _: self._under_way.pop(tournament_id))
            self._under_way[tournament_id] = task
        return self._under_way[tournament_id]

    async def _work(self, tournament_id: str) -> None:
        state = await store.read(self._database, tournament_id)
        while store.is_due(state) and self._can_be_played(tournament_id, state):
            step = self._pair if state.needs_a_round else self._arrange
            decision = await step(tournament_id, state)
            async with self._database.transaction() as connection:
                state = await store.change(connection, tournament_id, decision)

    def _can_be_played(self, tournament_id: str, state: Tournament) -> bool:
        """Without its game it waits, unless it is cancelled."""
        game, version = state.terms.game, state.terms.rules_version
        if state.status == "playing":
            try:
                self._lobbies.registry.exact(game, version)
            except Refusal:
                rules = {"game": game, "rules_version": version}
                log.error("game_not_installed", tournament_id=tournament_id, **rules)
                return False
        return True

    async def _pair(self, tournament_id: str, state: Tournament) -> Callable[[Tournament], Events]:
        def match_id(round_number: int, table: int) -> str:
            return self._feed.id_for(f"tournament {tournament_id} {round_number} {table}")

        tables: pairing.Tables = []
        if state.round != state.rounds:
            async for steps in Lane("tournaments").batches(pairing.pair(state)):
                tables = steps[-1] or []
        events = decide.next_round(state, tables, match_id)
        # If the tournament has changed meanwhile, it is paired again.
        return lambda now: events if now.version == state.version else []

    async def _arrange(
        self, tournament_id: str, state: Tournament
    ) -> Callable[[Tournament], Events]:
        if state.status == "playing":
            await self._invite(tournament_id, state)
        # Read again, since whoever left while the matches were being made must not be waited for.
        now = await store.read(self._database, tournament_id)
        for meeting in now.pending:
            if now.status == "cancelled":
                await self._write(meeting.match_id, _call_off)
            for entrant in (now.entrants[number] for number in meeting.entrants):
                if entrant.withdrawn:
                    leave = partial(withdrawal_act, entrant.player_id, by_operator=entrant.removed)
                    await self._write(meeting.match_id, leave)
        return lambda latest: decide.note_arranged(latest, state.to_arrange)

    async def _invite(self, tournament_id: str, state: Tournament) -> None:
        terms, created = state.terms, await store.creation(self._database, tournament_id)
        assert created
        game = self._lobbies.registry.exact(terms.game, terms.rules_version)
        common = MatchTerms(
            options=created.options,
            turn_seconds=terms.turn_seconds,
            public=terms.public,
            seated=False,
            lobby_seconds=terms.lobby_seconds,
            rated=state.creator_id is None,
        )
        waiting = list(reversed(state.pending))

        async def invite_some() -> None:
            while waiting:
                meeting = waiting.pop()
                ids = tuple(state.entrants[number].player_id for number in meeting.entrants)
                await self._lobbies.open(
                    meeting.match_id, SERVER, game, common._replace(invite=ids)
                )

        await asyncio.gather(*(invite_some() for _ in range(_MATCHES_AT_ONCE)))

    async def _write(self, match_id: str, intent: Intent) -> None:
        if live := await self._lobbies.cache.find(match_id):
            await self._writer.write(live, intent)


def _call_off(match: Match, at: Instant) -> Act | None:
    """A match in play goes on."""
    return cancel_act(match, at) if match.status == "lobby" else None
