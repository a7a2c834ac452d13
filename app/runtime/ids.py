"""The ids of matches and players, which are UUIDs in lower case."""

import hmac
import re
import uuid

_ID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}")
_LOWEST = "00000000-0000-0000-0000-000000000000"
_SHORTEST = 4


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_id() -> str:
    return str(uuid.uuid4())


def derived_id(secret: bytes, cause: str) -> str:
    """The same cause gives the same id, so nothing is made twice. Guessing it takes the secret."""
    return str(uuid.UUID(bytes=hmac.digest(secret, cause.encode(), "sha256")[:16], version=4))


def ids_starting_with(typed: str) -> tuple[str, str] | None:
    """The lowest and the highest, if this is the start of an id as a page shortens it."""
    start = typed.strip().lower().removeprefix("#")
    lowest, highest = (start + each[len(start) :] for each in (_LOWEST, _LOWEST.replace("0", "f")))
    return (lowest, highest) if len(start) >= _SHORTEST and is_id(lowest) else None
