"""The queries by which any number of nodes pair seeks, each seek once."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import any_, bindparam, exists, func, insert, select, update
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.columns import Id, Time
from app.database.engine import Database
from app.features.players.tables import IN_GOOD_STANDING, players
from app.features.presence.store import streaming
from app.features.seeks.seating import Waiting
from app.features.seeks.tables import pairings, seeks
from app.runtime.ids import new_id

# A seek whose player's stream is open is never left with less time than this.
_MARGIN = timedelta(seconds=5)
# The node that tried to make an invitation gets this long, before another tries.
_PATIENCE = timedelta(seconds=3)


class Queue(NamedTuple):
    """Seeks meet only those with the same terms."""

    game: str
    seats: int
    turn_seconds: int


class Pairing(NamedTuple):
    match_id: str
    game: str
    seats: int
    turn_seconds: int
    player_ids: list[str]


_now, _ids = bindparam("now", type_=Time), any_(bindparam("ids", type_=ARRAY(Id)))
_unpaired = seeks.c.match_id.is_(None)
# No statement here waits for a row that another holds, so nodes cannot deadlock.
_free = select(seeks.c.seek_id).where(_unpaired).with_for_update(skip_locked=True).correlate(None)

_ANY = select(exists().where(_unpaired) | exists(pairings.select()))
_PROLONG = (
    update(seeks)
    .where(
        seeks.c.seek_id.in_(
            _free.where(seeks.c.expires_at < _now + _MARGIN, streaming(seeks.c.player_id))
        )
    )
    .values(expires_at=_now + 2 * _MARGIN)
)
_EXPIRE = seeks.delete().where(seeks.c.seek_id.in_(_free.where(seeks.c.expires_at <= _now)))
_WAITING = (
    select(*seeks.c[Queue._fields], *seeks.c[Waiting._fields])
    .join_from(seeks, players)
    .where(_unpaired, seeks.c.expires_at > _now, IN_GOOD_STANDING)
)
_ALONE = select(func.pg_try_advisory_xact_lock(func.hashtext("tapete: pairing seeks")))
_HOLD = _free.add_columns(seeks.c.since).where(seeks.c.seek_id == _ids)
_PAIR = update(seeks).where(seeks.c.seek_id == bindparam("seek"))
_overdue = select(pairings.c.match_id).where(pairings.c.tried_at < _now - _PATIENCE)
_TAKE_OVER = (
    update(pairings)
    .where(pairings.c.match_id.in_(_overdue.with_for_update(skip_locked=True)))
    .values(tried_at=_now)
    .returning(*pairings.c[Pairing._fields])
)
_FORGET = pairings.delete().where(pairings.c.match_id == _ids)


async def any_work(database: Database) -> bool:
    [(found,)] = await database.rows(_ANY)
    return bool(found)


async def prolong(database: Database, now: datetime) -> None:
    await database.rows(_PROLONG, {"now": now})


async def expire(database: Database, now: datetime) -> None:
    await database.rows(_EXPIRE, {"now": now})


async def queues(database: Database, now: datetime) -> dict[Queue, list[Waiting]]:
    found = defaultdict(list)
    for game, seats, turn_seconds, *seek in await database.rows(_WAITING, {"now": now}):
        found[Queue(game, seats, turn_seconds)].append(Waiting(*seek))
    return found


async def claim(
    database: Database, tables: Sequence[tuple[Queue, list[Waiting]]], now: datetime
) -> list[Pairing]:
    """Gives a match's id to each table whose seeks are all still as they were read."""
    async with database.transaction() as connection:
        # Two nodes at once would each hold some of a table's seeks, and neither could pair them.
        if not await connection.scalar(_ALONE):
            return []
        ids = [seek.seek_id for _, table in tables for seek in table]
        held = {tuple(row) for row in await connection.execute(_HOLD, {"ids": ids})}
        claimed = {
            new_id(): (queue, table)
            for queue, table in tables
            if all((seek.seek_id, seek.since) in held for seek in table)
        }
        made = [
            Pairing(match_id, *queue, [seek.player_id for seek in table])
            for match_id, (queue, table) in claimed.items()
        ]
        if made:
            paired = [
                {"seek": seek.seek_id, "match_id": match_id}
                for match_id, (_, table) in claimed.items()
                for seek in table
            ]
            await connection.execute(_PAIR, paired)
            rows = [each._asdict() | {"tried_at": now} for each in made]
            await connection.execute(insert(pairings), rows)
        return made


async def take_over(database: Database, now: datetime) -> list[Pairing]:
    """Those whose node may have died before it made their invitations."""
    return [Pairing(*row) for row in await database.rows(_TAKE_OVER, {"now": now})]


async def forget(database: Database, match_ids: Sequence[str]) -> None:
    await database.rows(_FORGET, {"ids": match_ids})


async def erase(connection: AsyncConnection, player_id: str, erased_id: str) -> None:
    """The player's seeks go with its row of `players`."""
    ids = pairings.c.player_ids
    old, new = bindparam("old", player_id, Id), bindparam("new", erased_id, Id)
    await connection.execute(
        update(pairings).where(old == any_(ids)).values({ids: func.array_replace(ids, old, new)})
    )
