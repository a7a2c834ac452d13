"""Voiding a match: it is abandoned unless it is over, and then stops counting."""

from msgspec.structs import replace
from sqlalchemy import update

from app.clock import Clock
from app.database.engine import Database
from app.eventstore.tables import matches
from app.feed.outbox import add_match_voided
from app.lists.changes import Changes
from app.matches.writer import Writer
from app.operators.actions import record_once
from app.players.sessions import Operator
from app.projections.snapshot import hold_still
from app.realtime.match_cache import MatchCache
from domain.match import views
from domain.match.interventions import void_act


class Voiding:
    def __init__(
        self, database: Database, cache: MatchCache, writer: Writer, changes: Changes, clock: Clock
    ) -> None:
        self._database = database
        self._cache = cache
        self._writer = writer
        self._changes = changes
        self._clock = clock

    async def void(self, operator: Operator, match_id: str, reason: str) -> views.Summary:
        """A repeat finishes whatever was left undone, and changes nothing else."""
        live = await self._cache.current(match_id)
        # Recorded first, since the entry cannot share its transaction: no act goes unrecorded.
        async with self._database.transaction() as connection:
            await hold_still(connection, match_id)
            await record_once(connection, operator.key_id, "void_match", match_id, reason)
        await self._writer.write(live, void_act)
        summary = views.summary((await self._cache.current(match_id)).latest)
        marking = update(matches).where(matches.c.match_id == match_id, ~matches.c.voided)
        async with self._database.transaction() as connection:
            if (await connection.execute(marking.values(voided=True))).rowcount:
                await add_match_voided(connection, summary, self._clock())
        self._changes.announce(
            [seat.player_id for seat in summary.seats if seat.player_id], match_id
        )
        return replace(summary, voided=True)
