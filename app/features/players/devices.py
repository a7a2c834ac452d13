"""A player's devices: one for each token that still works."""

from datetime import date
from typing import Annotated

from msgspec import Meta
from sqlalchemy import LargeBinary, any_, bindparam, delete, exists, select, update
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.engine import Database
from app.features.players import store
from app.features.players.sessions import Session, Sessions, unauthenticated
from app.features.players.tables import IS_RECOVERY_CODE, player_codes, tokens
from app.runtime.clock import Clock
from app.runtime.ids import is_id
from domain.instants import Instant, instant
from domain.refusals import Code, Refusal
from domain.values import Value

NOTE_USE_SECONDS = 1.0

_made_recovery_code = exists().where(
    player_codes.c.player_id == tokens.c.player_id,
    player_codes.c.asked_by == tokens.c.token_hash,
    IS_RECOVERY_CODE,
)
_DEVICES = select(tokens, _made_recovery_code.label("made_recovery_code"))
# Waiting for a row could deadlock with a revocation, or with another node that notes the same.
_unnoted = (
    select(tokens.c.token_hash)
    .where(tokens.c.token_hash == any_(bindparam("hashes", type_=ARRAY(LargeBinary))))
    .where(tokens.c.last_used_on.is_distinct_from(bindparam("today")))
    .with_for_update(key_share=True, skip_locked=True)
    .correlate(None)
)
_NOTE_USE = (
    update(tokens).where(tokens.c.token_hash.in_(_unnoted)).values(last_used_on=bindparam("today"))
)


class Device(Value, frozen=True):
    """One token of yours. The `current` one is that of this request."""

    id: str
    created_at: Instant
    current: bool
    by_operator: Annotated[bool, Meta(description="The operator gave this token, or its code.")]
    made_recovery_code: Annotated[
        bool, Meta(description="Your recovery code ends if another device ends this one.")
    ]
    last_used_on: Annotated[date | None, Meta(description="The day, in UTC, if it is known.")]


class Devices:
    def __init__(self, database: Database, sessions: Sessions, clock: Clock) -> None:
        self._database = database
        self._sessions = sessions
        self._clock = clock

    async def of(self, session: Session) -> list[Device]:
        live = (tokens.c.player_id == session.player.id) & tokens.c.revoked_at.is_(None)
        oldest_first = _DEVICES.where(live).order_by(tokens.c.created_at, tokens.c.device_id)
        this, today = session.token_hash, self._clock().date()
        return [
            Device(
                id=row.device_id,
                created_at=instant(row.created_at),
                current=row.token_hash == this,
                by_operator=row.by_operator,
                made_recovery_code=row.made_recovery_code,
                last_used_on=today if row.token_hash == this else row.last_used_on,
            )
            for row in await self._database.rows(oldest_first)
        ]

    async def note_use(self) -> None:
        """One write a day for each token, after its requests and never in their way."""
        used, self._sessions.used = self._sessions.used, set()
        today = self._clock().date() if used else None
        if due := [each for each in used if each.used_on != today]:
            await self._database.rows(
                _NOTE_USE, {"hashes": [each.token_hash for each in due], "today": today}
            )
            for each in due:
                each.used_on = today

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
            if session.token_hash in ended:
                its &= ~IS_RECOVERY_CODE  # It may now be the player's only way back in.
            await connection.execute(delete(player_codes).where(its))
        self._sessions.revoke(ended)
