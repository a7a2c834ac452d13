"""Reading a tournament, and adding to its log together with all that is computed from it."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import msgspec
from sqlalchemy import Table, bindparam, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.features.tournaments.tables import (
    tournament_events,
    tournament_matches,
    tournament_players,
    tournaments,
)
from app.runtime.ids import is_id
from domain.refusals import Code, Refusal
from domain.tournament.decide import Events
from domain.tournament.events import Created, Entered, MatchReplaced, RoundPaired, TournamentEvent
from domain.tournament.state import Tournament, begin, evolve, with_player_replaced

# Whoever may lock several tournaments in one transaction takes this first, so none can deadlock.
LOCK_SEVERAL = select(func.pg_advisory_xact_lock(func.hashtext("tapete: tournaments")))

_log = tournament_events.c
_this = tournaments.c.tournament_id == bindparam("id")
_STATE = select(tournaments.c.state).where(_this)
_HOLD = _STATE.with_for_update()
_CREATION = select(_log.event).where(_log.tournament_id == bindparam("id"), _log.version == 1)
_APPEND = insert(tournament_events).values(at=func.now())
_NAMING = (
    select(tournament_players.c.tournament_id)
    .where(tournament_players.c.player_id == bindparam("player"))
    .order_by(tournament_players.c.tournament_id)
)

decode = msgspec.json.Decoder(Tournament).decode


async def read(database: Database, tournament_id: str) -> Tournament:
    if not (is_id(tournament_id) and (rows := await database.rows(_STATE, {"id": tournament_id}))):
        raise _not_found()
    return decode(rows[0].state)


async def creation(database: Database, tournament_id: str) -> Created | None:
    rows = await database.rows(_CREATION, {"id": tournament_id})
    return msgspec.convert(rows[0].event, Created) if rows else None


async def create(connection: AsyncConnection, tournament_id: str, created: Created) -> bool:
    """False if the id is taken."""
    head = insert(tournaments).values(
        tournament_id=tournament_id, created_at=func.now(), **head_of(begin(created))
    )
    if not (await connection.execute(head.on_conflict_do_nothing())).rowcount:
        return False
    await _append(connection, tournament_id, 0, [created])
    return True


async def change(
    connection: AsyncConnection, tournament_id: str, decide: Callable[[Tournament], Events]
) -> Tournament:
    """The state afterwards. It stays locked until the commit, so nothing is decided twice."""
    state = await hold(connection, tournament_id)
    if events := decide(state):
        await _append(connection, tournament_id, state.version, events)
        await save(connection, tournament_id, state := reduce(evolve, events, state))
    return state


async def hold(connection: AsyncConnection, tournament_id: str) -> Tournament:
    stored = is_id(tournament_id) and await connection.scalar(_HOLD, {"id": tournament_id})
    if not stored:
        raise _not_found()
    return decode(stored)


async def save(connection: AsyncConnection, tournament_id: str, state: Tournament) -> None:
    due_at = func.coalesce(tournaments.c.due_at, func.now()) if is_due(state) else None
    saving = update(tournaments).where(_this).values(due_at=due_at, **head_of(state))
    await connection.execute(saving, {"id": tournament_id})


def is_due(state: Tournament) -> bool:
    return state.needs_a_round or state.to_arrange is not None


def head_of(state: Tournament) -> dict[str, Any]:
    encoded = msgspec.json.encode(state).decode()
    return {"public": state.terms.public, "entrants": len(state.entrants), "state": encoded}


def indexed(
    tournament_id: str, events: Sequence[TournamentEvent]
) -> dict[Table, list[dict[str, Any]]]:
    """The rows by which a tournament is found from a player or from a match."""
    key = {"tournament_id": tournament_id}
    return {
        tournament_players: [
            {"player_id": each.player_id, **key}
            for each in events
            if isinstance(each, (Created, Entered)) and each.player_id
        ],
        tournament_matches: [
            {"match_id": meeting.match_id, **key, "round": each.round, "number": number}
            for each in events
            if isinstance(each, RoundPaired)
            for number, meeting in enumerate(each.meetings)
        ]
        + [
            {"match_id": each.meeting.match_id, **key, "round": each.round, "number": each.number}
            for each in events
            if isinstance(each, MatchReplaced)
        ],
    }


async def naming(database: Database, player_id: str) -> list[str]:
    return [row.tournament_id for row in await database.rows(_NAMING, {"player": player_id})]


async def erase(connection: AsyncConnection, old_id: str, new_id: str) -> None:
    """The one place where an event is ever updated. No table here holds a player's name."""
    await connection.execute(LOCK_SEVERAL)
    for tournament_id in await connection.scalars(_NAMING, {"player": old_id}):
        state = await hold(connection, tournament_id)
        await save(connection, tournament_id, with_player_replaced(state, old_id, new_id))
        await connection.execute(
            update(tournament_events)
            .where(_log.tournament_id == tournament_id, _log.event["player_id"].astext == old_id)
            .values(event=_log.event.concat({"player_id": new_id}))
        )
    named = tournament_players.c.player_id == old_id
    await connection.execute(update(tournament_players).where(named).values(player_id=new_id))


async def _append(
    connection: AsyncConnection, tournament_id: str, version: int, events: Events
) -> None:
    numbered = [
        {"tournament_id": tournament_id, "version": number, "event": msgspec.to_builtins(event)}
        for number, event in enumerate(events, version + 1)
    ]
    await connection.execute(_APPEND, numbered)
    for table, rows in indexed(tournament_id, events).items():
        if rows:
            await connection.execute(insert(table).on_conflict_do_nothing(), rows)


def _not_found() -> Refusal:
    return Refusal(Code.TOURNAMENT_NOT_FOUND, "No tournament has that id.")
