"""Reads the files of a dispute: an export, and the receipts and evidence that players kept."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from domain.audit.documents import Unreadable, field, parse, quote, typed
from domain.audit.formats import (
    ERASED_EXPORT_FORMAT,
    EVIDENCE_FORMAT,
    EXPORT_FORMAT,
    RECEIPT_PREFIX,
    Receipt,
    signed_message,
)
from domain.match.commands import KNOWN_MATCH_VERSIONS, Key
from domain.match.signing import SignatureCheck
from domain.reading import convert
from domain.record.chain import FEED_RECEIPT_PREFIX, FeedReceipt
from domain.refusals import InvalidInput, Refusal
from domain.registry import GameRegistry
from domain.rules import AnyGame
from domain.values import Value

# Above the longest legal match, indented and saved as UTF-16: see `docs/referees/fairness.md`.
LARGEST_FILE = 128 * 2**20
_PROVES_NOTHING = "the receipt's signature is wrong, so it proves nothing"

Seed = Annotated[
    str, Meta(pattern=r"^[0-9a-f]{64}\Z", description="64 lower-case hexadecimal digits.")
]


class ExportAsRead(Value, frozen=True):
    """An export whose entries and receipt may hold anything."""

    match_id: str
    game: str
    seed: Seed
    entries: list[Any]
    receipt: dict[str, Any]
    format: str = EXPORT_FORMAT
    signatures: Sequence[Any] = ()


class Evidence(Value, frozen=True):
    """All that one player's client kept of a match. An export alone is evidence with no more."""

    export: ExportAsRead
    receipts: tuple[Receipt, ...] = ()
    public_key: str | None = None
    player_key: str | None = None


class _EvidenceAsRead(Value, frozen=True):
    export: dict[str, Any]
    receipts: list[dict[str, Any]] | None = None
    public_key: Key | None = None
    player_key: Key | None = None


def read_evidence(data: bytes, registry: GameRegistry, signature_holds: SignatureCheck) -> Evidence:
    """Reads an export too. Raises `Unreadable` unless this release can judge the file."""
    document = read_object(data, "an export")
    if document.get("format") != EVIDENCE_FORMAT:
        return Evidence(judgeable(export_in(document), registry))
    kept = typed(document, _EvidenceAsRead)
    return Evidence(
        judgeable(export_in(kept.export), registry),
        tuple(_receipt_in(each, signature_holds) for each in kept.receipts or ()),
        kept.public_key and kept.public_key.lower(),
        kept.player_key and kept.player_key.lower(),
    )


def export_in(document: dict[str, Any]) -> ExportAsRead:
    if "format" not in document:
        what = "a receipt" if "signature" in document else 'JSON with no "format"'
        raise Unreadable(f"this is {what}, not an export")
    if document["format"] not in (EXPORT_FORMAT, ERASED_EXPORT_FORMAT):
        raise Unreadable(
            f"unknown format {quote(document['format'])}: "
            f"this release reads {EXPORT_FORMAT}, {ERASED_EXPORT_FORMAT} and {EVIDENCE_FORMAT}"
        )
    return typed(document, ExportAsRead)


def judgeable(export: ExportAsRead, registry: GameRegistry) -> ExportAsRead:
    _check_game(export.game, registry)
    if field(export.entries, 0, "command", "type") == "create":
        game_of(export.entries[0], registry)
    return export


def game_of(first_entry: Any, registry: GameRegistry) -> AnyGame:
    """The rules that a log was played under."""
    game, rules_version, match_version = (
        field(first_entry, "command", name) for name in ("game", "rules_version", "match_version")
    )
    _check_game(game, registry)
    if match_version not in KNOWN_MATCH_VERSIONS:
        known = ", ".join(map(str, KNOWN_MATCH_VERSIONS))
        raise Unreadable(
            f"unknown match version {quote(match_version)}: this release knows {known}"
        )
    try:
        return registry.exact(game, rules_version)
    except Refusal:
        known = ", ".join(
            str(each.rules_version) for each in registry.all_versions if each.id == game
        )
        raise Unreadable(
            f"unknown rules version {quote(rules_version)} of {game}: this release knows {known}"
        ) from None


class Kept(Value, frozen=True):
    """What a file that is given as a receipt holds."""

    receipts: tuple[Receipt, ...] = ()
    # Whether their match is public. A receipt alone does not say.
    public: bool | None = None
    of_the_feed: FeedReceipt | None = None


def read_receipts(data: bytes, signature_holds: SignatureCheck) -> Kept:
    """A match's receipt, the feed's, or all those in a player's evidence."""
    document = read_object(data, "a receipt")
    if document.get("format") == EVIDENCE_FORMAT:
        kept = typed(document, _EvidenceAsRead)
        export = export_in(kept.export)
        receipts = (
            _receipt_in(it, signature_holds) for it in (*(kept.receipts or ()), export.receipt)
        )
        return Kept(tuple(receipts), field(export.entries, 0, "command", "public") is True)
    if "position" not in document:
        return Kept((_receipt_in(document, signature_holds),))
    if not is_signed(document, signature_holds, FEED_RECEIPT_PREFIX):
        raise Unreadable(_PROVES_NOTHING)
    return Kept(of_the_feed=typed(document, FeedReceipt))


def _receipt_in(document: dict[str, Any], signature_holds: SignatureCheck) -> Receipt:
    """A receipt that anyone could have made up is evidence of nothing, so it is `Unreadable`."""
    if "entries" in document:
        raise Unreadable("this is an export, not a receipt")
    try:
        receipt = convert(document, Receipt)
    except InvalidInput as error:
        raise Unreadable(f"this is not a receipt: {error.detail}") from None
    if not is_signed(document, signature_holds):
        raise Unreadable(_PROVES_NOTHING)
    return receipt


def is_signed(
    receipt: dict[str, Any], signature_holds: SignatureCheck, prefix: bytes = RECEIPT_PREFIX
) -> bool:
    key, signature = _bytes(receipt.get("public_key"), 32), _bytes(receipt.get("signature"), 64)
    message = signed_message(receipt, prefix)
    return bool(key and signature and signature_holds(key, signature, message))


def _bytes(value: object, length: int) -> bytes | None:
    if isinstance(value, str) and re.fullmatch(f"[0-9a-f]{{{2 * length}}}", value):
        return bytes.fromhex(value)
    return None


def read_object(data: bytes, expected: str) -> dict[str, Any]:
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"too large: the size limit is {LARGEST_FILE // 2**20} MiB")
    document = parse(data)
    if not isinstance(document, dict):
        raise Unreadable(f"this is not {expected}, which is a JSON object")
    if "format" not in document and {"status", "code"} <= document.keys():
        raise Unreadable(
            f"this is a saved error response, not {expected}: "
            f"{quote(document['code'])}, {quote(document.get('detail'))}"
        )
    return document


def _check_game(game: object, registry: GameRegistry) -> None:
    known = [each.id for each in registry]
    if game not in known:
        raise Unreadable(
            f"unknown game {quote(game)}: it is not installed, so install its package. "
            f"This release knows {', '.join(known)}"
        )
