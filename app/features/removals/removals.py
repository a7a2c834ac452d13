"""Banning and erasing. Each begins in one transaction, and is then carried on by any node.

Every step can be done again, so a crash half-way, or two nodes at once, does no harm.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta
from functools import partial

from sqlalchemy import delete, exists, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.eventstore.projections.player_matches import player_matches
from app.eventstore.tables import among
from app.features.feed.outbox import add_player_erased
from app.features.inbox.changes import Changes
from app.features.players import store
from app.features.players.credentials import SALT_BYTES
from app.features.players.sessions import Session, Sessions, unauthenticated
from app.features.players.tables import player_codes, players, tickets, tokens
from app.features.removals.mentions import matches_naming
from app.features.removals.rewriting import erase_from_matches
from app.features.removals.tables import mentions, removals
from app.features.removals.unseating import Unseating
from app.runtime.background import Background
from app.runtime.clock import Clock
from app.runtime.ids import new_id
from domain.match.erasure import ERASED_NAME, erased_id

RESUME_SECONDS = 1.0
# With no sign of work for this long, a removal counts as left.
_LEFT_AFTER = timedelta(seconds=2)
# A join that was under way as its player was banned has landed by then, and is undone too.
_BAN_WATCHED_FOR = timedelta(seconds=15)
# A request waits no longer. What is left is done after the answer.
_TIMEOUT_SECONDS = 4.0
_MATCHES_AT_ONCE = 100
_PLAYERS_IN = select(*player_matches.c["player_id", "match_id"]).where(
    among(player_matches.c.match_id)
)

Withdrawal = Callable[[str], Awaitable[object]]
Eraser = Callable[[AsyncConnection, str, str], Awaitable[None]]


async def set_banned(connection: AsyncConnection, player_id: str, banned: bool) -> None:
    """The caller holds the player's lock, and calls `Removals.carry_out` after the commit."""
    await store.change_player(connection, player_id, banned=banned)
    await connection.execute(delete(removals).where(removals.c.player_id == player_id))
    if banned:
        await _add_removal(connection, player_id, by_operator=True)


async def begin_erasure(connection: AsyncConnection, player_id: str, *, by_operator: bool) -> None:
    """The caller holds the player's lock, and calls `Removals.carry_out` after the commit."""
    replacement = erased_id(new_id())
    nameless = {"name": ERASED_NAME, "salt": secrets.token_bytes(SALT_BYTES), "erased": True}
    await connection.execute(
        insert(players).values(player_id=replacement, created_at=func.now(), **nameless)
    )
    await store.change_player(connection, player_id, external_id=None, **nameless)
    await store.revoke(connection, player_id)
    await connection.execute(delete(player_codes).where(player_codes.c.player_id == player_id))
    await connection.execute(delete(removals).where(removals.c.player_id == player_id))
    await _add_removal(connection, player_id, by_operator=by_operator, new_id=replacement)


class Removals:
    def __init__(
        self,
        database: Database,
        sessions: Sessions,
        unseating: Unseating,
        changes: Changes,
        background: Background,
        clock: Clock,
        withdrawals: Sequence[Withdrawal],
        erasers: Sequence[Eraser],
    ) -> None:
        self._database = database
        self._sessions = sessions
        self._unseating = unseating
        self._changes = changes
        self._background = background
        self._clock = clock
        self._withdrawals = withdrawals
        self._erasers = erasers
        self._under_way: set[str] = set()

    async def erase(self, session: Session) -> None:
        player_id = session.player.id
        async with self._database.transaction() as connection:
            if not await store.token_under_lock(connection, player_id, session.token_hash):
                raise unauthenticated()
            await begin_erasure(connection, player_id, by_operator=False)
        await self.carry_out(player_id)

    async def carry_out(self, player_id: str) -> None:
        """Never fails: the removal is stored, and will be finished whatever happens here."""
        await asyncio.wait([self._start(player_id)], timeout=_TIMEOUT_SECONDS)

    async def resume(self) -> None:
        left = removals.c.worked_at < func.now() - _LEFT_AFTER
        claim = update(removals).where(left).values(worked_at=func.now())
        for (player_id,) in await self._database.rows(claim.returning(removals.c.player_id)):
            if player_id not in self._under_way:
                self._start(player_id)

    def _start(self, player_id: str) -> asyncio.Task[None]:
        self._under_way.add(player_id)
        task = self._background.start(partial(self._work, player_id))
        task.add_done_callback(lambda _: self._under_way.discard(player_id))
        return task

    async def _work(self, player_id: str) -> None:
        this = removals.c.player_id == player_id
        working = update(removals).where(this).values(worked_at=func.now())
        await self._sessions.follow_revocations()
        while found := await self._database.rows(
            working.returning(*removals.c["new_id", "by_operator"])
        ):
            [(replacement, by_operator)] = found
            for withdraw in self._withdrawals:
                await withdraw(player_id)
            match_ids = await matches_naming(self._database, player_id)
            left_at = await self._unseating.take_out(player_id, match_ids, by_operator)
            if replacement is None:
                watched = removals.c.asked_at < func.now() - _BAN_WATCHED_FOR
                await self._database.rows(
                    delete(removals).where(this, watched, removals.c.new_id.is_(None))
                )
                return
            for start in range(0, len(match_ids), _MATCHES_AT_ONCE):
                batch = match_ids[start : start + _MATCHES_AT_ONCE]
                async with self._database.transaction() as connection:
                    await erase_from_matches(connection, batch, player_id, replacement, left_at)
                for other, match_id in await self._database.rows(_PLAYERS_IN, {"match_ids": batch}):
                    self._changes.announce([other], match_id)
                await self._database.rows(working)
            async with self._database.transaction() as connection:
                await self._finish(connection, player_id, replacement)

    async def _finish(self, connection: AsyncConnection, old_id: str, replacement: str) -> None:
        """Does nothing if a match has named the player meanwhile, or another node has finished."""
        old = players.c.player_id == old_id
        # The strongest lock: no row that refers to the player can be added until the commit.
        if not await connection.scalar(select(players.c.player_id).where(old).with_for_update()):
            return
        if await connection.scalar(select(exists().where(mentions.c.player_id == old_id))):
            return
        for eraser in self._erasers:
            await eraser(connection, old_id, replacement)
        its_tokens = tokens.c.player_id == old_id
        its_tickets = tickets.c.token_hash.in_(select(tokens.c.token_hash).where(its_tokens))
        await connection.execute(delete(tickets).where(its_tickets))
        # The revoked tokens stay, since other nodes hear of a revocation by reading them.
        await connection.execute(update(tokens).where(its_tokens).values(player_id=replacement))
        await connection.execute(delete(removals).where(removals.c.player_id == old_id))
        await connection.execute(delete(players).where(old))
        await add_player_erased(connection, old_id, self._clock())


async def _add_removal(connection: AsyncConnection, player_id: str, **details: object) -> None:
    row = {"player_id": player_id, **details}
    await connection.execute(
        insert(removals).values(asked_at=func.now(), worked_at=func.now(), **row)
    )
