"""Audits inside a running event loop, a slice at a time, so that other matches play on."""

from datetime import datetime
from typing import Any

import msgspec
from msgspec.structs import replace

from app.database.engine import Database
from app.eventstore.raw_log import RawHead
from app.features.audits.exporting import read_stored
from app.runtime.pacing import Lane
from app.runtime.signatures import Signer, signature_holds
from domain.audit.checks import Audit
from domain.audit.documents import Unreadable, parse
from domain.audit.files import ExportAsRead
from domain.audit.formats import CHECKS, Check, Verdict, verdict_of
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
    stored = await read_stored(database, signer, match_id, now)
    head, receipt = stored.head, msgspec.to_builtins(stored.receipt)
    export = ExportAsRead(match_id, head.game, head.seed.hex(), [], receipt, stored.format)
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
