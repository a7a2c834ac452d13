"""The queries by which seeks are paired, each seek once."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Text, any_, bindparam, cast, exists, func, select, update
from sqlalchemy.dialects.postgresql import ARRAY, JSONB
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.columns import Id, Time
from app.database.engine import Database
from app.features.blocks.tables import blocks
from app.features.players.tables import IN_GOOD_STANDING, players
from app.features.presence.store import streaming
from app.features.seeks.seating import Waiting
from app.features.seeks.tables import seeks
from app.jobs import Kind
from app.jobs.leases import has_rested
from app.jobs.removal import Removal
from app.jobs.tables import jobs
from app.runtime.ids import new_id
from domain.values import Value

# A seek whose player's stream is open is never left with less time than this.
_MARGIN = timedelta(seconds=5)
_BETWEEN_TRIES = timedelta(seconds=1)
# As many as one commit takes. More at once would only hold up the moves of other matches.
_INVITED_AT_ONCE = 50


class Queue(NamedTuple):
    """Seeks meet only those with the same terms."""

    game: str
    seats: int
    turn_seconds: int


class Pairing(Value, frozen=True):
    """An invitation that is decided, and perhaps not yet made."""

    match_id: str
    game: str
    seats: int
    turn_seconds: int
    player_ids: list[str]


INVITE = Kind("invite_seekers", list[Pairing])

_now, _game = bindparam("now", type_=Time), bindparam("of_game", type_=Text)
_unpaired = seeks.c.match_id.is_(None)
# No statement here waits for a row that another holds, so nodes cannot deadlock.
_free = select(seeks.c.seek_id).where(_unpaired).with_for_update(skip_locked=True).correlate(None)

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
_waiting = _unpaired & (seeks.c.expires_at > _now) & IN_GOOD_STANDING
_shunned = select(blocks.c.blocked_id).where(blocks.c.player_id == seeks.c.player_id)
_WAITING = (
    select(*seeks.c[Queue._fields], *seeks.c[Waiting._fields[:-1]])
    .add_columns(func.array(_shunned.scalar_subquery(), type_=ARRAY(Id)))
    .join_from(seeks, players)
    .where(_waiting, seeks.c.game == _game)
)
_HOLD = _free.add_columns(seeks.c.since).where(
    seeks.c.seek_id == any_(bindparam("ids", type_=ARRAY(Id)))
)
_PAIR = update(seeks).where(seeks.c.seek_id == bindparam("seek"))


def has_work(games: Sequence[str]) -> ColumnElement[bool]:
    """For a game's job: a table can be made, or a seek is running out."""
    bots_due = seeks.c.since + seeks.c.bots_after * timedelta(seconds=1) <= _now
    in_the_queue = any_(func.array_agg(seeks.c.player_id))
    a_block = exists().where(
        blocks.c.player_id == in_the_queue, blocks.c.blocked_id == in_the_queue
    )
    # A count cannot tell whether those with blocks between them make a table, so it is tried.
    worth_a_try = ~a_block.correlate_except(blocks) | has_rested(_BETWEEN_TRIES)
    a_table = (
        select(seeks.c.seats)
        .join_from(seeks, players)
        .where(_waiting, seeks.c.game == jobs.c.key)
        .group_by(seeks.c.seats, seeks.c.turn_seconds)
        .having(((func.count() >= seeks.c.seats) & worth_a_try) | func.bool_or(bots_due))
    )
    lapses = (seeks.c.expires_at <= _now) | (
        (seeks.c.expires_at < _now + _MARGIN) & streaming(seeks.c.player_id)
    )
    # Another node may offer games that this one lacks.
    ours = jobs.c.key == any_(bindparam("games", games, type_=ARRAY(Text)))
    return ours & (exists(a_table.correlate(jobs)) | exists().where(_unpaired, lapses))


async def prolong(database: Database, now: datetime) -> None:
    await database.rows(_PROLONG, {"now": now})


async def expire(database: Database, now: datetime) -> None:
    await database.rows(_EXPIRE, {"now": now})


async def queues(database: Database, game: str, now: datetime) -> dict[Queue, list[Waiting]]:
    found = defaultdict(list)
    for _, seats, turn_seconds, *seek in await database.rows(
        _WAITING, {"of_game": game, "now": now}
    ):
        found[Queue(game, seats, turn_seconds)].append(Waiting(*seek))
    return found


async def claim(database: Database, tables: Sequence[tuple[Queue, list[Waiting]]]) -> list[Pairing]:
    """Gives a match's id to each table whose seeks are all still as they were read."""
    async with database.transaction() as connection:
        ids = [seek.seek_id for _, table in tables for seek in table]
        held = {tuple(row) for row in await connection.execute(_HOLD, {"ids": ids})}
        made, paired = [], list[dict[str, str]]()
        for queue, table in tables:
            if all((seek.seek_id, seek.since) in held for seek in table):
                made.append(Pairing(new_id(), *queue, [seek.player_id for seek in table]))
                paired += [{"seek": seek.seek_id, "match_id": made[-1].match_id} for seek in table]
        if paired:
            await connection.execute(_PAIR, paired)
        for start in range(0, len(made), _INVITED_AT_ONCE):
            batch = made[start : start + _INVITED_AT_ONCE]
            await INVITE.enqueue(connection, batch[0].match_id, batch)
        return made


async def erase(connection: AsyncConnection, removal: Removal) -> None:
    """The player's seeks go with its row of `players`."""
    stored = cast(jobs.c.progress, Text)
    naming = update(jobs).where(jobs.c.kind == INVITE.name, stored.contains(removal.player_id))
    renamed = func.replace(stored, removal.player_id, removal.new_id)
    await connection.execute(naming.values(progress=cast(renamed, JSONB)))
