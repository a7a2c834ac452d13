"""Holds an archive to the receipts that somebody else kept."""

from collections.abc import Iterator, Sequence

from app.archive.checks.feed import contradiction
from app.archive.exports import Exports
from app.archive.record import Record
from app.runtime.signatures import signature_holds
from domain.audit.checks import audit_of
from domain.audit.files import Kept, export_in, read_object
from domain.audit.formats import Receipt
from domain.record.chain import FeedReceipt
from domain.record.findings import Finding, Kind
from domain.registry import GameRegistry

_TOO_NEW = "It is later than the archive: run `tapete archive` again."
_RESTORED = "A restore took away what it signed."

Outcome = tuple[str, Kind] | None


def check_receipts(record: Record, exports: Exports, kept: Kept) -> Iterator[Finding]:
    receipts: Sequence[Receipt | FeedReceipt] = (
        [kept.of_the_feed] if kept.of_the_feed else kept.receipts
    )
    for receipt in receipts:
        outcome: Outcome
        if doubt := record.doubt_about(receipt.public_key, receipt.signed_at):
            outcome = f"It proves nothing. {doubt}", "note"
        elif isinstance(receipt, FeedReceipt):
            outcome = _of_the_feed(record, receipt)
        else:
            outcome = _of_a_match(record, exports, receipt, kept.public)
        if outcome:
            yield Finding("receipts", _subject(receipt), *outcome)


def _subject(receipt: Receipt | FeedReceipt) -> str:
    if isinstance(receipt, FeedReceipt):
        return f"the receipt for position {receipt.position}"
    return f"the receipt for version {receipt.version} of match {receipt.match_id[:64]}"


def _of_the_feed(record: Record, receipt: FeedReceipt) -> Outcome:
    if str(receipt.position) not in record.items and receipt.position:
        if record.restore_that_took(receipt.position):
            return _RESTORED, "note"
        if receipt.position > record.as_of.position and receipt.signed_at >= record.as_of.at:
            return _TOO_NEW, "note"
    return (fault, "fault") if (fault := contradiction(record, receipt)) else None


def _of_a_match(record: Record, exports: Exports, receipt: Receipt, public: bool | None) -> Outcome:
    judged = exports.judged.get(receipt.match_id)
    if judged and judged.facts and judged.offset is not None:
        export = export_in(read_object(exports.document(judged.offset), "an export"))
        # The rules have been checked already, and take no part in this.
        verdict = audit_of(export, GameRegistry(), signature_holds).verdict([receipt])
        check = next(each for each in verdict.checks if each.name == "receipts")
        own = judged.facts.summary
        cut_short = (
            judged.facts.restored
            and receipt.version >= own.version
            and receipt.signed_at <= (own.ended_at or "")
        )
        if check.ok is False and (cut_short or _lost(record, receipt, own.created_at)):
            return _RESTORED, "note"
        return None if check.ok else (check.detail, "note" if check.ok is None else "fault")
    if receipt.match_id in record.told or receipt.match_id in record.summaries:
        return "The archive has no verified export of the match, which may not be over.", "note"
    if public is False:
        return "The match is private, so it is in no feed.", "note"
    if receipt.signed_at > record.as_of.at:
        return _TOO_NEW, "note"
    if _lost(record, receipt, "never"):
        return _RESTORED, "note"
    lacking = f"The server signed this match at {receipt.signed_at}, and the feed lacks it."
    unless = " That is no fault if it was private, which only its export or evidence shows."
    return lacking if public else lacking + unless, "fault"


def _lost(record: Record, receipt: Receipt, made_again_at: str) -> bool:
    """Whether its match may have been made after a backup. A tournament then uses the id again."""
    return any(
        backed_up <= receipt.signed_at <= item.at <= made_again_at
        for item, backed_up in record.restores
    )
