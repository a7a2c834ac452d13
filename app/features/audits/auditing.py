"""Audits inside a running event loop, a slice at a time, so that other matches play on."""

from contextlib import suppress
from datetime import datetime
from typing import Any

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec.structs import replace

from app.database.engine import Database
from app.eventstore.raw_log import RawHead
from app.features.audits.exporting import Rewritten, StoredMatch, read_stored
from app.features.feed.auditing import feed_fault
from app.runtime.clock import system_clock
from app.runtime.ids import is_id
from app.runtime.pacing import Lane
from app.runtime.signatures import Signer, signature_holds
from domain.audit.checks import Audit
from domain.audit.documents import Unreadable, parse
from domain.audit.files import ExportAsRead
from domain.audit.formats import CHECKS, Check, Verdict, verdict_of
from domain.refusals import Code, Refusal
from domain.registry import GameRegistry

_VOIDED = "The operator has voided the match, so it does not count: that was no player's act."
_OPERATORS_LANE = Lane("audits")


async def audit_stored(
    database: Database,
    signer: Signer,
    registry: GameRegistry,
    match_id: str,
    now: datetime,
    lane: Lane = _OPERATORS_LANE,
) -> Verdict:
    """However its rows were edited, the answer is a verdict. The match may be in play."""
    # This ends, since a match is voided once, and each of its players erased once.
    while True:
        with suppress(Rewritten):
            return await _audit(await read_stored(database, signer, match_id, now), registry, lane)


async def _audit(stored: StoredMatch, registry: GameRegistry, lane: Lane) -> Verdict:
    head, receipt = stored.head, msgspec.to_builtins(stored.receipt)
    signatures = await stored.signatures()
    export = ExportAsRead(
        stored.match_id, head.game, head.seed.hex(), [], receipt, stored.format, signatures
    )
    audit = Audit(export, registry, signature_holds)
    async for page in stored.pages():
        await lane.finish(map(audit.read, map(_entry, page)))

    # An export shows neither the head nor a later void, since they are not in the log.
    if head.last_version and (fault := _head_fault(head)):
        audit.break_chain(fault)
    verdict = audit.verdict(in_play=head.version == head.last_version)
    checks = {each.name: each for each in verdict.checks}
    if stored.voided:
        complete = checks["complete"]
        checks["complete"] = replace(complete, detail=f"{complete.detail} {_VOIDED}")
    return verdict_of(*checks.values())


async def audit_against_the_feed(
    database: Database, signer: Signer | None, registry: GameRegistry, match_id: str
) -> Verdict:
    """Raises a refusal only if nothing at all tells of the match."""
    fault = await feed_fault(database, match_id) if is_id(match_id) else None
    # The rows can be judged without the server's key: any key seals an export that nobody keeps.
    sealer = signer or Signer(Ed25519PrivateKey.generate())
    try:
        verdict = await audit_stored(database, sealer, registry, match_id, system_clock())
    except Refusal as refusal:
        if not fault or refusal.code is not Code.MATCH_NOT_FOUND:
            raise
        verdict = unauditable("The match has no row in `matches`.")
    checks = verdict.checks if signer else tuple(map(_unsigned, verdict.checks))
    return verdict_of(*checks, fault) if fault else verdict_of(*checks)


def _unsigned(check: Check) -> Check:
    if check.name == "signature" and check.ok:
        return replace(check, ok=None, detail="The server's key is in a file that was not given.")
    return check


def unauditable(why: str) -> Verdict:
    checks = {name: Check(name, None, None, "The log could not be read.") for name in CHECKS}
    return verdict_of(*(checks | {"chain": Check("chain", False, None, why)}).values())


def _entry(document: str) -> Any:
    """A row that cannot be read is handed on as text, which fails the checks at its version."""
    try:
        return parse(document.encode())
    except Unreadable:
        return document


def _head_fault(head: RawHead) -> Check | None:
    """A chain that was cut short is still a chain. Only the head shows that there was more."""
    last = head.last_version or 0
    if head.version != last:
        detail = f"The match's head is at version {head.version}, but its log ends at {last}."
        return Check("chain", False, min(head.version, last) + 1, detail)
    if head.hash != head.last_hash:
        return Check("chain", False, last, "The match's head has another hash than its last entry.")
    if str(head.rules_version) != head.logged_rules_version:
        return Check("chain", False, 1, "The match's head names other rules than its first entry.")
    return None
