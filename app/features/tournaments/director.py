"""The job that pairs a tournament's rounds and makes their matches.

A round is in the log before its matches exist, with their ids. So any step can be done again.
"""

import asyncio
from collections.abc import Callable
from functools import partial

from msgspec import UNSET

from app.database.engine import Database
from app.features.feed.feed import Feed
from app.features.lobbies.lobbies import Lobbies, MatchTerms
from app.features.matches.writer import Intent, Writer
from app.features.tournaments import store
from app.jobs import Again, Failed, Run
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
from domain.tournament.state import Tables, Tournament

_MATCHES_AT_ONCE = 4


class Director:
    def __init__(self, database: Database, lobbies: Lobbies, writer: Writer, feed: Feed) -> None:
        self._database = database
        self._lobbies = lobbies
        self._writer = writer
        self._feed = feed

    async def run(self, run: Run[None]) -> Again[None] | None:
        state = await store.read(self._database, run.key)
        if store.is_due(state):
            self._require_game(run.key, state)
            decision = await (self._pair if state.needs_a_round else self._arrange)(run.key, state)
            async with self._database.transaction() as connection:
                state = await store.change(connection, run.key, decision)
        return Again() if store.is_due(state) else None

    def _require_game(self, tournament_id: str, state: Tournament) -> None:
        """Without its game it waits, unless it is cancelled."""
        game, version = state.terms.game, state.terms.rules_version
        if state.status == "playing":
            try:
                self._lobbies.registry.exact(game, version)
            except Refusal:
                rules = {"game": game, "rules_version": version}
                log.error("game_not_installed", tournament_id=tournament_id, **rules)
                raise Failed("Its game is not installed.") from None

    async def _pair(self, tournament_id: str, state: Tournament) -> Callable[[Tournament], Events]:
        def match_id(round_number: int, table: int) -> str:
            return self._feed.id_for(f"tournament {tournament_id} {round_number} {table}")

        tables: Tables = []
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
                    forced = entrant.removed or entrant.disqualified
                    leave = partial(withdrawal_act, entrant.player_id, by_operator=forced)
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
            signed=terms.signed or UNSET,
            tournament_id=tournament_id,
            round=state.round,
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
