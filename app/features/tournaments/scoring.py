"""The consumer that gives a tournament its points, as its matches end or are voided."""

from fractions import Fraction
from functools import partial

import msgspec
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.eventstore.tables import entries
from app.features.feed.consumers import Consumer
from app.features.feed.items import FeedItem
from app.features.tournaments import store
from app.features.tournaments.tables import tournament_events, tournament_matches
from app.runtime.ids import new_id
from domain.match.views import Summary
from domain.tournament import decide, points
from domain.tournament.events import MatchScored

_TABLE = select(*tournament_matches.c["tournament_id", "number"]).where(
    tournament_matches.c.match_id == bindparam("match")
)
_event = tournament_events.c.event
_SCORE = select(_event).where(
    tournament_events.c.tournament_id == bindparam("id"),
    _event["type"].astext == "match_scored",
    _event["meeting"]["match_id"].astext == bindparam("match"),
)
# One statement, so that an erasure cannot change an id between the invitation and the seat.
_LOBBY = (
    select(entries.c.command["invite"], entries.c.events)
    .where(entries.c.match_id == bindparam("match"))
    .order_by(entries.c.version)
)


async def _handle(connection: AsyncConnection, item: FeedItem) -> None:
    match, given = item.match, {"match": item.match_id}
    # A room has a host, and is no tournament's.
    if match and match.host is not None:
        return
    if not (table := (await connection.execute(_TABLE, given)).first()):
        return
    tournament_id, number = table
    if match is None:
        raise LookupError("a tournament's match has no summary: run tapete rebuild")
    await connection.execute(store.LOCK_SEVERAL)
    if item.type == "match_ended" and match.result and match.result.reason == "restored":
        again = partial(decide.play_again, match_id=match.id, number=number, new_id=new_id())
        await store.change(connection, tournament_id, again)
    elif item.type == "match_ended":
        won = await _points(connection, match)
        await store.change(connection, tournament_id, lambda it: decide.score(it, match.id, won))
    elif scored := await connection.scalar(_SCORE, given | {"id": tournament_id}):
        annulled = decide.annul(msgspec.convert(scored, MatchScored))
        await store.change(connection, tournament_id, lambda _: annulled)


async def _points(connection: AsyncConnection, match: Summary) -> list[Fraction]:
    """In the order of the invitation, which is that of the seats once the match has started."""
    assert match.result
    if match.result.ranks:
        return points.for_ranks(match.result.ranks, [seat.team for seat in match.seats])
    if match.started_at:
        return [Fraction(0)] * len(match.seats)
    log = (await connection.execute(_LOBBY, {"match": match.id})).all()
    invited, events = log[0][0], [event for _, each in log for event in each]
    joined = [event["player_id"] for event in events if event["type"] == "seat_taken"]
    for event in events:
        if event["type"] == "invitation_declined":
            seat = event["seat"]
            declined = invited[event["invitee"]] if seat is None else joined[seat]
            return [Fraction(each != declined) for each in invited]
    return [Fraction(each in joined and match.result.reason == "unanswered") for each in invited]


SCORING = Consumer("tournaments", ("match_ended", "match_voided"), _handle)
