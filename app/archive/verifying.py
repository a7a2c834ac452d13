"""`tapete verify DIR`: the checks of the last run, offline, and of every export."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from app.archive.checks import check_record
from app.archive.checks.history import check_history
from app.archive.checks.receipts import check_receipts
from app.archive.download import Track
from app.archive.exports import Exports
from app.archive.record import Record
from app.archive.report import Report, bounded, report
from app.archive.snapshot import MANIFEST, Snapshot
from domain.audit.documents import Unreadable
from domain.audit.files import Kept
from domain.record.chain import FeedReceipt
from domain.record.findings import Finding
from domain.registry import GameRegistry


def verify_archive(
    folder: Path, registry: GameRegistry, kept: Sequence[Kept], public_key: str | None, track: Track
) -> Report:
    if not (folder / MANIFEST).exists():
        raise Unreadable(f"this folder is no archive: it has no {MANIFEST}")
    held = Snapshot(folder)
    disputed = held.manifest.disputed
    latest = Snapshot(folder / "faults" / disputed) if disputed else held
    if not (as_of := latest.manifest.as_of):
        raise Unreadable("`tapete archive` was cut short: run it again")
    record, exports = Record(latest, as_of), Exports(held, registry)
    exports.load(track, verify=True)
    for match_id, *_ in record.ended():
        if match_id not in exports.judged:
            exports.load_set_aside(match_id)
    findings = chain(
        check_history(held, record) if disputed else (),
        *(check_receipts(record, exports, each) for each in kept),
        _check_key(record, public_key),
        check_record(record, exports),
    )
    sound = {"public_key": "The key that was given has signed this feed."}
    if kept:
        sound["receipts"] = "Each receipt that was given agrees with the archive."
    return report(record, exports, bounded(findings), sound)


def _check_key(record: Record, expected: str | None) -> Iterator[Finding]:
    if expected is None:
        detail = "None was given, so nothing shows that the signer is the server."
        yield Finding("public_key", "the server's key", detail, "note")
        return
    # Only the last covers the whole feed. Anybody can put an old one in a folder of their own.
    last = deque(record.snapshot.read("receipts", FeedReceipt), maxlen=1)
    if [each.public_key for each in last] != [expected]:
        yield Finding("public_key", f"the key {expected}", "It did not sign the latest receipt.")
