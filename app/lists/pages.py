"""The query for a page of matches, which reads only the projections."""

from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, get_args

import msgspec
from sqlalchemy import (
    Column,
    ColumnElement,
    Executable,
    Integer,
    Table,
    Text,
    bindparam,
    cast,
    null,
    select,
    tuple_,
    union_all,
)

from app.database.columns import Id, Time
from app.database.engine import Database
from app.eventstore.tables import room_leases
from app.lists.cursors import TOP, Position, cursor_of, position_of
from app.projections.match_summaries import match_summaries
from app.projections.player_matches import player_matches
from domain.match.state import Status
from domain.match.views import Summary
from domain.refusals import InvalidInput
from domain.shelf import Shelf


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


class Pages:
    def __init__(self, database: Database, shelf: Shelf) -> None:
        self._database = database
        self._games = tuple(game.id for game in shelf)

    def games(self, only: str | None) -> tuple[str, ...]:
        if only is not None and only not in self._games:
            raise InvalidInput("game", f"one of {', '.join(self._games)}")
        return self._games if only is None else (only,)

    async def page(
        self, which: Selection, cursor: str | None, limit: int
    ) -> tuple[list[Listed], str | None]:
        """The items, and the cursor of the next page."""
        after = TOP if cursor is None else position_of(cursor)
        # One more than asked for tells whether there is a next page.
        statement, parameters = page_statement(which, after, limit + 1)
        rows = [] if statement is None else await self._database.rows(statement, parameters)
        shown = [
            Listed(Position(at, match_id), _with_code(summary, code), seats or [])
            for at, match_id, seats, summary, code in rows[:limit]
            if summary
        ]
        return shown, cursor_of(shown[-1].position) if len(rows) > limit else None


def page_statement(
    which: Selection, after: Position, limit: int
) -> tuple[Executable | None, dict[str, Any]]:
    statement = _page(which.games, which.status, which.player_id is not None, which.my_turn)
    return statement, {"player": which.player_id, "at": after.at, "id": after.match_id, "n": limit}


def _with_code(document: str, code: str | None) -> Summary:
    summary = msgspec.json.decode(document, type=Summary)
    return msgspec.structs.replace(summary, code=code) if summary.status == "lobby" else summary


@lru_cache(maxsize=128)
def _page(
    games: tuple[str, ...], status: Status | None, mine: bool, my_turn: bool
) -> Executable | None:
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

    def of_each(value: Any, table: Table) -> Any:
        # Not a join, for which the planner might read the whole of a table that seems small.
        return select(value).where(table.c.match_id == top.c.match_id).scalar_subquery()

    summary = of_each(cast(match_summaries.c.summary, Text), match_summaries)
    code = of_each(room_leases.c.code, room_leases)
    return select(top, summary, code).order_by(top.c.at.desc(), top.c.match_id.desc())


def _mine(status: str, only_my_turn: bool) -> list[ColumnElement[bool]]:
    turns = ([True] if status == "playing" else []) + ([] if only_my_turn else [False])
    player = player_matches.c.player_id == bindparam("player")
    return [player & (player_matches.c.my_turn == turn) for turn in turns]
