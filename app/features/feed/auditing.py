"""Holds a match's log against the feed, which a rebuild leaves alone.

A log that was removed, or cut short along with its head, is sound by itself. Its items still tell.
"""

from collections import Counter
from typing import Any

from sqlalchemy import bindparam, select, union_all

from app.database.columns import Id
from app.database.engine import Database
from app.eventstore.tables import entries
from app.features.feed.tables import feed, outbox
from domain.audit.formats import Check

# The items that are about a match, wherever they are.
OF_MATCHES: tuple[Any, ...] = tuple(
    select(table.c.match_id).where(table.c.match_id.is_not(None)).subquery()
    for table in (outbox, feed)
)

_match_id = bindparam("match_id", type_=Id)
_HAPPENINGS = {"match_started": "start", "match_ended": "end"}
_ITEMS = union_all(
    *(
        select(*table.c["version", "type", "at"]).where(table.c.match_id == _match_id)
        for table in (feed, outbox)
    )
)
_LOGGED = select(
    entries.c.version,
    entries.c.at,
    *(entries.c.events.contains([{"type": each}]).label(each) for each in _HAPPENINGS),
).where(entries.c.match_id == _match_id)


async def feed_fault(database: Database, match_id: str) -> Check | None:
    # The two are read one after the other, and the match may start in between, and then end.
    for _ in range(3):
        if not (fault := await _compare(database, match_id)):
            break
    return fault


async def _compare(database: Database, match_id: str) -> Check | None:
    items = await database.rows(_ITEMS, {"match_id": match_id})
    log = await database.rows(_LOGGED, {"match_id": match_id})
    if items and not log:
        return _fault(None, "The feed tells of this match, but it has no log.")
    last = max((row.version for row in log), default=0)
    if (furthest := max((row.version or 0 for row in items), default=0)) > last:
        return _fault(last + 1, f"The feed tells of version {furthest}, past the end of the log.")
    told = Counter(tuple(row) for row in items if row.type in _HAPPENINGS)
    logged = Counter(
        (row.version, each, row.at) for row in log for each in _HAPPENINGS if getattr(row, each)
    )
    for version, what, _ in told - logged:
        return _fault(
            version, f"The feed has the match's {_HAPPENINGS[what]} here, unlike the log."
        )
    for version, what, _ in logged - told:
        return _fault(version, f"The match's {_HAPPENINGS[what]} is missing from the feed.")
    return None


def _fault(version: int | None, detail: str) -> Check:
    return Check("feed", False, version, detail)
