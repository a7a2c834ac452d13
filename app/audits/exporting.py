"""An export is put together from the stored rows. No cache or type stands in between."""

import json
import re
from datetime import datetime

import msgspec

from app.database.engine import Database
from app.eventstore.raw_log import RawHead, documents, read_head
from app.ids import is_id
from app.signatures import Signer
from domain.audit.formats import EXPORT_FORMAT
from domain.instants import instant
from domain.refusals import Code, Refusal

_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")


async def export_match(
    database: Database, signer: Signer, match_id: str, now: datetime
) -> tuple[RawHead, bytes]:
    """It holds the seed and every hand: whether the match is over is for the caller to ask."""
    head = await read_head(database, match_id) if is_id(match_id) else None
    if head is None:
        raise Refusal(Code.MATCH_NOT_FOUND, "There is no match with that id.")
    last = head.last_version or 0
    entries = [_escaped(document) async for document in documents(database, match_id, last)]
    receipt = signer.receipt(
        match_id, last, head.last_hash or "", head.logged_commitment or "", instant(now)
    )
    return head, msgspec.json.encode(
        {
            "format": EXPORT_FORMAT,
            "match_id": match_id,
            "game": head.game,
            "seed": head.seed.hex(),
            # An entry to a line, so that two exports can be compared with `diff`.
            "entries": msgspec.Raw(b"[\n%b\n]" % b",\n".join(entries)),
            "receipt": receipt,
        }
    )


def _escaped(document: str) -> bytes:
    """A shell that recodes what it saves, as PowerShell does, would otherwise change a name."""
    return _BEYOND_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], document).encode()
