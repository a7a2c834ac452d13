"""The consumer that gives a tournament its points, as its matches end or are voided."""

from collections.abc import Callable
from functools import partial

import msgspec
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.features.feed.consumers import Consumer
from app.features.feed.items import FeedItem
from app.features.tournaments import store
from app.features.tournaments.results import logs_of
from app.features.tournaments.tables import tournament_events, tournament_matches
from app.runtime.ids import new_id
from domain.record.facts import facts_of
from domain.tournament import decide, points
from domain.tournament.events import MatchScored
from domain.tournament.state import Tournament

_TABLE = select(*tournament_matches.c["tournament_id", "number"]).where(
    tournament_matches.c.match_id == bindparam("match")
)
_event = tournament_events.c.event
_SCORE = select(_event).where(
    tournament_events.c.tournament_id == bindparam("id"),
    _event["type"].astext == "match_scored",
    _event["meeting"]["match_id"].astext == bindparam("match"),
)


async def _handle(connection: AsyncConnection, item: FeedItem) -> None:
    match, given = item.match, {"match": item.match_id}
    # A room has a host, and is no tournament's.
    if match and match.host is not None:
        return
    if not (table := (await connection.execute(_TABLE, given)).first()):
        return
    tournament_id, number = table
    await connection.execute(store.LOCK_SEVERAL)
    if item.type == "match_ended":
        await store.change(connection, tournament_id, await _ending(connection, item, number))
    elif scored := await connection.scalar(_SCORE, given | {"id": tournament_id}):
        annulled = decide.annul(msgspec.convert(scored, MatchScored))
        await store.change(connection, tournament_id, lambda _: annulled)


async def _ending(
    connection: AsyncConnection, item: FeedItem, number: int
) -> Callable[[Tournament], decide.Events]:
    match_id = str(item.match_id)
    match = facts_of((await logs_of(connection, [match_id]))[match_id])
    if match is None or match.summary.hash != item.entry_hash:
        raise LookupError("a tournament's match does not end as the feed says: run tapete audit")
    if match.restored:
        return partial(decide.play_again, match_id=match_id, number=number, new_id=new_id())
    return partial(decide.score, match_id=match_id, given=points.for_match(match))


SCORING = Consumer("tournaments", ("match_ended", "match_voided"), _handle)
