"""Beginning a ban or an erasure, in one transaction. `app/features/removals` does the rest."""

import secrets
from contextlib import suppress

from sqlalchemy import delete, func, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.features.players import store
from app.features.players.credentials import SALT_BYTES
from app.features.players.sessions import Session, Sessions, unauthenticated
from app.features.players.tables import player_codes, players
from app.jobs import Jobs, Kind
from app.jobs.removal import Removal
from app.runtime.ids import new_id
from app.runtime.unavailable import Unavailable
from domain.match.erasure import ERASED_NAME, erased_id

# By the player's id.
REMOVE = Kind("remove_player", Removal)
# A request waits no longer. What is left is done after the answer.
_TIMEOUT_SECONDS = 4.0


async def set_banned(connection: AsyncConnection, player_id: str, banned: bool) -> None:
    """The caller holds the player's lock, and calls `Removing.wait_for` after the commit."""
    await store.change_player(connection, player_id, banned=banned)
    removal = Removal(player_id, None, by_operator=True, lifted=not banned)
    await REMOVE.enqueue(connection, player_id, removal)


async def begin_erasure(connection: AsyncConnection, player_id: str, *, by_operator: bool) -> None:
    """The caller holds the player's lock, and calls `Removing.wait_for` after the commit."""
    replacement = erased_id(new_id())
    nameless = {"name": ERASED_NAME, "salt": secrets.token_bytes(SALT_BYTES), "erased": True}
    await connection.execute(
        insert(players).values(player_id=replacement, created_at=func.now(), **nameless)
    )
    await store.change_player(connection, player_id, external_id=None, **nameless)
    await store.revoke(connection, player_id)
    await connection.execute(delete(player_codes).where(player_codes.c.player_id == player_id))
    await REMOVE.enqueue(connection, player_id, Removal(player_id, replacement, by_operator))


class Removing:
    def __init__(self, database: Database, sessions: Sessions, jobs: Jobs) -> None:
        self._database = database
        self._sessions = sessions
        self._jobs = jobs

    async def erase(self, session: Session) -> None:
        player_id = session.player.id
        async with self._database.transaction() as connection:
            if not await store.token_under_lock(connection, player_id, session.token_hash):
                raise unauthenticated()
            await begin_erasure(connection, player_id, by_operator=False)
        await self.wait_for(player_id)

    async def wait_for(self, player_id: str) -> None:
        """Never fails: the change is stored, and will be finished whatever happens here."""
        with suppress(Unavailable):
            await self._sessions.follow_revocations()
            await self._jobs.wait_for(REMOVE, player_id, _TIMEOUT_SECONDS)
