"""Summaries as they stand now, put together from the projection, the head and the room code."""

from collections.abc import Iterable
from contextlib import nullcontext

import msgspec
from sqlalchemy import Text, case, cast, func, select
from sqlalchemy.dialects.postgresql import JSONB

from app.database.columns import row_as_json
from app.database.engine import Database
from app.eventstore.projections.match_summaries import IN_THE_HEAD, match_summaries
from app.eventstore.tables import among, matches, room_leases
from app.runtime.logs import log
from app.runtime.pacing import long_query
from domain.match.views import Summary

_from_head = cast(row_as_json({name: matches.c[name] for name in IN_THE_HEAD}), JSONB)
_voided = case(
    (matches.c.voided, func.jsonb_build_object("voided", True)), else_=func.jsonb_build_object()
)
SUMMARIES = select(
    matches.c.match_id, cast(match_summaries.c.summary.concat(_from_head).concat(_voided), Text)
).where(
    matches.c.match_id == match_summaries.c.match_id,
    among(matches.c.match_id),
    among(match_summaries.c.match_id),
)
CODES = select(room_leases.c.match_id, room_leases.c.code).where(among(room_leases.c.match_id))
_USUAL_PAGE = 50
_decode = msgspec.json.Decoder(Summary).decode


async def summaries_of(database: Database, match_ids: Iterable[str]) -> dict[str, Summary]:
    """A lobby's has its `code`, whoever may see it. A missing or damaged one is left out."""
    found, wanted = {}, list(match_ids)
    async with long_query() if len(wanted) > _USUAL_PAGE else nullcontext():
        rows = await database.rows(SUMMARIES, {"match_ids": wanted}) if wanted else ()
    for match_id, document in rows:
        try:
            found[match_id] = _decode(document)
        except (msgspec.DecodeError, RecursionError):
            log.error("summary_damaged", match_id=match_id, advice="run tapete rebuild")
    if lobbies := [match_id for match_id, each in found.items() if each.status == "lobby"]:
        for match_id, code in await database.rows(CODES, {"match_ids": lobbies}):
            found[match_id] = msgspec.structs.replace(found[match_id], code=code)
    return found
