"""Reading a tournament, and adding to its log together with all that is computed from it."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any

import msgspec
from sqlalchemy import Table, Text, any_, bindparam, cast, func, select, update
from sqlalchemy.dialects.postgresql import ARRAY, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.columns import Id
from app.database.engine import Database
from app.features.tournaments.tables import (
    tournament_events,
    tournament_matches,
    tournament_players,
    tournaments,
)
from app.jobs import Kind
from app.runtime.ids import is_id
from domain.refusals import Code, Refusal
from domain.tournament.decide import Events
from domain.tournament.events import (
    Entered,
    MatchReplaced,
    MatchScored,
    RoundPaired,
    ScoreAnnulled,
    TournamentCreated,
    TournamentEvent,
)
from domain.tournament.evolve import begin, evolve
from domain.tournament.state import Tournament

# By a tournament's id: it has a round to pair, or matches to arrange.
DIRECT = Kind[None]("direct_tournament")
# Whoever may lock several tournaments in one transaction takes this first, so none can deadlock.
LOCK_SEVERAL = select(func.pg_advisory_xact_lock(func.hashtext("tapete: tournaments")))

_log = tournament_events.c
_this = tournaments.c.tournament_id == bindparam("id")
_later = select(cast(_log.event, Text)).where(
    _log.tournament_id == tournaments.c.tournament_id, _log.version > tournaments.c.version
)
_STATES = select(
    *tournaments.c["tournament_id", "state"],
    func.array(_later.order_by(_log.version).scalar_subquery()),
).where(tournaments.c.tournament_id == any_(bindparam("ids", type_=ARRAY(Id))))
_LOCK = select(tournaments.c.version).where(_this).with_for_update()
_CREATION = select(_log.event).where(_log.tournament_id == bindparam("id"), _log.version == 1)
_APPEND = insert(tournament_events).values(at=func.now())

_decode = msgspec.json.Decoder(Tournament).decode
_decode_event = msgspec.json.Decoder(TournamentEvent).decode


async def read(database: Database, tournament_id: str) -> Tournament:
    if not (is_id(tournament_id) and (found := await read_all(database, [tournament_id]))):
        raise _not_found()
    return found[tournament_id]


async def read_all(database: Database, ids: Sequence[str]) -> dict[str, Tournament]:
    return _folded(await database.rows(_STATES, {"ids": ids}))


async def states(connection: AsyncConnection, ids: Sequence[str]) -> dict[str, Tournament]:
    return _folded(await connection.execute(_STATES, {"ids": ids}))


def _folded(rows: Iterable[Any]) -> dict[str, Tournament]:
    return {
        tournament_id: reduce(evolve, map(_decode_event, later), _decode(state))
        for tournament_id, state, later in rows
    }


async def creation(database: Database, tournament_id: str) -> TournamentCreated | None:
    rows = await database.rows(_CREATION, {"id": tournament_id})
    return msgspec.convert(rows[0].event, TournamentCreated) if rows else None


async def create(
    connection: AsyncConnection, tournament_id: str, created: TournamentCreated
) -> bool:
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
        state = reduce(evolve, events, state)
        # A score writes only its event, so it costs the same however large the state has grown.
        if not all(isinstance(each, MatchScored | ScoreAnnulled) for each in events):
            await save(connection, tournament_id, state)
        if is_due(state):
            await DIRECT.enqueue(connection, tournament_id)
    return state


async def hold(connection: AsyncConnection, tournament_id: str) -> Tournament:
    if not (is_id(tournament_id) and await connection.scalar(_LOCK, {"id": tournament_id})):
        raise _not_found()
    # Read after the lock, or the events of whoever held it would not be seen.
    return (await states(connection, [tournament_id]))[tournament_id]


async def save(connection: AsyncConnection, tournament_id: str, state: Tournament) -> None:
    await connection.execute(
        update(tournaments).where(_this), {"id": tournament_id, **head_of(state)}
    )


def is_due(state: Tournament) -> bool:
    return state.needs_a_round or state.to_arrange is not None


def head_of(state: Tournament) -> dict[str, Any]:
    encoded = msgspec.json.encode(state).decode()
    return {
        "public": state.terms.public,
        "entrants": len(state.entrants),
        "state": encoded,
        "version": state.version,
    }


def as_now_stored(state: str) -> str:
    try:
        return msgspec.json.encode(_decode(state)).decode()
    except msgspec.DecodeError:
        return state


def indexed(
    tournament_id: str, events: Sequence[TournamentEvent]
) -> dict[Table, list[dict[str, Any]]]:
    """The rows by which a tournament is found from a player or from a match."""
    key = {"tournament_id": tournament_id}
    return {
        tournament_players: [
            {"player_id": each.player_id, **key}
            for each in events
            if isinstance(each, (TournamentCreated, Entered)) and each.player_id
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
