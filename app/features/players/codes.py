"""Link and recovery codes: each gives its player one more token, once."""

import re
import secrets
import unicodedata
from datetime import timedelta
from typing import Annotated, Any

from msgspec import Meta
from sqlalchemy import Row, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.features.players import store
from app.features.players.credentials import TOKEN_PREFIX, RegisteredPlayer, give_token
from app.features.players.sessions import Session, banned, unauthenticated
from app.features.players.tables import IS_RECOVERY_CODE, player_codes, tokens
from app.http.limits import Allowance
from app.runtime.clock import Clock
from app.runtime.digests import derived, digest
from domain.instants import Instant, instant
from domain.refusals import Code, Refusal
from domain.values import Value

LINK_LIFE = timedelta(minutes=10)
# Crockford's base 32, in groups of four: 20 bits a group.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LINK_GROUPS, _RECOVERY_GROUPS = 3, 5
_MISREAD = str.maketrans("OIL", "011")

LinkCode = Annotated[str, Meta(description="12 letters and digits, in groups of four.")]
KeptCode = Annotated[str, Meta(description="20 letters and digits, in groups of four.")]


class Link(Value, frozen=True):
    """A `code` to give to `POST /v1/tokens` on another device. It works once."""

    code: LinkCode
    expires_at: Instant


class RecoveryCode(Value, frozen=True):
    """A `code` to keep, for `POST /v1/tokens` when every device is lost. It works once."""

    code: KeptCode


class Codes:
    def __init__(self, database: Database, clock: Clock, misses: Allowance) -> None:
        self._database = database
        self._clock = clock
        self._misses = misses

    async def link(self, session: Session) -> Link:
        async with self._database.transaction() as connection:
            await _require_live(connection, session)
            return await self.add_link(connection, session.player.id, session.token_hash)

    async def add_link(
        self, connection: AsyncConnection, player_id: str, asked_by: bytes | None
    ) -> Link:
        now, code = self._clock(), _draw(_LINK_GROUPS)
        row = {"player_id": player_id, "asked_by": asked_by, "expires_at": now + LINK_LIFE}
        await connection.execute(insert(player_codes).values(code_hash=digest(_plain(code)), **row))
        return Link(code, instant(now + LINK_LIFE))

    async def recovery_code(self, session: Session) -> RecoveryCode:
        code, player_id = _draw(_RECOVERY_GROUPS), session.player.id
        last = (player_codes.c.player_id == player_id) & IS_RECOVERY_CODE
        row = {
            "code_hash": digest(_plain(code)),
            "player_id": player_id,
            "asked_by": session.token_hash,
        }
        async with self._database.transaction() as connection:
            await _require_live(connection, session)
            await connection.execute(delete(player_codes).where(last))
            await connection.execute(insert(player_codes).values(created_at=self._clock(), **row))
        return RecoveryCode(code)

    async def recovery_code_at(self, player_id: str) -> Instant | None:
        its = select(player_codes.c.created_at).filter_by(player_id=player_id)
        rows = await self._database.rows(its.where(IS_RECOVERY_CODE))
        return instant(rows[0].created_at) if rows else None

    async def redeem(self, typed: str, key: str | None, address: str) -> RegisteredPlayer:
        # No code has a colon, so nothing that is typed can pass for a code with its key.
        code = _plain(typed)
        with_key = f"{code}:{key}" if key else code
        valid = select(player_codes).where(
            player_codes.c.code_hash.in_([digest(code), digest(with_key)]),
            IS_RECOVERY_CODE | (player_codes.c.expires_at > self._clock()),
        )
        self._misses.require_some_left(address)
        found = await self._database.rows(valid)
        # Asked again, or a burst of guesses would all be in before the first was counted.
        self._misses.require_some_left(address)
        for each in found:
            async with self._database.transaction() as connection:
                player = await store.lock_player(connection, each.player_id)
                # Read again, under the lock: of those who race for it, only one finds it unused.
                if player and (row := (await connection.execute(valid)).first()):
                    if player.banned:
                        raise banned()
                    if row.nonce:
                        return RegisteredPlayer(
                            player.player_id, player.name, _token_from(with_key, row.nonce)
                        )
                    return await self._use(connection, player, row, with_key if key else None)
        self._misses.spend(address)
        raise Refusal(Code.CODE_NOT_FOUND, "That code is wrong, used or expired.")

    async def _use(
        self, connection: AsyncConnection, player: Row[Any], code: Row[Any], with_key: str | None
    ) -> RegisteredPlayer:
        await connection.execute(delete(player_codes).filter_by(code_hash=code.code_hash))
        # What the operator's token asks for is the operator's too.
        asker = select(tokens.c.by_operator).where(tokens.c.token_hash == code.asked_by)
        marked = code.asked_by is None or bool(await connection.scalar(asker))
        if with_key is None:
            return await give_token(connection, player, by_operator=marked)
        nonce = secrets.token_hex(16)
        token = _token_from(with_key, nonce)
        # It is the new device's own link code from now on, and so ends as one does.
        repeat = {"code_hash": digest(with_key), "nonce": nonce, "asked_by": digest(token)}
        life = {"player_id": player.player_id, "expires_at": self._clock() + LINK_LIFE}
        await connection.execute(insert(player_codes).values(repeat | life))
        return await give_token(connection, player, by_operator=marked, token=token)


def _token_from(code_with_key: str, nonce: str) -> str:
    return TOKEN_PREFIX + derived(code_with_key, nonce)


async def _require_live(connection: AsyncConnection, session: Session) -> None:
    if not await store.token_under_lock(connection, session.player.id, session.token_hash):
        raise unauthenticated()


def _draw(groups: int) -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(groups))


def _plain(code: str) -> str:
    """The same however it was typed: in any case or width, with any dashes and spaces."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", code).upper().translate(_MISREAD))
