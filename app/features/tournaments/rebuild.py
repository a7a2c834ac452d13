"""Holds what is computed from a tournament's log to that log, while it may be going on."""

from functools import reduce
from typing import Any

import msgspec
from sqlalchemy import func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.eventstore.projections.rebuild import CannotRebuild
from app.features.tournaments import store
from app.features.tournaments.tables import (
    tournament_events,
    tournament_matches,
    tournament_players,
    tournaments,
)
from domain.tournament.events import TournamentEvent
from domain.tournament.state import begin, evolve

TABLES = (tournaments, tournament_matches, tournament_players)

_log = tournament_events.c


async def every_id(database: Database) -> list[str]:
    rows = await database.rows(select(_log.tournament_id).where(_log.version == 1))
    return sorted(row.tournament_id for row in rows)


async def reconcile(database: Database, tournament_id: str, *, repair: bool) -> list[str]:
    """The differences that were found."""
    async with database.transaction() as connection:
        return await _reconcile(connection, tournament_id, repair)


async def _reconcile(connection: AsyncConnection, tournament_id: str, repair: bool) -> list[str]:
    this = select(tournaments).where(tournaments.c.tournament_id == tournament_id)
    head = (await connection.execute(this.with_for_update())).mappings().first()
    whole = select(tournament_events).where(_log.tournament_id == tournament_id)
    log = (await connection.execute(whole.order_by(_log.version))).all()
    try:
        events: list[Any] = msgspec.convert([row.event for row in log], list[TournamentEvent])
        state = reduce(evolve, events[1:], begin(events[0]))
    except (ValueError, LookupError, AttributeError, ArithmeticError):
        raise CannotRebuild("its log cannot be read") from None
    if state.version != log[-1].version:
        raise CannotRebuild("its log lacks a version")

    wrong, row = [], store.head_of(state) | {"created_at": log[0].at}
    if not head or {**head, **row} != head or store.is_due(state) != bool(head["due_at"]):
        wrong.append(tournaments.name)
        if repair:
            row["due_at"] = func.now() if store.is_due(state) else None
            adding = insert(tournaments).values(tournament_id=tournament_id, **row)
            await connection.execute(
                adding.on_conflict_do_update(index_elements=tournaments.primary_key, set_=row)
            )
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
