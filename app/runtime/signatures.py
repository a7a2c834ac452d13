"""Ed25519 keys and signatures. `tapete verify` needs this, so it imports no database driver."""

import json
import re
from pathlib import Path

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from msgspec.structs import asdict, replace

from app.runtime.settings import StartupError
from domain.audit.formats import Receipt, signed_message
from domain.instants import Instant
from domain.record.chain import FEED_RECEIPT_PREFIX, FeedReceipt
from domain.transcript.plain import plain

_LARGEST_KEY_FILE = 16_384


class Signer:
    def __init__(self, key: Ed25519PrivateKey) -> None:
        self._key = key
        self.public_key = public_hex(key)

    def receipt(
        self, match_id: str, version: int, hash: str, commitment: str, signed_at: Instant
    ) -> Receipt:
        unsigned = Receipt(match_id, version, hash, commitment, signed_at, self.public_key, "")
        return replace(unsigned, signature=self._key.sign(signed_message(asdict(unsigned))).hex())

    def feed_receipt(self, position: int, hash: str, signed_at: Instant) -> FeedReceipt:
        unsigned = FeedReceipt(position, hash, signed_at, self.public_key, "")
        message = signed_message(asdict(unsigned), FEED_RECEIPT_PREFIX)
        return replace(unsigned, signature=self._key.sign(message).hex())


def signature_holds(public_key: bytes, signature: bytes, message: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(public_key).verify(signature, message)
    except (InvalidSignature, ValueError):
        return False
    return True


def public_hex(key: Ed25519PrivateKey) -> str:
    return key.public_key().public_bytes_raw().hex()


def read_key_file(path: str) -> Ed25519PrivateKey:
    """The file holds an unencrypted PKCS #8 key in PEM, or the raw key as 64 hexadecimal digits."""
    try:
        with Path(path).open("rb") as file:
            saved = file.read(_LARGEST_KEY_FILE)
    except OSError as error:
        raise _bad_file(path, f"cannot be read ({error.strerror})") from None
    # PowerShell's `>` writes UTF-16.
    content = saved.decode(json.detect_encoding(saved), "replace").strip()
    if not content:
        raise _bad_file(path, "is empty")
    if re.fullmatch(r"[0-9a-fA-F]{64}", content):
        return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(content))
    try:
        key = load_pem_private_key(content.encode(), password=None)
    except TypeError:
        raise _bad_file(path, "is protected by a password") from None
    except (ValueError, UnsupportedAlgorithm):
        raise _bad_file(path, "holds no private key in PEM or as 64 hexadecimal digits") from None
    if not isinstance(key, Ed25519PrivateKey):
        raise _bad_file(path, "holds a key that is not Ed25519")
    return key


def _bad_file(path: str, problem: str) -> StartupError:
    return StartupError(
        f"The signing key file {plain(path)} {problem}. "
        "To make a key: openssl genpkey -algorithm ed25519 -out FILE"
    )
