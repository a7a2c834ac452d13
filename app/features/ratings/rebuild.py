"""Holds the tables of ratings to the feed, a batch at a time, while the server may be serving."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from sqlalchemy import BigInteger, case, cast, exists, func, insert, select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.eventstore.projections.projection import CannotRebuild, Projection
from app.features.audits.untouched import require_untouched, require_whole_feed
from app.features.feed.feed import LATEST, relay
from app.features.feed.items import LAST_POSITION, FeedItem, Position, Wanted, read_items
from app.features.ratings import ledger
from app.features.ratings.consumer import RATINGS, SummaryMissing, counts, seats_in
from app.features.ratings.tables import rated_seats, ratings
from app.jobs.tables import jobs
from domain.record.findings import Finding

_AT_ONCE = 200
# Long enough for a node to finish with a void or an erasure that was under way.
_SECOND_LOOK_SECONDS = 2.0

_FACTS = rated_seats.c["position", "seat", "game", "player_id", "side", "rank"]
_TO_RATE_AGAIN = select(func.count()).where(
    jobs.c.kind == ledger.RATE_AGAIN.name,
    rated_seats.c.game == jobs.c.key,
    # PostgreSQL may test these in any order, and other kinds' progress is no number.
    rated_seats.c.position
    >= case((jobs.c.kind == ledger.RATE_AGAIN.name, cast(jobs.c.progress, BigInteger))),
    rated_seats.c.seat == 0,
)
_NOT_YET_DUE = rated_seats.c.position > func.coalesce(RATINGS.position, 0)
_PAST_THE_FEED = select(rated_seats.c.position).where(rated_seats.c.position > LATEST).limit(1)
_RATED = union(*(select(each.c.game, each.c.player_id) for each in (rated_seats, ratings)))


async def _whole(_: Database) -> AsyncIterator[str]:
    yield ""


async def faults(database: Database) -> list[Finding]:
    """A feed that was cut short along with its head is sound by itself."""
    detail = "The ratings count a match that ended there, past the feed's end: items were removed."
    rows = await database.rows(_PAST_THE_FEED)
    return [Finding("feed", f"position {position}", detail) for (position,) in rows]


async def _reconcile(database: Database, _: str, repair: bool) -> list[str]:
    if await faults(database):
        raise CannotRebuild("they count a match past the feed's end; see `tapete audit`")
    try:
        await require_whole_feed(database)
        async for match_id in _differing_matches(database):
            await require_untouched(database, match_id)
        early = await _early_seats(database, repair)
        if repair:
            await relay(database)
            while await RATINGS.advance(database):
                pass
        found = await _compare(database, repair)
        if found and not repair:
            await asyncio.sleep(_SECOND_LOOK_SECONDS)
            found = await _compare(database, repair)
    except SummaryMissing as match_id:
        raise CannotRebuild(f"the rated match {match_id} has no summary of its end") from None
    return ["rated_seats: matches that are not yet due"] * early + found


async def _early_seats(database: Database, repair: bool) -> bool:
    """Rows that are ahead of the consumer would stop it when it came to them."""
    async with database.transaction() as connection:
        await connection.execute(ledger.LOCK)
        found = await connection.scalar(select(exists().where(_NOT_YET_DUE)))
        if found and repair:
            await connection.execute(rated_seats.delete().where(_NOT_YET_DUE))
    return bool(found)


async def _lags(database: Database) -> dict[str, int]:
    """A match that is to be rated again counts as an item."""
    [(again,)] = await database.rows(_TO_RATE_AGAIN)
    return {name: lag + again for name, lag in (await RATINGS.lags(database)).items()}


PROJECTION = Projection("ratings", (rated_seats, ratings), _whole, _reconcile, _lags)


async def _compare(database: Database, repair: bool) -> list[str]:
    """Each step goes by the rows that the one before has vouched for."""
    found = {"rated_seats: wrong matches": await _wrong_seats(database, repair)}
    players: dict[str, list[str]] = {}
    for game, player_id in await database.rows(_RATED):
        players.setdefault(game, []).append(player_id)
    for game, ids in players.items():
        found[f"rated_seats: wrong skills in {game}"] = await _wrong_skills(database, game, repair)
        found[f"ratings: wrong in {game}"] = await _wrong_ratings(database, game, ids, repair)
    return [difference for difference, wrong in found.items() if wrong]


async def _pages(database: Database) -> AsyncIterator[tuple[list[FeedItem], Any]]:
    """The ends that the consumer has passed, each page with the condition for its seats' rows."""
    reached = await RATINGS.passed(database)
    after = 0
    while after < reached:
        items = await read_items(database, Wanted(("match_ended",)), Position(after), _AT_ONCE)
        last = min(items[-1].position, reached) if items else reached
        these = rated_seats.c.position.between(after + 1, last)
        yield [each for each in items if each.position <= last], these
        after = last


async def _due_and_stored(
    connection: AsyncConnection, items: list[FeedItem], these: Any
) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    await connection.execute(ledger.LOCK)
    counted = [item for item in items if await counts(connection, item)]
    due = [row for item in counted for row in await seats_in(connection, item)]
    stored = await connection.execute(select(*_FACTS).where(these).order_by(*_FACTS))
    return due, [row._asdict() for row in stored]


async def _differing_matches(database: Database) -> AsyncIterator[str]:
    """Those whose seats a repair would add, change or take away."""
    async for items, these in _pages(database):
        async with database.transaction() as connection:
            due, stored = await _due_and_stored(connection, items, these)
        differing = {tuple(row.values()) for row in due} ^ {tuple(row.values()) for row in stored}
        positions = {position for position, *_ in differing}
        for item in items:
            if item.match_id and item.position in positions:
                yield item.match_id


async def _wrong_seats(database: Database, repair: bool) -> bool:
    wrong = False
    async for items, these in _pages(database):
        async with database.transaction() as connection:
            due, stored = await _due_and_stored(connection, items, these)
            wrong |= due != stored
            if due != stored and repair:
                await connection.execute(rated_seats.delete().where(these))
                if due:
                    await connection.execute(insert(rated_seats), due)
    return wrong


async def _wrong_skills(database: Database, game: str, repair: bool) -> bool:
    start: int | None = 0
    wrong = False
    while start is not None:
        async with database.transaction() as connection:
            await connection.execute(ledger.LOCK)
            batch = await ledger.compute(connection, game, start)
            if repair:
                await ledger.store(connection, game, batch)
            # What is waiting to be rated again, as after a void or an upgrade, is no fault.
            waiting = await ledger.RATE_AGAIN.progress(connection, game)
        until = LAST_POSITION if waiting is None else waiting
        wrong |= any(each["position"] < until for each in batch.corrections)
        start = batch.next_start
    return wrong


async def _wrong_ratings(database: Database, game: str, ids: list[str], repair: bool) -> bool:
    wrong = False
    for start in range(0, len(ids), _AT_ONCE):
        some = ids[start : start + _AT_ONCE]
        listed = select(ratings).where(ratings.c.game == game, ratings.c.player_id.in_(some))
        given = {"of_game": game, "ids": some, "start": LAST_POSITION}
        async with database.transaction() as connection:
            await connection.execute(ledger.LOCK)
            due = set(await connection.execute(ledger.DUE_RATINGS, given))
            if set(await connection.execute(listed)) != due:
                wrong = True
                if repair:
                    await ledger.publish(connection, game, some)
    return wrong
