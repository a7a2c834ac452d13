"""Receipts, exports and verdicts, as they are published."""

from collections.abc import Mapping
from typing import Any, Final, Literal

from domain.fairness.canonical import canonical
from domain.instants import Instant
from domain.match.entries import FullEntry
from domain.match.signing import CommandSignature
from domain.values import Hex, Value

EXPORT_FORMAT: Final = "tapete-match/1"
# The same, but for entries that a player was erased from.
ERASED_EXPORT_FORMAT: Final = "tapete-match/2"
EVIDENCE_FORMAT: Final = "tapete-evidence/1"
RECEIPT_PREFIX: Final = b"tapete-receipt-v1:"
# Every verdict has these. That of a match with an erased player ends with `erasure`.
CHECKS = (
    *("commitment", "chain", "rules", "complete", "signature", "public_key", "receipts"),
    *("deal", "authors"),
)


class Receipt(Value, frozen=True):
    """The server's signed word that a match had this `hash` at this `version`.

    Keep one, and any history that contradicts it is provably rewritten. `signature` is Ed25519
    over `tapete-receipt-v1:` followed by the RFC 8785 JSON of the other fields.
    """

    match_id: str
    version: int
    hash: Hex
    commitment: Hex
    signed_at: Instant
    public_key: Hex
    signature: Hex


class SigningKey(Value, frozen=True):
    """A raw Ed25519 public key. A receipt that it signed after `retired_at` proves nothing."""

    public_key: Hex
    retired: bool
    retired_at: Instant | None


class Export(Value, frozen=True):
    """A whole match with its seed and every secret, which `tapete verify` checks offline.

    `signatures` are the players', and `receipt` is for the last entry.
    `format` is `tapete-match/2` only if a player was erased.
    """

    format: Literal["tapete-match/1", "tapete-match/2"]
    match_id: str
    game: str
    seed: Hex
    entries: tuple[FullEntry, ...]
    signatures: tuple[CommandSignature, ...]
    receipt: Receipt


class Check(Value, frozen=True):
    """One finding of an audit. More may be added, so ignore a `name` that you do not know.

    Every verdict has `commitment`, `chain`, `rules`, `complete`, `signature`, `public_key`,
    `receipts`, `deal` and `authors`. A match with an erased player also has `erasure`.
    `ok` is `null` for what is neither proven nor at fault. `version` is the first entry at fault.
    `detail` tells a person what was proven, what was not, or what is wrong.
    """

    name: str
    ok: bool | None
    version: int | None
    detail: str


class Verdict(Value, frozen=True):
    """What an audit found. It is `valid` when no check failed, though some may be unproven."""

    valid: bool
    checks: tuple[Check, ...]


def verdict_of(*checks: Check) -> Verdict:
    return Verdict(all(check.ok is not False for check in checks), checks)


def signed_message(receipt: Mapping[str, Any], prefix: bytes = RECEIPT_PREFIX) -> bytes:
    return prefix + canonical(without(receipt, "signature"))


def without(document: Mapping[str, Any], *fields: str) -> dict[str, Any]:
    return {name: value for name, value in document.items() if name not in fields}
