"""The ids of matches and players, which are UUIDs in lower case."""

import hmac
import re
import uuid

_ID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}")


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_id() -> str:
    return str(uuid.uuid4())


def derived_id(secret: bytes, cause: str) -> str:
    """The same cause gives the same id, so nothing is made twice. Guessing it takes the secret."""
    return str(uuid.UUID(bytes=hmac.digest(secret, cause.encode(), "sha256")[:16], version=4))
