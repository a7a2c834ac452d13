"""Voiding a match: it is abandoned unless it is over, and then stops counting."""

from msgspec.structs import replace
from sqlalchemy import update

from app.database.engine import Database
from app.eventstore.projections.player_matches import players_of
from app.eventstore.projections.snapshot import hold_still
from app.eventstore.tables import matches
from app.features.feed.feed import Feed
from app.features.feed.outbox import add_match_voided
from app.features.matches.abandoning import Abandoning
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.topics import announce
from app.features.players.operator_actions import record_once
from app.features.players.sessions import Operator
from app.runtime.clock import Clock
from app.runtime.hub import Hub
from domain.match import views


class Voiding:
    def __init__(
        self,
        database: Database,
        cache: MatchCache,
        abandoning: Abandoning,
        feed: Feed,
        hub: Hub,
        clock: Clock,
    ) -> None:
        self._database = database
        self._cache = cache
        self._abandoning = abandoning
        self._feed = feed
        self._hub = hub
        self._clock = clock

    async def void(self, operator: Operator, match_id: str, reason: str) -> views.Summary:
        """A repeat finishes whatever was left undone, and changes nothing else."""
        await self._cache.has_ended(match_id)  # Refuses an id that is no match's.
        # Recorded first, since the entry cannot share its transaction: no act goes unrecorded.
        async with self._database.transaction() as connection:
            await hold_still(connection, match_id)
            await record_once(connection, operator.key_id, "void_match", match_id, reason)
        match = await self._abandoning.abandon(match_id, "voided")
        summary = views.summary(replace(match, voided=True))
        marking = (
            update(matches)
            .where(matches.c.match_id == match_id, ~matches.c.voided)
            # Unless the log says it, this is what makes each node read the match again.
            .values(voided=True, revision=matches.c.revision + int(not match.voided))
        )
        async with self._database.transaction() as connection:
            if (await connection.execute(marking)).rowcount:
                await add_match_voided(connection, summary, self._clock())
        self._feed.relay_soon()
        announce(self._hub, players_of(match), match_id)
        return summary
