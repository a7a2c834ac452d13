"""The key that a node signs receipts with."""

from typing import Self

import structlog
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec.structs import asdict, replace

from app.audits.ed25519 import public_hex, read_key_file
from app.settings import StartupError
from app.store import keys
from app.store.database import Database
from domain.audit.formats import Receipt, signed_message
from domain.instants import Instant
from domain.values import Hex, Value

log = structlog.get_logger()


class SigningKey(Value, frozen=True):
    """A raw Ed25519 public key. The receipts of a `retired` one are still valid."""

    public_key: Hex
    retired: bool


class Signer:
    def __init__(self, key: Ed25519PrivateKey) -> None:
        self._key = key
        self.public_key = public_hex(key)

    @classmethod
    async def load(cls, database: Database, key_file: str | None) -> Self:
        """For a node that is starting: its key becomes the current one, and is made if need be."""
        key = None if key_file is None else read_key_file(key_file)
        async with database.transaction() as transaction:
            stored = await keys.lock_stored_key(transaction)
            key = key or (_stored(stored) if stored else Ed25519PrivateKey.generate())
            private_half = key.private_bytes_raw() if key_file is None else None
            retired = await keys.make_current(transaction, public_hex(key), private_half)
        if retired:
            log.warning("signing_key_replaced", retired=retired, public_key=public_hex(key))
        return cls(key)

    @classmethod
    async def borrow(cls, database: Database, key_file: str | None) -> Self | None:
        """The server's key, changing nothing. `None` if it is in a file that was not given."""
        if key_file is None:
            stored = await keys.stored_key(database)
            return cls(_stored(stored)) if stored else None
        signer = cls(read_key_file(key_file))
        if signer.public_key not in await keys.all_keys(database):
            raise StartupError(
                f"The signing key file holds {signer.public_key}, which this server has never "
                "used. Give the file that `tapete serve` is given."
            )
        return signer

    def receipt(
        self, match_id: str, version: int, hash: str, commitment: str, signed_at: Instant
    ) -> Receipt:
        unsigned = Receipt(match_id, version, hash, commitment, signed_at, self.public_key, "")
        return replace(unsigned, signature=self._key.sign(signed_message(asdict(unsigned))).hex())


async def list_keys(database: Database) -> list[SigningKey]:
    return [SigningKey(*key) for key in (await keys.all_keys(database)).items()]


def _stored(private_half: bytes) -> Ed25519PrivateKey:
    try:
        return Ed25519PrivateKey.from_private_bytes(private_half)
    except ValueError:
        raise StartupError(
            "The signing key in the table signing_keys is damaged. Restore it, or replace it "
            "with --signing-key-file."
        ) from None
