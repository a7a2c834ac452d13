"""Which matches want the server's attention, by the times in their heads."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple, Protocol

from sqlalchemy import Integer, bindparam, func, select, update
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.columns import Id, Time
from app.database.engine import Database
from app.eventstore.tables import among, matches
from domain.instants import Instant, moment
from domain.match.state import Match


class Alarm(Protocol):
    """Something to do for a match at a time, unless the match has moved on by then."""

    def next_at(self, match: Match, after: Instant) -> Instant | None:
        """The first time later than `after` at which it rings. It is asked at every move."""

    async def ring(self, match: Match, now: Instant) -> None:
        """Called at least once, on any node."""


class Woken(NamedTuple):
    match_id: str
    wake_at: datetime
    due_at: datetime | None
    deadline: datetime | None


_ids, _now = bindparam("match_ids", type_=ARRAY(Id)), bindparam("now", type_=Time)
WOKEN = (
    select(*matches.c[Woken._fields])
    .where(matches.c.wake_at <= _now, matches.c.match_id.not_in(select(func.unnest(_ids))))
    .order_by(matches.c.wake_at)
    .limit(bindparam("n", type_=Integer))
)
_WOKEN_LAST = WOKEN.order_by(None).order_by(matches.c.wake_at.desc())
_named = among(matches.c.match_id)
_PUT_BACK = update(matches).where(_named).values(wake_at=matches.c.due_at)
# Waiting for a row could deadlock with a batch of appends. Citus has no batches, and refuses this.
_unlocked = select(matches.c.match_id).where(_named).with_for_update(skip_locked=True)
_PUT_BACK_UNLOCKED = _PUT_BACK.where(matches.c.match_id.in_(_unlocked.correlate(None)))
_POSTPONE = (
    update(matches)
    .where(matches.c.match_id == bindparam("id"), matches.c.hash == bindparam("was"))
    .values(due_at=bindparam("until"), wake_at=bindparam("until"))
)


async def woken(
    database: Database, now: datetime, but_for: Collection[str], most: int, *, last: bool
) -> list[Woken]:
    given = {"now": now, "match_ids": [*but_for], "n": most}
    return [Woken(*row) for row in await database.rows(_WOKEN_LAST if last else WOKEN, given)]


async def put_back(database: Database, match_ids: Sequence[str], *, sharded: bool) -> None:
    """For matches that were woken too soon, because they have moved since."""
    await database.rows(_PUT_BACK if sharded else _PUT_BACK_UNLOCKED, {"match_ids": match_ids})


async def postpone(database: Database, match: Match, until: Instant | None) -> None:
    """Unless the match has moved on, which gave it a time of its own."""
    given = {"id": match.id, "was": match.hash, "until": until and moment(until)}
    await database.rows(_POSTPONE, given)
