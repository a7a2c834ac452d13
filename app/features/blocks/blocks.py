"""Blocking, unblocking and listing."""

from sqlalchemy import func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.features.blocks.tables import blocks
from app.features.matches.topics import announce
from app.features.players.sessions import unauthenticated
from app.features.players.store import hold_players, lock_player
from app.features.players.tables import players
from app.runtime.clock import Clock
from app.runtime.hub import Hub
from domain.instants import Instant, instant
from domain.refusals import Code, InvalidInput, Refusal
from domain.values import Value

MOST_BLOCKS = 100

_NEWEST = (
    select(blocks.c.blocked_id, players.c.name, blocks.c.created_at)
    .join_from(blocks, players, blocks.c.blocked_id == players.c.player_id)
    .order_by(blocks.c.created_at.desc(), blocks.c.blocked_id)
)


class Block(Value, frozen=True):
    """A player whom you have blocked, by its present name."""

    id: str
    name: str
    created_at: Instant


class Blocks:
    def __init__(self, database: Database, hub: Hub, clock: Clock) -> None:
        self._database = database
        self._hub = hub
        self._clock = clock

    async def of(self, player_id: str) -> list[Block]:
        rows = await self._database.rows(_NEWEST.where(blocks.c.player_id == player_id))
        return [Block(other_id, name, instant(at)) for other_id, name, at in rows]

    async def add(self, player_id: str, other_id: str) -> None:
        if other_id == player_id:
            raise InvalidInput("id", "another player's, not your own", "el de otro jugador")
        theirs = select(func.count()).where(blocks.c.player_id == player_id)
        async with self._database.transaction() as connection:
            # Its invitations are counted under this lock too.
            if not await lock_player(connection, player_id):
                raise unauthenticated()
            await _require_player(connection, other_id)
            block = insert(blocks).values((player_id, other_id, self._clock()))
            await connection.execute(block.on_conflict_do_nothing())
            if (await connection.execute(theirs)).scalar_one() > MOST_BLOCKS:
                detail = f"You may block at most {MOST_BLOCKS} players. Unblock one first."
                raise Refusal(Code.TOO_MANY_BLOCKS, detail)
        announce(self._hub, [player_id])  # Its list of invitations may have changed.

    async def remove(self, player_id: str, other_id: str) -> None:
        async with self._database.transaction() as connection:
            await _require_player(connection, other_id)
            await connection.execute(
                blocks.delete().filter_by(player_id=player_id, blocked_id=other_id)
            )
        announce(self._hub, [player_id])


async def _require_player(connection: AsyncConnection, player_id: str) -> None:
    if not await hold_players(connection, player_id):
        raise Refusal(Code.PLAYER_NOT_FOUND, "No player has that id.")
