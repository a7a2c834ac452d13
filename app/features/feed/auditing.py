"""Holds the feed to its chain, and a match's log to the feed. A rebuild leaves the feed alone.

A log that was removed, or rewritten along with its head, is sound by itself. Its items still tell.
"""

from collections import Counter
from collections.abc import AsyncGenerator
from typing import Any

from sqlalchemy import bindparam, select, union_all

from app.database.columns import Id, spelled
from app.database.engine import Database
from app.eventstore.tables import entries, matches
from app.features.feed.feed import LATEST
from app.features.feed.items import LAST_POSITION, PERSONAL
from app.features.feed.tables import feed, feed_head, outbox
from domain.audit.formats import Check
from domain.record.chain import FeedChain
from domain.record.findings import Finding

# The items that are about a match, wherever they are.
OF_MATCHES: tuple[Any, ...] = tuple(
    select(table.c.match_id).where(table.c.match_id.is_not(None)).subquery()
    for table in (outbox, feed)
)

_match_id = bindparam("match_id", type_=Id)
_HAPPENINGS = {"match_started": "start", "match_ended": "end"}
_ITEMS = union_all(
    *(
        select(*table.c["version", "type", "at", "entry_hash", "public"]).where(
            table.c.match_id == _match_id
        )
        for table in (feed, outbox)
    )
)
_LOGGED = select(
    *entries.c["version", "at", "hash"],
    *(entries.c.events.contains([{"type": each}]).label(each) for each in _HAPPENINGS),
    entries.c.events.contains([{"type": "match_created", "public": True}]).label("public"),
).where(entries.c.match_id == _match_id)
_VOIDED = select(matches.c.voided).where(matches.c.match_id == _match_id)

_VOID_WITH_NO_ITEM = "The match is marked as voided, and the feed has no `match_voided` for it."
_ITEM_WITH_NO_VOID = "The feed has a `match_voided` for the match, which is not marked as voided."

_HEAD = select(*feed_head.c["position", "hash"], LATEST)
_PAGE = (
    select(*(spelled(each).label(each.name) for each in feed.c))
    .where(feed.c.position > bindparam("after"), feed.c.position <= bindparam("last"))
    .order_by(feed.c.position)
    .limit(1000)
)


async def chain_faults(database: Database) -> AsyncGenerator[Finding, None]:
    """Positions have no gap but a restore's, so it also sees a private item that was removed."""
    [(head_position, head_hash, last)] = await database.rows(_HEAD)
    chain, before, after = FeedChain(), 0, -LAST_POSITION
    while page := await database.rows(_PAGE, {"after": after, "last": last}):
        for row in page:
            item, after = {str(name): it for name, it in row._asdict().items()}, row.position
            follows = row.back_to if row.type == "restored" else row.position - 1
            fault = chain.fault_in(item) if item.pop("public") else None
            if follows != before:
                fault = f"It comes after position {before}, so items were removed."
            elif row.hash and not row.public:
                fault = "It is chained as a public item, and is now hidden."
            if fault:
                yield Finding("feed", f"position {row.position}", fault)
            before = row.position
    if (head_position, head_hash) != (last, chain.hash):
        cut = f"The feed's head is at position {head_position}, and does not fit its last items."
        yield Finding("feed", f"position {last}", cut)


async def feed_fault(database: Database, match_id: str) -> Check | None:
    # They are read one after the other, and in between the match may start, end and be voided.
    for _ in range(4):
        if not (fault := await _compare(database, match_id)):
            break
    return fault


async def _compare(database: Database, match_id: str) -> Check | None:
    given = {"match_id": match_id}
    items = await database.rows(_ITEMS, given)
    log = {row.version: row for row in await database.rows(_LOGGED, given)}
    if items and not log:
        return _fault(None, "The feed tells of this match, but it has no log.")
    last = max(log, default=0)
    if (furthest := max((row.version or 0 for row in items), default=0)) > last:
        return _fault(last + 1, f"The feed tells of version {furthest}, past the end of the log.")
    told = Counter((row.version, row.type, row.at) for row in items if row.type in _HAPPENINGS)
    logged = Counter(
        (row.version, each, row.at)
        for row in log.values()
        for each in _HAPPENINGS
        if getattr(row, each)
    )
    for version, what, _ in told - logged:
        return _fault(
            version, f"The feed has the match's {_HAPPENINGS[what]} here, unlike the log."
        )
    for version, what, _ in logged - told:
        return _fault(version, f"The match's {_HAPPENINGS[what]} is missing from the feed.")
    public = any(row.public for row in log.values())
    for item in items:
        if item.version in log and item.entry_hash != log[item.version].hash:
            return _fault(item.version, "The feed has another hash for this entry than the log.")
        if item.type not in PERSONAL and item.public != public:
            return _fault(item.version, "The feed and the log differ on whether it is public.")
    voided = any(row.voided for row in await database.rows(_VOIDED, given))
    if voided != any(item.type == "match_voided" for item in items):
        return _fault(None, _VOID_WITH_NO_ITEM if voided else _ITEM_WITH_NO_VOID)
    return None


def _fault(version: int | None, detail: str) -> Check:
    return Check("feed", False, version, detail)
