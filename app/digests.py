"""What is stored in place of a token, a ticket, a code or a key."""

import hashlib


def digest(secret: str) -> bytes:
    # Each is drawn at random, so there is no list of likely ones for a slow hash to guard against.
    return hashlib.sha256(secret.encode()).digest()
