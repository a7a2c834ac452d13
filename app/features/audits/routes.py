from functools import partial
from typing import Annotated

from litestar import Controller, Response
from litestar.di import NamedDependency

from app.database.engine import Database
from app.features.audits.keys import list_keys
from app.features.audits.notary import Notary
from app.http.compression import compressed_answer
from app.http.long_work import long_work
from app.http.parameters import MatchId, version_parameter
from app.http.request import ApiRequest
from app.http.routing import get
from domain.audit.formats import Export, Receipt, SigningKey, Verdict
from domain.record.chain import FeedReceipt
from domain.refusals import Code
from domain.values import Value

_ONCE_OVER = (Code.MATCH_NOT_FOUND, Code.MATCH_NOT_OVER, Code.RATE_LIMITED)


class KeyList(Value, frozen=True):
    """Every key that this server has signed with."""

    items: list[SigningKey]


class AuditRoutes(Controller):
    """Proof that a deal was fair and that a log was not rewritten."""

    path = "/v1"
    tags = ("audits",)

    @get("/matches/{match_id:str}/receipt", errors=[Code.MATCH_NOT_FOUND, Code.VERSION_AHEAD])
    async def get_receipt(
        self,
        match_id: MatchId,
        notary: NamedDependency[Notary],
        version: Annotated[
            int | None, version_parameter("The entry; by default the latest.", 1)
        ] = None,
    ) -> Receipt:
        """Get the server's signature on an entry.

        Whoever keeps it can later prove that a history which contradicts it was rewritten.
        """
        return await notary.receipt(match_id, version)

    @get("/feed/receipt")
    async def get_feed_receipt(self, notary: NamedDependency[Notary]) -> FeedReceipt:
        """Get the server's signature on the latest public item of the feed.

        Through the items' hashes it covers all before it, and through their `entry_hash` every
        public match that has ended.
        """
        return await notary.feed_receipt()

    @get("/matches/{match_id:str}/export", errors=_ONCE_OVER)
    async def get_export(
        self, request: ApiRequest[None], match_id: MatchId, notary: NamedDependency[Notary]
    ) -> Response[Export]:
        """Download a match that is over, with its seed and every secret.

        `tapete verify` checks this one file on any computer, without trusting the server.
        It is compressed if `Accept-Encoding` allows `gzip`.
        """
        make = partial(notary.export, match_id)
        return compressed_answer(request, make, {"Content-Type": "application/json"})

    @get("/matches/{match_id:str}/audit", errors=_ONCE_OVER)
    async def get_audit(
        self, request: ApiRequest[None], match_id: MatchId, notary: NamedDependency[Notary]
    ) -> Verdict:
        """Have the server check a match that is over.

        It is the verdict of `tapete audit` on the stored rows, but only the server's word for it.
        """
        async with long_work(request) as lane:
            return await notary.audit(match_id, lane)

    @get("/keys")
    async def list_keys(self, database: NamedDependency[Database]) -> KeyList:
        """List the keys that this server signs, or has signed, receipts with.

        What a retired key signed up to its `retired_at` stays valid.
        """
        return KeyList(await list_keys(database))
