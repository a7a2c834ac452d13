"""Rating a game's matches from some position on, a batch at a time."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Select, Text, any_, bindparam, func, select, true, update
from sqlalchemy.dialects.postgresql import ARRAY, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.columns import Id, rows_from_json
from app.database.engine import Database
from app.database.paging import AnyRow
from app.features.feed.items import LAST_POSITION
from app.features.players.tables import players
from app.features.ratings.tables import rated_seats, ratings
from app.jobs import Again, Kind, Run
from app.runtime.pacing import Lane
from domain.ratings import SIGMAS, Placing, Skill, rate

# By a game's id. Its progress is the position from which the matches have yet to be rated again.
RATE_AGAIN = Kind("rate_again", int)
SEATS_AT_ONCE = 512

# Whoever writes to the tables of ratings takes this first.
LOCK = select(func.pg_advisory_xact_lock(func.hashtext("tapete: ratings")))

_seats = rated_seats.c
_game, _start = bindparam("of_game", type_=Text), bindparam("start", type_=_seats.position.type)
_ids = any_(bindparam("ids", type_=ARRAY(Id)))
_BATCH = (
    select(rated_seats)
    .where(_seats.game == _game, _seats.position >= _start)
    .order_by(_seats.position, _seats.seat)
    .limit(bindparam("most"))
)
_latest = (
    select(*_seats[Skill._fields])
    .where(_seats.player_id == players.c.player_id, _seats.game == _game, _seats.position < _start)
    .where(_seats.mu.is_not(None))
    .order_by(_seats.position.desc())
    .limit(1)
    .lateral()
)
_SKILLS = (
    select(players.c.player_id, _latest)
    .join_from(players, _latest, true())
    .where(players.c.player_id == _ids)
)
_given = rows_from_json("given", _seats["position", "seat", *Skill._fields])
_CORRECT = (
    update(rated_seats)
    .where(_seats.position == _given.c.position, _seats.seat == _given.c.seat)
    .values({name: _given.c[name] for name in Skill._fields})
)
# What `ratings` should hold for some players, given a `start` past the last position.
DUE_RATINGS: Select[*tuple[Any, ...]] = _SKILLS.where(~players.c.erased).with_only_columns(
    players.c.player_id, _game, _latest.c.mu - SIGMAS * _latest.c.sigma, *_latest.c
)
_UNLIST = ratings.delete().where(ratings.c.game == _game, ratings.c.player_id == _ids)
_LIST = insert(ratings).from_select(ratings.c.keys(), DUE_RATINGS)


class Batch(NamedTuple):
    player_ids: list[str]
    # The rows of `rated_seats` that do not hold the right skill, with the right one.
    corrections: list[dict[str, Any]]
    next_start: int | None


async def rate_from(connection: AsyncConnection, game: str, start: int) -> None:
    """What does not fit in one batch is left to a job."""
    batch = await compute(connection, game, start)
    await store(connection, game, batch)
    if batch.next_start is not None:
        await postpone(connection, game, batch.next_start)


async def compute(connection: AsyncConnection, game: str, start: int) -> Batch:
    given = {"of_game": game, "start": start}
    seats = (await connection.execute(_BATCH, given | {"most": SEATS_AT_ONCE})).all()
    # The last match of a full batch may be cut short.
    next_start = seats[-1].position if len(seats) == SEATS_AT_ONCE else None
    seats = [each for each in seats if each.position != next_start]
    ids = list({each.player_id for each in seats})
    before = await connection.execute(_SKILLS, given | {"ids": ids})
    steps = _corrections(seats, {player_id: Skill(*skill) for player_id, *skill in before})
    found = [row async for some in Lane("ratings").batches(steps) for rows in some for row in rows]
    return Batch(ids, found, next_start)


def _corrections(
    seats: Sequence[AnyRow], skills: dict[str, Skill]
) -> Iterator[list[dict[str, Any]]]:
    for _, group in groupby(seats, lambda each: each.position):
        match = list(group)
        skills |= rate(skills, [Placing(each.player_id, each.side, each.rank) for each in match])
        yield [
            {"position": each.position, "seat": each.seat, **skills[each.player_id]._asdict()}
            for each in match
            if skills[each.player_id] != (each.mu, each.sigma, each.matches)
        ]


async def store(connection: AsyncConnection, game: str, batch: Batch) -> None:
    if batch.corrections:
        given = msgspec.json.encode(batch.corrections).decode()
        await connection.execute(_CORRECT, {"given": given})
        await publish(connection, game, batch.player_ids)


async def publish(connection: AsyncConnection, game: str, player_ids: Collection[str]) -> None:
    """Makes the latest skill of each its rating."""
    given = {"of_game": game, "ids": list(player_ids)}
    await connection.execute(_UNLIST, given)
    await connection.execute(_LIST, given | {"start": LAST_POSITION})


async def postpone(connection: AsyncConnection, game: str, start: int) -> None:
    waiting = await RATE_AGAIN.progress(connection, game)
    await RATE_AGAIN.enqueue(connection, game, start if waiting is None else min(start, waiting))


async def rate_again(database: Database, run: Run[int]) -> Again[int] | None:
    async with database.transaction() as connection:
        await connection.execute(LOCK)
        batch = await compute(connection, run.key, run.progress)
        await store(connection, run.key, batch)
    return None if batch.next_start is None else Again(batch.next_start)
