"""Audits inside a running event loop, a slice at a time, so that other matches play on."""

import asyncio
import time
from datetime import datetime
from typing import Any
from weakref import WeakKeyDictionary

import msgspec

from app.audits.exporting import export_match
from app.database.engine import Database
from app.eventstore.raw_log import RawHead
from app.signatures import Signer, signature_holds
from domain.audit.checks import Audit
from domain.audit.documents import Unreadable, parse
from domain.audit.files import ExportAsRead
from domain.audit.formats import CHECKS, Check, Verdict, verdict_of
from domain.shelf import Shelf

SLICE_SECONDS = 0.001

# Audits take turns, so that however many there are, a pass of the loop pays for one slice.
_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


class _ExportWithRawEntries(ExportAsRead, frozen=True):
    seed: str
    entries: list[msgspec.Raw]


async def audit_export(export: bytes, shelf: Shelf, *, in_play: bool = False) -> Verdict:
    """For what `export_match` gave. However its rows were edited, the answer is a verdict."""
    try:
        read = msgspec.json.decode(export, type=_ExportWithRawEntries)
    except RecursionError:
        return unauditable("An entry is nested too deeply to be read.")
    audit = Audit(read, shelf, signature_holds)
    turn = _turns.setdefault(asyncio.get_running_loop(), asyncio.Lock())
    unread = read.entries[::-1]
    while unread:
        async with turn:
            until = time.perf_counter() + SLICE_SECONDS
            while unread and time.perf_counter() < until:
                audit.read(_entry(unread.pop()))
            await asyncio.sleep(0)
    return audit.verdict(in_play=in_play)


async def audit_stored(
    database: Database, signer: Signer, shelf: Shelf, match_id: str, now: datetime
) -> Verdict:
    """The operator's audit: the match may be in play, and its head must agree with its log."""
    head, export = await export_match(database, signer, match_id, now)
    verdict = await audit_export(export, shelf, in_play=head.version == head.last_version)
    fault = _head_fault(head)
    named = {fault.name: fault} if fault else {}
    return verdict_of(*(named.get(each.name, each) if each.ok else each for each in verdict.checks))


def unauditable(why: str) -> Verdict:
    checks = {name: Check(name, None, None, "The log could not be read.") for name in CHECKS}
    return verdict_of(*(checks | {"chain": Check("chain", False, None, why)}).values())


def _entry(raw: msgspec.Raw) -> Any:
    """A row that cannot be read is handed on as text, which fails the checks at its version."""
    try:
        return parse(bytes(raw))
    except Unreadable:
        return bytes(raw).decode()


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
