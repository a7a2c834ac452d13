"""Pages of matches, and the matches that the server must act on. All come from the read models."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, get_args

import msgspec
from sqlalchemy import (
    Column,
    ColumnElement,
    Integer,
    Text,
    all_,
    bindparam,
    cast,
    null,
    select,
    tuple_,
    union_all,
)
from sqlalchemy.dialects.postgresql import ARRAY

from app.store.compiled import Statement
from app.store.database import Database
from app.store.tables import Id, Time, match_summaries, player_matches, room_leases
from domain.match.state import Status
from domain.match.views import Summary


class Position(NamedTuple):
    """A place in a list: the page after it holds what is older."""

    at: datetime
    match_id: str


TOP = Position(datetime(9999, 1, 1, tzinfo=UTC), "00000000-0000-0000-0000-000000000000")


class Listed(NamedTuple):
    position: Position
    summary: Summary
    seats: list[int]


class Selection(NamedTuple):
    """Which matches to list: a player's, or else the public ones."""

    games: tuple[str, ...]
    status: Status | None = None
    player_id: str | None = None
    my_turn: bool = False


async def page(database: Database, which: Selection, after: Position, limit: int) -> list[Listed]:
    statement, parameters = page_statement(which, after, limit)
    if statement is None:
        return []
    return [
        Listed(Position(at, match_id), _with_code(summary, code), seats or [])
        for at, match_id, seats, summary, code in await database.rows(statement, parameters)
    ]


def page_statement(
    which: Selection, after: Position, limit: int
) -> tuple[Statement | None, dict[str, Any]]:
    statement = _page(which.games, which.status, which.player_id is not None, which.my_turn)
    return statement, {"player": which.player_id, "at": after.at, "id": after.match_id, "n": limit}


def _with_code(document: str, code: str | None) -> Summary:
    summary = msgspec.json.decode(document, type=Summary)
    return msgspec.structs.replace(summary, code=code) if summary.status == "lobby" else summary


@lru_cache(maxsize=128)
def _page(
    games: tuple[str, ...], status: Status | None, mine: bool, my_turn: bool
) -> Statement | None:
    """One index serves every filter: each combination is a run of it, and the runs are merged."""
    at: Column[Any] = player_matches.c.changed_at if mine else match_summaries.c.created_at
    table = at.table
    limit = bindparam("n", type_=Integer)
    older = tuple_(at, table.c.match_id) < tuple_(
        bindparam("at", type_=Time), bindparam("id", type_=Id)
    )
    runs = [
        select(at.label("at"), table.c.match_id, (table.c.seats if mine else null()).label("seats"))
        .where(table.c.status == each_status, table.c.game == game, whose, older)
        .order_by(at.desc(), table.c.match_id.desc())
        .limit(limit)
        for each_status, game in product([status] if status else get_args(Status), games)
        for whose in (_mine(each_status, my_turn) if mine else [match_summaries.c.public])
    ]
    if not runs:
        return None
    merged = union_all(*runs).subquery()
    found = select(merged).order_by(merged.c.at.desc(), merged.c.match_id.desc()).limit(limit)
    top = found.subquery()
    return (
        select(top, cast(match_summaries.c.summary, Text), room_leases.c.code)
        .join_from(top, match_summaries, match_summaries.c.match_id == top.c.match_id)
        .outerjoin(
            room_leases,
            (room_leases.c.match_id == top.c.match_id) & (match_summaries.c.status == "lobby"),
        )
        .order_by(top.c.at.desc(), top.c.match_id.desc())
    )


def _mine(status: str, only_my_turn: bool) -> list[ColumnElement[bool]]:
    turns = ([True] if status == "playing" else []) + ([] if only_my_turn else [False])
    player = player_matches.c.player_id == bindparam("player")
    return [player & (player_matches.c.my_turn == turn) for turn in turns]


def _waiting_since(since: Column[Any], limit: str) -> Any:
    match_id = match_summaries.c.match_id
    return (
        select(match_id)
        .where(since <= bindparam(limit), match_id != all_(bindparam("busy", type_=ARRAY(Id))))
        .order_by(since)
        .limit(bindparam("n", type_=Integer))
    )


_DUE = union_all(
    _waiting_since(match_summaries.c.due_at, "now"),
    _waiting_since(match_summaries.c.bot_awaited_at, "bots_before"),
)


async def due(
    database: Database, now: datetime, bots_before: datetime, busy: Sequence[str], limit: int
) -> set[str]:
    """Matches whose time is up, or whose bot has been left waiting."""
    return {row[0] for row in await database.rows(*due_statement(now, bots_before, busy, limit))}


def due_statement(
    now: datetime, bots_before: datetime, busy: Sequence[str], limit: int
) -> tuple[Statement, dict[str, Any]]:
    return _DUE, {"now": now, "bots_before": bots_before, "busy": busy, "n": limit}
