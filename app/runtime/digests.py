"""What is stored in place of a token, a ticket, a code or a key."""

import base64
import hashlib
import hmac


def digest(secret: str) -> bytes:
    # Each is drawn at random, so there is no list of likely ones for a slow hash to guard against.
    return hashlib.sha256(secret.encode()).digest()


def derived(secret: str, cause: str) -> str:
    """A secret that can be given again to whoever shows the first, and so need not be stored."""
    proof = hmac.digest(secret.encode(), cause.encode(), "sha256")
    return base64.urlsafe_b64encode(proof).decode().rstrip("=")
