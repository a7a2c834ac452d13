"""Makes a restored database safe. Every step can be repeated, and it is served only after the last.

An export publishes its match's seed, so any match that the backup holds in play may have every hand
known by now. And whatever was revoked since the backup is back.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple, TypeVar

from sqlalchemy import func, select

from app.database import origin
from app.database.engine import Database, QueryRefused
from app.database.failures import explained
from app.database.tables import nodes
from app.database.uptime import BEAT_SECONDS
from app.eventstore import log
from app.eventstore.tables import matches
from app.features.feed.entering import go_on_after_a_restore
from app.features.matches import MatchesFeature
from app.features.players import operator_keys as keys
from app.features.players.tables import IS_RECOVERY_CODE, player_codes, tickets
from app.features.webhooks.webhooks import turn_all_off
from app.runtime.settings import Settings, StartupError
from app.runtime.unavailable import Unavailable
from app.runtime.watchdog import watchdog
from app.server import schema
from app.server.root import Node
from domain.instants import Instant, instant

T = TypeVar("T")

_AT_ONCE = 50
_LAST_HEARTBEAT = select(func.max(nodes.c.seen_at))
_LAST_ENTRY = select(func.max(matches.c.at))


class Restored(NamedTuple):
    # The last moment at which the backup's server was running, if it ever was.
    as_of: Instant | None
    abandoned: int
    # The matches that are too damaged to be ended, or to be played.
    damaged: list[str]
    webhooks: int
    key: str


def require_data_and_no_node(url: str) -> None:
    """A restore that is aimed at the live database by mistake would end every match in it."""

    async def look(database: Database) -> None:
        tables = await database.table_names()
        if matches.name not in tables:
            raise StartupError("This database holds nothing of Tapete's. Give the backup's FILE.")
        if nodes.name in tables:  # The first schema has no heartbeats.
            before = await database.rows(_LAST_HEARTBEAT)
            await asyncio.sleep(3 * BEAT_SECONDS)
            if await database.rows(_LAST_HEARTBEAT) != before:
                raise StartupError("A node is serving this database. Stop every node first.")

    _on(url, look)


def accept_as_it_is(url: str) -> None:
    asyncio.run(schema.migrate(url))
    _on(url, _allow_serving)


def make_safe(url: str) -> Restored:
    asyncio.run(schema.migrate(url))
    return _on(url, partial(_make_safe, url))


async def _make_safe(url: str, database: Database) -> Restored:
    async with database.transaction() as connection:
        times = [await connection.scalar(each) for each in (_LAST_HEARTBEAT, _LAST_ENTRY)]
        await origin.mark_as_a_copy(connection)
        await go_on_after_a_restore(connection)
        await connection.execute(tickets.delete())
        await connection.execute(player_codes.delete().where(~IS_RECOVERY_CODE))
        webhooks = await turn_all_off(connection, "A backup was restored.")
    not_over = await log.not_ended(database)
    damaged = await _abandon(url, not_over)
    key = await keys.make_key(database, revoke_others=True)
    await _allow_serving(database)
    as_of = max((instant(each) for each in times if each), default=None)
    return Restored(as_of, len(not_over) - len(damaged), damaged, webhooks, key)


async def _abandon(url: str, match_ids: list[str]) -> list[str]:
    """By a node's own parts, so that lists, seeks and the feed follow. Gives those that fail."""
    node, damaged = Node(Settings(database_url=url)), []
    [playing] = (each for each in node.features if isinstance(each, MatchesFeature))
    async with node.base.database:
        for prepare in playing.preparations:
            await prepare()
        for start in range(0, len(match_ids), _AT_ONCE):
            batch = match_ids[start : start + _AT_ONCE]
            endings = (playing.abandoning.abandon(each, "restored") for each in batch)
            with watchdog():
                outcomes = await asyncio.gather(*endings, return_exceptions=True)
            for match_id, outcome in zip(batch, outcomes, strict=True):
                if isinstance(outcome, Unavailable | QueryRefused):
                    raise outcome
                if isinstance(outcome, BaseException):
                    damaged.append(match_id)
    return damaged


async def _allow_serving(database: Database) -> None:
    async with database.transaction() as connection:
        await origin.mark_as_the_original(connection)


def _on(url: str, work: Callable[[Database], Awaitable[T]]) -> T:
    async def run() -> T:
        async with Database(url, timeout=None) as database:
            return await work(database)

    with explained(url):
        return asyncio.run(run())
