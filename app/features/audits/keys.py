"""The keys that sign receipts. One is current; the others are retired, and stay listed."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from sqlalchemy import (
    Column,
    LargeBinary,
    Table,
    Text,
    bindparam,
    exists,
    func,
    select,
    update,
)
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.columns import Time, metadata
from app.database.engine import Database
from app.runtime.logs import log
from app.runtime.settings import StartupError
from app.runtime.signatures import Signer, public_hex, read_key_file
from domain.audit.formats import SigningKey
from domain.instants import instant

keys = Table(
    "signing_keys",
    metadata,
    Column("public_key", Text, primary_key=True),
    # Null for a key that is kept in a file.
    Column("private_key", LargeBinary),
    Column("created_at", Time, nullable=False),
    Column("retired_at", Time),
)

# Held while choosing a key, so that nodes which start together make one. "keys" in ASCII.
_LOCK = select(func.pg_advisory_xact_lock(0x6B657973))
_CURRENT = keys.c.retired_at.is_(None)
_CURRENT_PRIVATE = select(keys.c.private_key).where(_CURRENT).limit(1)
_ALL = select(*keys.c["public_key", "retired_at"]).order_by(~_CURRENT, keys.c.created_at.desc())
_IS_RETIRED = select(exists().where(keys.c.public_key == bindparam("key"), ~_CURRENT))


async def list_keys(database: Database) -> list[SigningKey]:
    """The current one first, then the newest."""
    rows = await database.rows(_ALL)
    return [SigningKey(key, at is not None, at and instant(at)) for key, at in rows]


async def is_retired(database: Database, signer: Signer) -> bool:
    return bool((await database.rows(_IS_RETIRED, {"key": signer.public_key}))[0][0])


async def load_signer(database: Database, key_file: str | None) -> Signer:
    """For a node that is starting: its key becomes the current one, and is made if need be."""
    key = None if key_file is None else read_key_file(key_file)
    async with database.transaction() as connection:
        await connection.execute(_LOCK)
        key = key or await _stored_key(connection)
        if key is None and await connection.scalar(select(exists().where(_CURRENT))):
            # A new one would fail every check against the published key, and go into each backup.
            raise StartupError(
                "This server's signing key is kept in a file: give it as --signing-key-file. "
                "If it is lost, give a new one: openssl genpkey -algorithm ed25519 -out FILE"
            )
        key = key or Ed25519PrivateKey.generate()
        private_half = key.private_bytes_raw() if key_file is None else None
        retired = await _make_current(connection, public_hex(key), private_half)
    if retired:
        log.warning("signing_key_replaced", retired=retired, public_key=public_hex(key))
    return Signer(key)


async def borrow_signer(database: Database, key_file: str | None) -> Signer | None:
    """The server's key, changing nothing. `None` if it is in a file that was not given."""
    if key_file is None:
        async with database.transaction() as connection:
            return Signer(key) if (key := await _stored_key(connection)) else None
    signer = Signer(read_key_file(key_file))
    if signer.public_key not in [each.public_key for each in await list_keys(database)]:
        raise StartupError(
            f"The signing key file holds {signer.public_key}, which this server has never "
            "used. Give the file that `tapete serve` is given."
        )
    return signer


async def _stored_key(connection: AsyncConnection) -> Ed25519PrivateKey | None:
    private_half = await connection.scalar(_CURRENT_PRIVATE)
    try:
        return Ed25519PrivateKey.from_private_bytes(private_half) if private_half else None
    except ValueError:
        raise StartupError(
            "The signing key in the table signing_keys is damaged. Restore it, or replace it "
            "with --signing-key-file."
        ) from None


async def _make_current(
    connection: AsyncConnection, public_key: str, private_key: bytes | None
) -> list[str]:
    """Gives the keys that this retires. Their private halves are erased."""
    retired = await connection.scalars(
        update(keys)
        .where(keys.c.public_key != public_key, _CURRENT)
        .values(retired_at=func.clock_timestamp(), private_key=None)
        .returning(keys.c.public_key)
    )
    current = {"private_key": private_key, "retired_at": None}
    await connection.execute(
        insert(keys)
        .values(public_key=public_key, created_at=func.now(), **current)
        .on_conflict_do_update(index_elements=[keys.c.public_key], set_=current)
    )
    return list(retired)
