"""A player's devices: one for each token that still works."""

from typing import Annotated

from msgspec import Meta
from sqlalchemy import delete, select

from app.database.engine import Database
from app.ids import is_id
from app.players import store
from app.players.sessions import Session, Sessions, unauthenticated
from app.players.tables import player_codes, tokens
from domain.instants import Instant, instant
from domain.refusals import Code, Refusal
from domain.values import Value


class Device(Value, frozen=True):
    """One token of yours. The `current` one is that of this request."""

    id: str
    created_at: Instant
    current: bool
    by_operator: Annotated[bool, Meta(description="The operator gave this token, or its code.")]


class Devices:
    def __init__(self, database: Database, sessions: Sessions) -> None:
        self._database = database
        self._sessions = sessions

    async def of(self, session: Session) -> list[Device]:
        live = (tokens.c.player_id == session.player.id) & tokens.c.revoked_at.is_(None)
        oldest_first = select(tokens).where(live).order_by(tokens.c.created_at, tokens.c.device_id)
        return [
            Device(
                id=row.device_id,
                created_at=instant(row.created_at),
                current=row.token_hash == session.token_hash,
                by_operator=row.by_operator,
            )
            for row in await self._database.rows(oldest_first)
        ]

    async def end(self, session: Session, device_id: str) -> None:
        player_id = session.player.id
        async with self._database.transaction() as connection:
            if not await store.token_under_lock(connection, player_id, session.token_hash):
                raise unauthenticated()
            this = tokens.c.device_id == device_id
            ended = await store.revoke(connection, player_id, this) if is_id(device_id) else []
            if not ended:
                raise Refusal(Code.NOT_FOUND, "You have no device with that id.")
            # A replacement that it has asked for and not yet used would let it back in.
            replacing = tokens.c.pending & tokens.c.asked_by.in_(ended)
            ended += await store.revoke(connection, player_id, replacing)
            its = (player_codes.c.player_id == player_id) & player_codes.c.asked_by.in_(ended)
            await connection.execute(delete(player_codes).where(its))
        self._sessions.revoke(ended)
