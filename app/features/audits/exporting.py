"""An export is put together from the stored rows. No cache or type stands in between."""

import json
import re
from collections.abc import AsyncGenerator, AsyncIterator
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import bindparam, exists, select

from app.database.engine import Database
from app.eventstore.log import PAGE
from app.eventstore.raw_log import RawHead, documents, read_head, read_signatures
from app.eventstore.tables import entries, matches
from app.runtime.ids import is_id
from app.runtime.pacing import Lane, long_query
from app.runtime.signatures import Signer
from app.runtime.unavailable import Unavailable
from domain.audit.formats import ERASED_EXPORT_FORMAT, EXPORT_FORMAT, Receipt
from domain.instants import instant
from domain.refusals import Code, Refusal

_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")

_MARKS = select(
    exists().where(entries.c.match_id == bindparam("match_id"), entries.c.erased).label("erased"),
    matches.c.voided,
    matches.c.revision,
).where(matches.c.match_id == bindparam("match_id"))


class Rewritten(Unavailable):
    pass


class StoredMatch(NamedTuple):
    """It gives the seed and every hand: whether the match is over is for the caller to ask."""

    database: Database
    match_id: str
    head: RawHead
    receipt: Receipt
    erased: bool
    voided: bool
    revision: int

    @property
    def format(self) -> str:
        return ERASED_EXPORT_FORMAT if self.erased else EXPORT_FORMAT

    async def pages(self) -> AsyncIterator[list[str]]:
        """Its entries as JSON text, of which only a page is held at a time."""
        unread = documents(self.database, self.match_id, self.receipt.version)
        while page := await _next_page(unread):
            yield page
        marks = await self.database.rows(_MARKS, {"match_id": self.match_id})
        if [each.revision for each in marks] != [self.revision]:
            raise Rewritten("The match was voided, or a player erased, while it was being read.")

    async def signatures(self) -> list[dict[str, Any]]:
        async with long_query():
            return await read_signatures(self.database, self.match_id, self.receipt.version)

    async def export(self, lane: Lane) -> AsyncGenerator[bytes, None]:
        encode = msgspec.json.encode
        opening = {"format": self.format, "match_id": self.match_id, "game": self.head.game}
        yield encode(opening | {"seed": self.head.seed.hex()})[:-1] + b',"entries":['
        # An entry to a line, so that two exports can be compared with `diff`.
        before = b"\n"
        async for page in self.pages():
            async for lines in lane.batches(map(_escaped, page)):
                yield before + b",\n".join(lines)
                before = b",\n"
        yield b'\n],"signatures":%b,' % _escaped(encode(await self.signatures()).decode())
        yield b'"receipt":%b}' % encode(self.receipt)


async def read_stored(
    database: Database, signer: Signer, match_id: str, now: datetime
) -> StoredMatch:
    marks = await database.rows(_MARKS, {"match_id": match_id}) if is_id(match_id) else ()
    head = await read_head(database, match_id) if marks else None
    if head is None:
        raise Refusal(Code.MATCH_NOT_FOUND, "There is no match with that id.")
    last = head.last_version or 0
    receipt = signer.receipt(
        match_id, last, head.last_hash or "", head.logged_commitment or "", instant(now)
    )
    return StoredMatch(database, match_id, head, receipt, *marks[0])


async def _next_page(unread: AsyncIterator[str]) -> list[str]:
    page = []
    async with long_query():
        async for document in unread:
            page.append(document)
            if len(page) == PAGE:
                break
    return page


def _escaped(document: str) -> bytes:
    """A shell that recodes what it saves, as PowerShell does, would otherwise change a name."""
    if document.isascii():
        return document.encode()
    return _BEYOND_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], document).encode()
