"""A page of matches: first which they are, from an index, and then their summaries."""

from functools import lru_cache, partial
from itertools import product
from typing import Any, NamedTuple, get_args

from sqlalchemy import (
    ColumnElement,
    Executable,
    Integer,
    Select,
    any_,
    bindparam,
    literal,
    select,
    tuple_,
    union_all,
)

from app.database.columns import Id, Time
from app.database.engine import Database
from app.database.paging import TOP, Position, cursor_of, position_of
from app.eventstore.projections.match_summaries import match_summaries
from app.eventstore.projections.player_matches import player_matches
from app.eventstore.tables import among, matches
from app.features.matches.summaries import summaries_of
from domain.match.state import Status
from domain.match.views import Summary
from domain.refusals import InvalidInput
from domain.registry import GameRegistry


class Listed(NamedTuple):
    summary: Summary
    # Those of the player whose list it is.
    seats: list[int]


class Selection(NamedTuple):
    """Which matches to list: a player's, or else the public ones, with the `private` or without."""

    games: tuple[str, ...]
    status: Status | None = None
    player_id: str | None = None
    my_turn: bool = False
    private: bool = False


class Pages:
    def __init__(self, database: Database, registry: GameRegistry) -> None:
        self._database = database
        self._games = tuple(game.id for game in registry)

    def games(self, only: str | None) -> tuple[str, ...]:
        if only is not None and only not in self._games:
            known = ", ".join(self._games)
            raise InvalidInput("game", f"one of {known}", f"uno de {known}")
        return self._games if only is None else (only,)

    async def page(
        self, which: Selection, cursor: str | None, limit: int
    ) -> tuple[list[Listed], str | None]:
        """The items, and the cursor of the next page."""
        # One more than asked for tells whether there is a next page.
        found = await self._positions(
            which, TOP if cursor is None else position_of(cursor), limit + 1
        )
        ids = [each.match_id for each in found[:limit]]
        summaries = await summaries_of(self._database, ids)
        listed = [_listed(summaries[each], which.player_id) for each in ids if each in summaries]
        # A match may have moved on between the two queries.
        items = [each for each in listed if _fits(each, which)]
        return items, cursor_of(found[limit - 1]) if len(found) > limit else None

    async def _positions(self, which: Selection, after: Position, limit: int) -> list[Position]:
        statement, given = page_statement(which, after, limit)
        rows = [] if statement is None else list(await self._database.rows(statement, given))
        if in_play := [row.match_id for row in rows if row.at is None]:
            latest = MY_TURN if which.my_turn else LAST_MOVED
            rows += await self._database.rows(latest, given | {"match_ids": in_play})
        return sorted((Position(*row) for row in rows if row.at), reverse=True)[:limit]


def _listed(summary: Summary, player_id: str | None) -> Listed:
    seats = [each.seat for each in summary.seats if player_id and each.player_id == player_id]
    return Listed(summary, seats)


def _fits(listed: Listed, which: Selection) -> bool:
    awaited = any(seat in listed.summary.awaiting for seat in listed.seats)
    return which.status in (None, listed.summary.status) and (awaited or not which.my_turn)


def page_statement(
    which: Selection, after: Position, limit: int
) -> tuple[Executable | None, dict[str, Any]]:
    statuses = [each for each in get_args(Status) if which.status in (None, each)]
    wanted = tuple(each for each in statuses if each == "playing" or not which.my_turn)
    statement = _page(which.games, wanted, which.player_id is not None, which.private)
    return statement, {"player": which.player_id, "at": after.at, "id": after.match_id, "n": limit}


# These go into the statement's text. Without them, a plan for any values looks so costly that
# PostgreSQL makes a new one for each page.
_LIMIT = bindparam("n", type_=Integer, literal_execute=True)
_spelled = partial(literal, literal_execute=True)


def _newest(at: Any, *conditions: ColumnElement[bool]) -> Select[Any, Any]:
    match_id = at.table.c.match_id
    older = tuple_(at, match_id) < tuple_(bindparam("at", type_=Time), bindparam("id", type_=Id))
    found = select(at.label("at"), match_id).where(older, *conditions)
    return found.order_by(at.desc(), match_id.desc()).limit(_LIMIT)


_player = bindparam("player", type_=Id)
# A move writes to no index, so a player's matches in play are all read, and sorted by their heads.
LAST_MOVED = _newest(matches.c.at, among(matches.c.match_id))
MY_TURN = LAST_MOVED.where(_player == any_(matches.c.awaited))


@lru_cache(maxsize=128)
def _page(
    games: tuple[str, ...], statuses: tuple[str, ...], mine: bool, private: bool
) -> Executable | None:
    """One index serves every filter: each combination of their values is a run of it."""
    table, runs = player_matches if mine else match_summaries, []
    for status, game in product(statuses, games):
        kind = (table.c.status == _spelled(status)) & (table.c.game == _spelled(game))
        if not mine:
            shown = [table.c.public, ~table.c.public] if private else [table.c.public]
            runs += [_newest(table.c.created_at, kind, each) for each in shown]
        elif status == "playing":
            rows = select(table.c.changed_at.label("at"), table.c.match_id)
            runs.append(rows.where(kind, table.c.player_id == _player))
        else:
            runs.append(_newest(table.c.changed_at, kind, table.c.player_id == _player))
    return union_all(*runs) if runs else None
