"""The keys that sign receipts. One is current; the others are retired, and stay listed."""

from sqlalchemy import func, select, update
from sqlalchemy.dialects.postgresql import insert

from app.store.database import Database, Transaction
from app.store.tables import signing_keys as keys

# Held while choosing a key, so that nodes which start together make one. "keys" in ASCII.
_KEY_LOCK = 0x6B657973

_CURRENT_PRIVATE = select(keys.c.private_key).where(~keys.c.retired).limit(1)
_ALL = select(keys.c.public_key, keys.c.retired).order_by(keys.c.retired, keys.c.created_at.desc())


async def all_keys(database: Database) -> dict[str, bool]:
    """Whether each public key is retired: the current one first, then the newest."""
    return {row.public_key: row.retired for row in await database.rows(_ALL)}


async def stored_key(database: Database | Transaction) -> bytes | None:
    """The current key's private half, unless that is kept in a file."""
    rows = await database.rows(_CURRENT_PRIVATE)
    return rows[0].private_key if rows else None


async def lock_stored_key(transaction: Transaction) -> bytes | None:
    await transaction.rows(select(func.pg_advisory_xact_lock(_KEY_LOCK)))
    return await stored_key(transaction)


async def make_current(
    transaction: Transaction, public_key: str, private_key: bytes | None
) -> list[str]:
    """Gives the keys that this retires. They stay trusted, so their private halves are erased."""
    retired = await transaction.rows(
        update(keys)
        .where(keys.c.public_key != public_key, ~keys.c.retired)
        .values(retired=True, private_key=None)
        .returning(keys.c.public_key)
    )
    current = {"private_key": private_key, "retired": False}
    await transaction.rows(
        insert(keys)
        .values(public_key=public_key, created_at=func.now(), **current)
        .on_conflict_do_update(index_elements=[keys.c.public_key], set_=current)
    )
    return [row.public_key for row in retired]
