"""Keeps the list of the matches that count, as they end, are voided, or have a player erased."""

from typing import Any

from sqlalchemy import bindparam, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.eventstore.projections.match_summaries import match_summaries
from app.eventstore.tables import entries
from app.features.feed.consumers import Consumer
from app.features.feed.items import FeedItem
from app.features.feed.tables import feed
from app.features.ratings import ledger
from app.features.ratings.tables import rated_seats, ratings
from app.jobs import batches
from app.jobs.removal import Removal
from app.runtime.logs import log

_SEATS = select(match_summaries.c.summary["seats"]).where(
    match_summaries.c.match_id == bindparam("match")
)
_LOGGED_AS_RATED = select(entries.c.command.contains({"rated": True})).where(
    entries.c.match_id == bindparam("match"), entries.c.version == 1
)
_its_end = select(feed.c.position).where(
    feed.c.match_id == bindparam("match"), feed.c.type == "match_ended"
)
_HAS_A_VOID = select(
    exists().where(feed.c.match_id == bindparam("match"), feed.c.type == "match_voided")
)
_STRIKE_OUT = (
    rated_seats.delete()
    .where(rated_seats.c.position == _its_end.limit(1).scalar_subquery())
    .returning(*rated_seats.c["game", "position", "player_id"])
)


class SummaryMissing(LookupError):
    """A rated match cannot be passed over, since every later rating depends on it."""


async def counts(connection: AsyncConnection, item: FeedItem) -> bool:
    if (match := item.match) is None:
        if await connection.scalar(_LOGGED_AS_RATED, {"match": item.match_id}):
            log.error("summary_missing", match_id=item.match_id, advice="run tapete rebuild")
            raise SummaryMissing(item.match_id)
        return False
    if match.rated and not match.result:
        # Citus commits on the coordinator, which has the feed, before the match's worker.
        raise SummaryMissing(item.match_id)
    if not (match.rated and match.status == "finished"):
        return False
    # Only an item voids a match. The mark alone would move ratings with no record.
    return not (match.voided and await connection.scalar(_HAS_A_VOID, {"match": item.match_id}))


async def seats_in(connection: AsyncConnection, item: FeedItem) -> list[dict[str, Any]]:
    """The rows for a match that counts. The caller holds the lock.

    The ids are read again: an erasure that has ended since the item was read has changed them.
    """
    assert item.match and item.match.result and item.match.result.ranks
    seats = await connection.scalar(_SEATS, {"match": item.match_id})
    return [
        {
            "position": item.position,
            "seat": seat["seat"],
            "game": item.match.game,
            "player_id": seat["player_id"],
            "side": seat["seat"] if seat["team"] is None else seat["team"],
            "rank": rank,
        }
        for seat, rank in zip(seats, item.match.result.ranks, strict=True)
    ]


async def _handle(connection: AsyncConnection, item: FeedItem) -> None:
    if item.type == "match_voided":
        await connection.execute(ledger.LOCK)
        if struck := (await connection.execute(_STRIKE_OUT, {"match": item.match_id})).all():
            game, position, _ = struck[0]
            await ledger.publish(connection, game, [each.player_id for each in struck])
            await ledger.rate_from(connection, game, position)
    elif await counts(connection, item):
        await connection.execute(ledger.LOCK)
        seats = await seats_in(connection, item)
        await connection.execute(insert(rated_seats), seats)
        await ledger.rate_from(connection, seats[0]["game"], item.position)


RATINGS = Consumer("ratings", ("match_ended", "match_voided"), _handle)


async def erase_seats(connection: AsyncConnection, removal: Removal) -> str | None:
    """The player's matches go on counting for its rivals."""
    seats = rated_seats.c
    await connection.execute(ledger.LOCK)
    await connection.execute(ratings.delete().where(ratings.c.player_id == removal.player_id))
    renamed = select(seats.game, func.min(seats.position)).filter_by(player_id=removal.new_id)
    earlier = (await connection.execute(renamed.group_by(seats.game))).all()
    some = batches.a_batch_of(rated_seats, seats.player_id == removal.player_id)
    changed = await connection.execute(
        update(rated_seats).where(some).values(player_id=removal.new_id)
    )
    # Whatever was rated while the player had two ids took one of them for a newcomer's.
    for game, position in earlier if changed.rowcount else ():
        await ledger.postpone(connection, game, position)
    return "" if changed.rowcount == batches.ROWS_AT_ONCE else None
