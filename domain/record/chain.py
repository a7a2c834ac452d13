"""The hash that ties each public item of the feed to those before it, and its receipt."""

import hashlib
from collections.abc import Mapping
from typing import Any

from domain.audit.documents import quote
from domain.audit.formats import without
from domain.fairness.canonical import canonical
from domain.instants import Instant
from domain.values import Hex, Value

FEED_RECEIPT_PREFIX = b"tapete-feed-v1:"


class FeedReceipt(Value, frozen=True):
    """The server's signed word that its public feed had this `hash` at this `position`.

    `signature` is Ed25519 over `tapete-feed-v1:` followed by the RFC 8785 JSON of the other fields.
    With no public item yet, `position` is 0 and `hash` is empty.
    """

    position: int
    hash: Hex
    signed_at: Instant
    public_key: Hex
    signature: Hex


def item_hash(previous: str, item: Mapping[str, Any]) -> str:
    told = without({name: each for name, each in item.items() if each is not None}, "match", "hash")
    return hashlib.sha256(b"feed:" + previous.encode() + canonical(told)).hexdigest()


def player_hash(player_id: str) -> str:
    """How an item names an erased player, to those who knew its id."""
    return hashlib.sha256(player_id.encode()).hexdigest()


class FeedChain:
    """Follows the public items, from the first."""

    def __init__(self) -> None:
        self.position, self.hash = 0, ""

    def fault_in(self, item: Mapping[str, Any]) -> str | None:
        """It goes on from the recorded hash, so that one edit is one fault."""
        position, previous = self.position, self.hash
        self.position, self.hash = item["position"], item.get("hash") or ""
        if self.position <= position:
            return f"It comes after position {position}."
        if self.hash != (computed := item_hash(previous, item)):
            return (
                f"Its hash is {quote(item.get('hash'))}, but the chain gives {computed}: it was "
                f"changed or moved, or an item after position {position} was removed."
            )
        if item["type"] == "restored" and (item.get("back_to") or 0) < position:
            return f"It says that position {position} is gone, and the feed still has it."
        return None
