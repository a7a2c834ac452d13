"""Whoever declines or ignores a pairing must wait before the next seek, longer each time."""

from datetime import datetime, timedelta

from sqlalchemy import Subquery, bindparam, func, literal, select
from sqlalchemy.dialects.postgresql import Insert, insert

from app.database.engine import Database
from app.eventstore.append import Append, InlineWrite
from app.eventstore.tables import matches
from app.features.seeks.tables import paired_as
from app.features.seeks.tables import seek_pauses as pauses
from app.http.limits import TryLater
from domain.match.state import Match
from domain.refusals import Code

_FIRST_SECONDS, _MOST_SECONDS = 10, 600
_OF_A_PLAYER = select(pauses).filter_by(player_id=bindparam("player_id"))


async def require_none(database: Database, player_id: str, now: datetime) -> None:
    for pause in await database.rows(_OF_A_PLAYER, {"player_id": player_id}):
        if (left := pause.began_at + timedelta(seconds=pause.seconds) - now) > timedelta(0):
            why = "You have declined or ignored a match that you sought"
            spanish = "Has rechazado o ignorado una partida que buscabas"
            raise TryLater(Code.RATE_LIMITED, why, spanish, left.total_seconds())


def at_fault(match: Match) -> list[str]:
    """Those for whom an invitation has failed."""
    if match.declined_by:
        return [match.declined_by]
    expired = match.result and match.result.reason == "unanswered"
    return [each for each in match.invite if expired and not match.seats_of(each)]


def _begun(append: Append) -> list[dict[str, str]]:
    match = append.step.match
    row = {"match_id": match.id, "began_at": match.at}
    return [] if match.creator_id else [row | {"player_id": each} for each in at_fault(match)]


def _begin(rows: Subquery) -> Insert:
    # A player may fail two pairings in one commit. The order rules out a deadlock.
    failed = select(rows.c.player_id, literal(_FIRST_SECONDS), func.max(rows.c.began_at))
    once = failed.where(paired_as(rows)).group_by(rows.c.player_id).order_by(rows.c.player_id)
    adding = insert(pauses).from_select(pauses.c.keys(), once)
    doubled = func.least(2 * pauses.c.seconds, _MOST_SECONDS)
    return adding.on_conflict_do_update(
        index_elements=pauses.primary_key,
        set_={"seconds": doubled, "began_at": adding.excluded.began_at},
    )


def _forgiven(append: Append) -> list[dict[str, str]]:
    """A match alone with bots counts only if it was sought, or no pause would hold anybody."""
    match = append.step.match
    people = {seat.player_id for seat in match.seats if seat.player_id}
    if match.status != "finished" or (match.creator_id and len(people) == 1):
        return []
    stayed = people - {seat.player_id for seat in match.seats if seat.left_by == "timed_out"}
    return [{"match_id": match.id, "player_id": each} for each in stayed]


WRITES = (
    InlineWrite(
        "pauses_begun", (matches.c.match_id, *pauses.c["player_id", "began_at"]), _begun, _begin
    ),
    InlineWrite(
        "pauses_forgiven",
        (matches.c.match_id, pauses.c.player_id),
        _forgiven,
        lambda rows: pauses.delete().where(pauses.c.player_id == rows.c.player_id),
    ),
)
