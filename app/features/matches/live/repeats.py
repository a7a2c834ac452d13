"""Which of a match's entries came with an idempotency key, so that a repeat finds its answer."""

import hashlib

from app.eventstore.log import Idempotency
from domain.fairness.canonical import canonical
from domain.refusals import Code, Refusal


def idempotency_of(player_id: str, key: str | None, request: object) -> Idempotency | None:
    if key is None:
        return None
    return Idempotency(player_id, key, hashlib.sha256(canonical(request)).hexdigest()[:32])


class Repeats:
    __slots__ = ("_commands", "_creation")

    def __init__(self) -> None:
        # Kept apart: the key of a creation is the player's, so a command may use the same one.
        self._creation: str | None = None
        self._commands: dict[tuple[str, str], tuple[int, str]] = {}

    def add(self, version: int, request: Idempotency) -> None:
        if version == 1:
            self._creation = request.digest
        else:
            self._commands[request.player_id, request.key] = version, request.digest

    def version_made_by(self, request: Idempotency) -> int | None:
        """`None` unless the request is a repeat."""
        first = self._commands.get((request.player_id, request.key))
        if first and first[1] != request.digest:
            raise key_reused()
        return first[0] if first else None

    def require_same_creation(self, request: Idempotency) -> None:
        if self._creation != request.digest:
            raise key_reused()


def key_reused() -> Refusal:
    return Refusal(
        Code.IDEMPOTENCY_KEY_REUSED,
        "This Idempotency-Key was used with another body. Send a new key for a new request.",
    )
