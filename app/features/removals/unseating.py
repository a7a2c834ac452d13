"""Taking a player out of every match that is not over."""

import asyncio
from collections.abc import Sequence

from sqlalchemy import select

from app.database.engine import Database
from app.eventstore.tables import among, matches
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.writer import Writer
from app.features.removals.mentions import matches_naming
from app.jobs.removal import Removal
from app.runtime.logs import failure, log
from app.runtime.unavailable import Unavailable
from domain.instants import Instant
from domain.match.entries import Act
from domain.match.interventions import withdrawal_act
from domain.match.state import Match

# Fewer than the pool's connections, so that moves still find one.
_AT_ONCE = 4
_LOOKED_AT_IN_A_BATCH, _LEFT_IN_A_BATCH = 1000, 20
# Only a match that is over has no time at which the server must next look at it.
_NOT_OVER = select(matches.c.match_id).where(
    among(matches.c.match_id), matches.c.due_at.is_not(None)
)


class Unseating:
    def __init__(self, database: Database, cache: MatchCache, writer: Writer) -> None:
        self._database = database
        self._cache = cache
        self._writer = writer

    async def step(self, removal: Removal) -> str | None:
        most = _LOOKED_AT_IN_A_BATCH
        named = await matches_naming(self._database, removal.player_id, removal.after, most)
        batch = (await self.not_over(named))[:_LEFT_IN_A_BATCH]
        await self.take_out(removal, batch)
        if len(batch) == _LEFT_IN_A_BATCH:
            return batch[-1]
        return named[-1] if len(named) == most else None

    async def not_over(self, match_ids: Sequence[str]) -> list[str]:
        rows = await self._database.rows(_NOT_OVER, {"match_ids": match_ids})
        return sorted(row.match_id for row in rows)

    async def take_out(self, removal: Removal, match_ids: Sequence[str]) -> dict[str, int]:
        """For each match, a version at which the player was out of it."""
        waiting, left_at = [*match_ids], dict[str, int]()

        async def work() -> None:
            while waiting:
                match_id = waiting.pop()
                try:
                    left_at[match_id] = await self._leave(
                        match_id, removal.player_id, removal.by_operator
                    )
                except Unavailable:
                    raise
                # A damaged match cannot be played, and must not keep a name from being erased.
                except Exception as error:
                    log.error("removal_failed", match_id=match_id, **failure(error))

        await asyncio.gather(*(work() for _ in range(_AT_ONCE)))
        return left_at

    async def _leave(self, match_id: str, player_id: str, by_operator: bool) -> int:
        seen = 0

        def intent(match: Match, at: Instant) -> Act | None:
            nonlocal seen
            seen = match.version
            return withdrawal_act(player_id, match, at, by_operator=by_operator)

        while await self._writer.write(await self._cache.current(match_id), intent):
            pass
        return seen
