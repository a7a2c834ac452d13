"""A page of matches: first which they are, from an index, and then their summaries."""

from functools import lru_cache, partial
from itertools import product
from typing import Annotated, Any, NamedTuple, get_args

from litestar.params import QueryParameter
from sqlalchemy import (
    Executable,
    any_,
    bindparam,
    literal,
    select,
    union_all,
)

from app.database.columns import Id
from app.database.engine import Database
from app.database.paging import AnyRow, Found, Pager
from app.eventstore.projections.match_summaries import match_summaries
from app.eventstore.projections.player_matches import player_matches
from app.eventstore.tables import among, matches
from app.features.matches.summaries import summaries_of
from domain.match.state import Status
from domain.match.views import Summary
from domain.refusals import InvalidInput
from domain.registry import GameRegistry

WithStatus = Annotated[Status | None, QueryParameter(description="Only matches with this status.")]
OfGame = Annotated[str | None, QueryParameter(description="Only matches of this game.")]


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


class MatchLists:
    def __init__(self, database: Database, registry: GameRegistry) -> None:
        self._database = database
        self._games = tuple(game.id for game in registry)

    def games(self, only: str | None) -> tuple[str, ...]:
        if only is not None and only not in self._games:
            known = ", ".join(self._games)
            raise InvalidInput("game", f"one of {known}", f"uno de {known}")
        return self._games if only is None else (only,)

    async def page(self, which: Selection, cursor: str | None, limit: int) -> Found[Listed]:
        keys, following = BY_LAST_MOVE.cut(await self._keys(which, cursor, limit), limit)
        ids = [match_id for _, match_id in keys]
        summaries = await summaries_of(self._database, ids)
        listed = [_listed(summaries[each], which.player_id) for each in ids if each in summaries]
        # A match may have moved on between the two queries.
        return Found([each for each in listed if _fits(each, which)], following)

    async def with_ids(self, lowest: str, highest: str, limit: int) -> list[Summary]:
        ids = select(matches.c.match_id).where(matches.c.match_id.between(lowest, highest))
        rows = await self._database.rows(ids.order_by(matches.c.match_id).limit(limit))
        return [*(await summaries_of(self._database, [row.match_id for row in rows])).values()]

    async def _keys(self, which: Selection, cursor: str | None, limit: int) -> list[AnyRow]:
        statement, given = page_statement(which, cursor, limit)
        rows = [] if statement is None else list(await self._database.rows(statement, given))
        if in_play := [match_id for at, match_id in rows if at is None]:
            latest = MY_TURN if which.my_turn else LAST_MOVED
            rows += await self._database.rows(latest, given | {"match_ids": in_play})
        return sorted((row for row in rows if row[0]), key=tuple, reverse=True)


def _listed(summary: Summary, player_id: str | None) -> Listed:
    seats = [each.seat for each in summary.seats if player_id and each.player_id == player_id]
    return Listed(summary, seats)


def _fits(listed: Listed, which: Selection) -> bool:
    awaited = any(seat in listed.summary.awaiting for seat in listed.seats)
    return which.status in (None, listed.summary.status) and (awaited or not which.my_turn)


def page_statement(
    which: Selection, cursor: str | None, limit: int
) -> tuple[Executable | None, dict[str, Any]]:
    statuses = [each for each in get_args(Status) if which.status in (None, each)]
    wanted = tuple(each for each in statuses if each == "playing" or not which.my_turn)
    statement = _page(which.games, wanted, which.player_id is not None, which.private)
    return statement, {"player": which.player_id, **BY_LAST_MOVE.parameters(cursor, limit)}


# As with a page's limit, PostgreSQL would otherwise make a new plan for each page.
_spelled = partial(literal, literal_execute=True)
_player = bindparam("player", type_=Id)

# Every list's key is a time and a match's id, so one pager's cursors serve them all.
BY_LAST_MOVE = Pager(*matches.c["at", "match_id"])
_NEWEST = Pager(*match_summaries.c["created_at", "match_id"]).select()
_LAST_CHANGED = Pager(*player_matches.c["changed_at", "match_id"]).select()
# A move writes to no index, so a player's matches in play are all read, and sorted by their heads.
LAST_MOVED = BY_LAST_MOVE.select().where(among(matches.c.match_id))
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
            runs += [_NEWEST.where(kind, each) for each in shown]
        elif status == "playing":
            rows = select(table.c.changed_at, table.c.match_id)
            runs.append(rows.where(kind, table.c.player_id == _player))
        else:
            runs.append(_LAST_CHANGED.where(kind, table.c.player_id == _player))
    return union_all(*runs) if runs else None
