"""The job that carries a ban or an erasure through, a batch at a time."""

from collections.abc import Awaitable, Callable, Iterable
from datetime import timedelta
from functools import partial

from msgspec.structs import replace
from sqlalchemy import exists, select

from app.database.engine import Database
from app.eventstore.projections.player_matches import player_matches
from app.eventstore.tables import among
from app.features.feed.feed import Feed
from app.features.feed.outbox import add_player_erased
from app.features.matches.topics import announce
from app.features.players.tables import players
from app.features.removals.mentions import matches_naming
from app.features.removals.rewriting import erase_from_matches
from app.features.removals.tables import mentions
from app.features.removals.unseating import Unseating
from app.jobs import Again, Run
from app.jobs.removal import Removal, Step
from app.jobs.tables import jobs
from app.runtime.clock import Clock
from app.runtime.hub import Hub

# A join that was under way as its player was banned has landed by the last, and is undone too.
_SECONDS_BETWEEN_PASSES = (1, 2, 4, 8)
_MATCHES_AT_ONCE = 50
_PLAYERS_IN = select(*player_matches.c["player_id", "match_id"]).where(
    among(player_matches.c.match_id)
)


class Remover:
    def __init__(
        self,
        database: Database,
        unseating: Unseating,
        feed: Feed,
        hub: Hub,
        clock: Clock,
        withdrawals: Iterable[Step],
        pardons: Iterable[Step],
        erasers: Iterable[Step],
    ) -> None:
        self._database = database
        self._unseating = unseating
        self._feed = feed
        self._hub = hub
        self._clock = clock
        self._withdrawals = withdrawals
        self._pardons = pardons
        self._erasers = erasers

    async def run(self, run: Run[Removal]) -> Again[Removal] | None:
        removal = run.progress
        steps: list[Callable[[Removal], Awaitable[str | None]]] = [
            *(partial(self._alone, each) for each in self._withdrawals),
            self._unseating.step,
        ]
        if removal.lifted:
            steps = [partial(self._alone, each) for each in self._pardons]
        if removal.new_id:
            steps += [self._rewrite, *(partial(self._alone, each) for each in self._erasers)]
        for step in steps[removal.step :]:
            if (after := await step(removal)) is not None:
                return Again(replace(removal, after=after))
            removal = replace(removal, step=removal.step + 1, after="")
        anew = replace(removal, step=0, passes=removal.passes + 1)
        if removal.new_id:
            return None if await self._finish(removal) else Again(anew)
        if not removal.lifted and removal.passes < len(_SECONDS_BETWEEN_PASSES):
            return Again(anew, timedelta(seconds=_SECONDS_BETWEEN_PASSES[removal.passes]))
        return None

    async def _alone(self, step: Step, removal: Removal) -> str | None:
        async with self._database.transaction() as connection:
            return await step(connection, removal)

    async def _rewrite(self, removal: Removal) -> str | None:
        assert removal.new_id
        old_id, database = removal.player_id, self._database
        if not (batch := await matches_naming(database, old_id, removal.after, _MATCHES_AT_ONCE)):
            return None
        left_at = await self._unseating.take_out(removal, await self._unseating.not_over(batch))
        async with database.transaction() as connection:
            await erase_from_matches(connection, batch, old_id, removal.new_id, left_at)
        for other, match_id in await database.rows(_PLAYERS_IN, {"match_ids": batch}):
            announce(self._hub, [other], match_id)
        return batch[-1] if len(batch) == _MATCHES_AT_ONCE else None

    async def _finish(self, removal: Removal) -> bool:
        """False if much has come to name the player meanwhile, or any match has."""
        old_id = removal.player_id
        old = players.c.player_id == old_id
        async with self._database.transaction() as connection:
            # The strongest lock: no row that refers to the player can be added until the commit.
            if not await connection.scalar(
                select(players.c.player_id).where(old).with_for_update()
            ):
                return True
            if await connection.scalar(select(exists().where(mentions.c.player_id == old_id))):
                return False
            for eraser in self._erasers:
                if await eraser(connection, removal) is not None:
                    return False
            await connection.execute(players.delete().where(old))
            # This job, and any other that is about the player.
            await connection.execute(jobs.delete().where(jobs.c.key == old_id))
            await add_player_erased(connection, old_id, self._clock())
        self._feed.relay_soon()
        return True
