"""Making and finding the operator's keys."""

import secrets

from sqlalchemy import func, insert, select, update

from app.database.engine import Database
from app.features.players.operator_actions import record
from app.features.players.operator_tables import operator_keys
from app.runtime.digests import digest
from app.runtime.ids import new_id

# No player's token starts so.
PREFIX = "op_"

_live = operator_keys.c.revoked_at.is_(None)


async def make_key(database: Database, *, revoke_others: bool) -> str:
    key, key_id = PREFIX + secrets.token_urlsafe(32), new_id()
    row = {"key_id": key_id, "key_hash": digest(key), "created_at": func.now()}
    revoking = update(operator_keys).where(_live).values(revoked_at=func.clock_timestamp())
    async with database.transaction() as connection:
        if revoke_others:
            await connection.execute(revoking)
        await connection.execute(insert(operator_keys).values(row))
        await record(connection, key_id, "replace_keys" if revoke_others else "create_key", key_id)
    return key


async def id_of_key(database: Database, key_hash: bytes) -> str | None:
    """`None` if the key is wrong or revoked."""
    found = select(operator_keys.c.key_id).where(operator_keys.c.key_hash == key_hash, _live)
    rows = await database.rows(found)
    return rows[0].key_id if rows else None
