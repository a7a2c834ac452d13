"""Holds a stored tournament to its rules and to its matches, while it may be going on."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import Text, cast, func, select, union

from app.database.engine import Database
from app.eventstore.projections.match_summaries import match_summaries
from app.eventstore.tables import among
from app.features.feed.tables import feed
from app.features.tournaments.results import logs_of
from app.features.tournaments.scoring import SCORING
from app.features.tournaments.tables import tournament_events, tournaments
from app.runtime.ids import is_id
from domain.audit.documents import field
from domain.record.facts import facts_of
from domain.record.findings import Finding
from domain.record.tournaments import KnownMatch, TournamentAudit

_AT_ONCE = 200

_log = tournament_events.c
_STORED = union(
    *(select(cast(each.c.tournament_id, Text)) for each in (tournament_events, tournaments))
)
_named = match_summaries.c.summary["tournament_id"].astext
_NAMED_BY_MATCHES = select(_named).where(_named.is_not(None)).distinct()
_ITEMS = (
    select(feed.c.match_id, func.max(feed.c.position), func.bool_or(feed.c.type == "match_voided"))
    .where(among(feed.c.match_id), feed.c.type.in_(SCORING.types))
    .group_by(feed.c.match_id)
)


async def every_id(database: Database) -> AsyncIterator[str]:
    """Also of a tournament that only its matches still tell of."""
    found = {row[0] for each in (_STORED, _NAMED_BY_MATCHES) for row in await database.rows(each)}
    for tournament_id in sorted(filter(is_id, found)):
        yield tournament_id


async def faults(database: Database, tournament_id: str) -> list[Finding]:
    # In this order, all that the consumer has passed is in the log, and all in the log has been.
    reached = await SCORING.passed(database)
    head = select(tournaments.c.version).where(tournaments.c.tournament_id == tournament_id)
    saved = max((row.version for row in await database.rows(head)), default=0)
    whole = select(_log.version, _log.event).where(_log.tournament_id == tournament_id)
    log = await database.rows(whole.order_by(_log.version))
    named = [each for _, event in log for each in _matches_in(event)]
    known: dict[str, KnownMatch] = {}
    for start in range(0, len(named), _AT_ONCE):
        known |= await _known(database, named[start : start + _AT_ONCE], reached)
    audit = TournamentAudit(tournament_id, known.get)
    found = [*(each for row in log for each in audit.read(*row)), *audit.unfinished()]
    if log and saved > log[-1].version:
        cut = f"Its log ends at version {log[-1].version}, and it had reached {saved}."
        found.append(Finding("tournaments", f"tournament {tournament_id}", cut))
    return found


def _matches_in(event: Any) -> list[str]:
    replaced = [field(event, "meeting")] if field(event, "type") == "match_replaced" else []
    meetings = field(event, "meetings")
    ids = (
        field(each, "match_id") for each in (meetings if isinstance(meetings, list) else replaced)
    )
    return [each for each in ids if isinstance(each, str) and is_id(each)]


async def _known(database: Database, ids: Sequence[str], reached: int) -> dict[str, KnownMatch]:
    items = {match_id: rest for match_id, *rest in await database.rows(_ITEMS, {"match_ids": ids})}
    async with database.transaction() as connection:
        logs = await logs_of(connection, ids)
    known = {}
    for match_id, entries in logs.items():
        last, voided = items.get(match_id, (None, False))
        try:
            facts = facts_of(entries)
        except ValueError:
            facts = None
        known[match_id] = KnownMatch(facts, voided, last is not None and last <= reached)
    return known
