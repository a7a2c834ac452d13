"""What the feed holds, and reading a page of it."""

from functools import lru_cache
from typing import Literal, NamedTuple, NewType, get_args

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Executable,
    Integer,
    bindparam,
    func,
    select,
    union_all,
)

from app.database.engine import Database
from app.features.feed.tables import feed
from app.features.matches.summaries import summaries_of
from domain.instants import Instant, instant
from domain.match.views import Summary
from domain.values import Hex, Value

ItemType = Literal[
    "match_started",
    "match_ended",
    "match_voided",
    "turn_waiting",
    "player_erased",
    "restored",
    "invited",
    "deadline_near",
]
ITEM_TYPES: tuple[ItemType, ...] = get_args(ItemType)
# These name a player, and only the operator sees them.
PERSONAL: tuple[ItemType, ...] = ("invited", "turn_waiting", "deadline_near")

# What every JSON reader can hold exactly.
LAST_POSITION = 2**53 - 1
# An item's number in the feed, which is no match's version.
Position = NewType("Position", int)

_latest_of_each = (
    select(func.max(feed.c.position))
    .where(feed.c.type == each, feed.c.public)
    .correlate(None)
    .scalar_subquery()
    for each in ITEM_TYPES
    if each not in PERSONAL
)
_LATEST_PUBLIC = select(*feed.c["position", "hash"]).filter_by(
    position=func.greatest(*_latest_of_each)
)


class FeedItem(Value, frozen=True):
    """Something that happened. A field that does not apply to its `type` is `null`.

    `version` is that of the match when it happened, and `match` is the summary as it stands now.
    `entry_hash` is the hash of its entry at that version. An item that anyone may see has a `hash`,
    which chains it to the public item before.
    `player_hash` is the SHA-256 of the id that an erased player had. After a backup is `restored`,
    the items between `back_to` and that one are gone. Ignore a `type` that you do not know.
    """

    position: Position
    at: Instant
    type: ItemType
    match_id: str | None
    version: int | None
    player_id: str | None
    player_hash: Hex | None
    match: Summary | None
    back_to: Position | None
    entry_hash: Hex | None
    hash: Hex | None


class Wanted(NamedTuple):
    """Which items a reader gets."""

    types: tuple[ItemType, ...] = ITEM_TYPES
    only_public: bool = False
    # A further condition on the row of `feed`.
    only: ColumnElement[bool] | None = None


async def read_items(
    database: Database, wanted: Wanted, after: Position, limit: int
) -> list[FeedItem]:
    rows = await database.rows(page_statement(wanted), {"after": after, "n": limit})
    summaries = await summaries_of(database, {row.match_id for row in rows} - {None})
    return [
        FeedItem(
            position=row.position,
            at=instant(row.at),
            type=row.type,
            match_id=row.match_id,
            version=row.version,
            player_id=row.player_id,
            player_hash=row.player_hash,
            match=summaries.get(row.match_id),
            back_to=row.back_to,
            entry_hash=row.entry_hash,
            hash=row.hash,
        )
        for row in rows
    ]


async def latest_public(database: Database) -> tuple[Position, str]:
    """The position and the hash at which the chain ends."""
    rows = await database.rows(_LATEST_PUBLIC)
    return (rows[0].position, rows[0].hash or "") if rows else (Position(0), "")


def reached(items: list[FeedItem], limit: int, latest: Position) -> Position:
    """How far a page has looked, given the feed's `latest` position from before it was read."""
    last = items[-1].position if items else Position(0)
    return last if len(items) == limit else max(last, latest)


@lru_cache(maxsize=64)
def page_statement(wanted: Wanted) -> Executable:
    """Merges runs of one index, so a rare type costs no more to find than a common one."""
    limit = bindparam("n", type_=Integer)
    later = feed.c.position > bindparam("after", type_=BigInteger)
    if wanted.only is not None:
        later &= wanted.only
    runs = [
        select(feed)
        .where(feed.c.type == each, feed.c.public == public, later)
        .order_by(feed.c.position)
        .limit(limit)
        for each in dict.fromkeys(wanted.types)
        for public in ([True] if wanted.only_public else [True, False])
    ]
    merged = union_all(*runs).subquery()
    return select(merged).order_by(merged.c.position).limit(limit)
