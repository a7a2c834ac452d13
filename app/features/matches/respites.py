"""A turn whose move a node could not take, as behind a locked row, gets an outage's respite.

The respite is a job, so that every node sees it and none needs the match's own rows to store it.
It lasts while the match cannot be written, and then as long as after an outage.
"""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import bindparam, select, text

from app.database.engine import Database
from app.database.uptime import LONGEST_HOLD_SECONDS
from app.eventstore.append import Append
from app.eventstore.projections.snapshot import hold_still
from app.eventstore.tables import entries, matches
from app.features.matches.live.match_cache import MatchCache
from app.jobs import Again, Job, Jobs, Kind, Run
from app.jobs.tables import jobs
from app.runtime.background import Background
from app.runtime.ids import is_id
from app.runtime.unavailable import TIMEOUT_SECONDS, Unavailable
from domain.instants import Instant, instant, later

# By a match's id and its deadline. The progress says whether the match can be written again.
RESPITE = Kind("respite", bool)

_TURN = select(*matches.c["deadline", "awaited"]).filter_by(match_id=bindparam("match_id"))
_GRANTED = select(jobs.c.key).where(
    jobs.c.kind == RESPITE.name, jobs.c.key.in_(bindparam("keys", expanding=True))
)
_AS_AN_APPEND_WOULD = text(f"LOCK TABLE {entries.name} IN ROW EXCLUSIVE MODE")


def _key(match_id: str, deadline: Instant | None) -> str:
    return f"{match_id} {deadline}"


class Respites:
    def __init__(
        self, database: Database, cache: MatchCache, runner: Jobs, background: Background
    ) -> None:
        self._database = database
        self._cache = cache
        self._jobs = runner
        self._background = background
        self._granting: set[tuple[str, str]] = set()
        self.job = Job(RESPITE, self._run, urgent=True)

    def grant(self, match_id: str, player_id: str) -> None:
        """This player's command could not be taken. It counts if the player is on a clock."""
        if is_id(match_id) and (match_id, player_id) not in self._granting:
            self._granting.add((match_id, player_id))
            self._background.start("respites", partial(self._store, match_id, player_id))

    def grant_to_slow(self, appends: Iterable[Append]) -> None:
        """These may yet fail, and by then another node could have timed their seats out."""
        for each in appends:
            match, entry = each.before, each.step.entry
            if match and match.deadline and entry.by == "player" and entry.seat is not None:
                near = match.deadline < later(entry.at, 2 * TIMEOUT_SECONDS)
                if near and (player_id := match.seats[entry.seat].player_id):
                    self.grant(match.id, player_id)

    async def granted(self, deadlines: Mapping[str, datetime]) -> set[str]:
        """Those of these matches that have a respite from that deadline."""
        by_key = {_key(each, instant(deadline)): each for each, deadline in deadlines.items()}
        return {by_key[row.key] for row in await self._database.rows(_GRANTED, {"keys": [*by_key]})}

    async def _store(self, match_id: str, player_id: str) -> None:
        try:
            async with self._database.transaction() as connection:
                turn = (await connection.execute(_TURN, {"match_id": match_id})).first()
                if turn and turn.deadline and player_id in turn.awaited:
                    key = _key(match_id, instant(turn.deadline))
                    await RESPITE.enqueue(connection, key, False)
            self._jobs.wake()
        finally:
            self._granting.discard((match_id, player_id))

    async def _run(self, run: Run[bool]) -> Again[bool] | None:
        if run.progress:
            return None
        match_id = run.key.split()[0]
        try:
            async with self._database.transaction() as connection:
                await connection.execute(_AS_AN_APPEND_WOULD)
                await hold_still(connection, match_id)
            match = (await self._cache.current(match_id)).latest
        except Unavailable:
            return Again()
        if run.key != _key(match_id, match.deadline):
            return None
        seconds = min(match.seconds_allowed or 0, LONGEST_HOLD_SECONDS)
        return Again(True, timedelta(seconds=seconds))
