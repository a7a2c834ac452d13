"""The feed is one chain, and holds all that the server ever signed of it."""

from collections.abc import Iterator

from app.archive.record import Record
from app.archive.shapes import Item
from app.runtime.signatures import signature_holds
from domain.audit.documents import quote, typed
from domain.audit.files import is_signed
from domain.record.chain import FEED_RECEIPT_PREFIX, FeedChain, FeedReceipt
from domain.record.findings import Finding


def check_feed(record: Record) -> Iterator[Finding]:
    chain = FeedChain()
    for document in record.snapshot.documents("feed"):
        item = typed(document, Item)
        if fault := chain.fault_in(document):
            yield Finding("feed", f"position {item.position}", fault)
    latest = None
    for document in record.snapshot.documents("receipts"):
        latest = typed(document, FeedReceipt)
        signed = is_signed(document, signature_holds, FEED_RECEIPT_PREFIX)
        if fault := (
            record.doubt_about(latest.public_key, latest.signed_at) or contradiction(record, latest)
            if signed
            else "Its signature is wrong."
        ):
            yield Finding("feed", f"the receipt for position {latest.position}", fault)
    if latest is None or latest.position < chain.position:
        yield Finding("feed", f"position {chain.position}", "No receipt covers it.")


def contradiction(record: Record, receipt: FeedReceipt) -> str | None:
    """`None` too if a restore took that position away."""
    item = record.items.get(str(receipt.position))
    signed = f"The server signed the hash {quote(receipt.hash)} for it at {receipt.signed_at[:30]}"
    if item and item.hash != receipt.hash:
        return f"{signed}, and it is now {quote(item.hash)}: the history was rewritten."
    if not item and receipt.position and not record.restore_that_took(receipt.position):
        return f"{signed}, and the feed lacks it."
    return None
