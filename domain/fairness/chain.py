"""The commitment to a seed, and the hash that ties each entry to those before it."""

import hashlib
import hmac

from domain.fairness.canonical import canonical

SEED_BYTES = 32


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def chain_hash(seed: bytes, previous_hash: str, entry_without_hash: object) -> str:
    # Keyed, because a plain hash of an entry would give a drawn card away in a few guesses.
    message = b"chain:" + previous_hash.encode() + canonical(entry_without_hash)
    return hmac.digest(seed, message, "sha256").hex()
