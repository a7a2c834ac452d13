"""Holds what is computed from a tournament's log to that log, while it may be going on."""

from functools import reduce
from typing import Any

import msgspec
from sqlalchemy import exists, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.eventstore.projections.projection import CannotRebuild, Projection
from app.features.audits.untouched import require_untouched
from app.features.tournaments import auditing, store
from app.features.tournaments.scoring import SCORING
from app.features.tournaments.tables import (
    tournament_events,
    tournament_matches,
    tournament_players,
    tournaments,
)
from app.jobs.tables import jobs
from domain.tournament.events import TournamentEvent
from domain.tournament.evolve import begin, evolve

_log = tournament_events.c


async def _reconcile(database: Database, tournament_id: str, repair: bool) -> list[str]:
    if await auditing.faults(database, tournament_id):
        raise CannotRebuild("its log contradicts its rules or its matches; see `tapete audit`")
    async with database.transaction() as connection:
        differences = await _compare(connection, tournament_id, False)
    if not (differences and repair):
        return differences
    scored = select(_log.event["meeting"]["match_id"].astext).where(
        _log.tournament_id == tournament_id, _log.event["type"].astext == "match_scored"
    )
    for (match_id,) in await database.rows(scored):
        await require_untouched(database, match_id)
    async with database.transaction() as connection:
        return await _compare(connection, tournament_id, True)


PROJECTION = Projection(
    "tournament {}",
    (tournaments, tournament_matches, tournament_players),
    auditing.every_id,
    _reconcile,
    SCORING.lags,
)


async def _compare(connection: AsyncConnection, tournament_id: str, repair: bool) -> list[str]:
    this = select(tournaments).where(tournaments.c.tournament_id == tournament_id)
    head = (await connection.execute(this.with_for_update())).mappings().first()
    whole = select(tournament_events).where(_log.tournament_id == tournament_id)
    log = (await connection.execute(whole.order_by(_log.version))).all()
    events: list[Any] = msgspec.convert([row.event for row in log], list[TournamentEvent])
    # The stored state is as of its own version.
    folded = max(head["version"], 1) if head else len(events)
    if folded > len(events):
        raise CannotRebuild(f"its log ends at version {len(events)}, not at {folded}")
    saved = reduce(evolve, events[1:folded], begin(events[0]))
    state = reduce(evolve, events[folded:], saved)

    wrong, row = [], store.head_of(saved) | {"created_at": log[0].at}
    # A state that an earlier release stored lacks the fields that have come since.
    if not head or {**head, **row} != {**head, "state": store.as_now_stored(head["state"])}:
        wrong.append(tournaments.name)
        if repair:
            adding = insert(tournaments).values(tournament_id=tournament_id, **row)
            await connection.execute(
                adding.on_conflict_do_update(index_elements=tournaments.primary_key, set_=row)
            )
    its_job = select(exists().where(store.DIRECT.row(tournament_id)))
    if store.is_due(state) and not await connection.scalar(its_job):
        wrong.append(jobs.name)
        if repair:
            await store.DIRECT.enqueue(connection, tournament_id)
    for table, rows in store.indexed(tournament_id, events).items():
        its = table.c.tournament_id == tournament_id
        stored = await connection.execute(select(table).where(its))
        if set(map(tuple, stored)) != {tuple(each.values()) for each in rows}:
            wrong.append(table.name)
            if repair:
                await connection.execute(table.delete().where(its))
            if repair and rows:
                await connection.execute(insert(table).on_conflict_do_nothing(), rows)
    return [f"{name}: wrong rows" for name in wrong]
