"""What a node attests to anyone who asks: receipts, exports and verdicts."""

from collections.abc import AsyncGenerator
from datetime import datetime

from app.database.engine import Database
from app.features.audits.auditing import audit_stored
from app.features.audits.exporting import read_stored
from app.features.audits.keys import is_retired, load_signer
from app.features.feed.feed import Feed
from app.features.feed.items import latest_public
from app.features.matches.live.match_cache import MatchCache
from app.runtime.clock import Clock
from app.runtime.pacing import Lane
from app.runtime.signatures import Signer
from app.runtime.unavailable import Unavailable
from domain.audit.formats import Receipt, Verdict
from domain.instants import instant
from domain.record.chain import FeedReceipt
from domain.refusals import Code, Refusal
from domain.registry import GameRegistry


class Notary:
    _signer: Signer

    def __init__(
        self,
        database: Database,
        cache: MatchCache,
        feed: Feed,
        registry: GameRegistry,
        clock: Clock,
    ) -> None:
        self._database = database
        self._cache = cache
        self._feed = feed
        self._registry = registry
        self._clock = clock

    async def load_key(self, key_file: str | None) -> None:
        self._signer = await load_signer(self._database, key_file)

    async def receipt(self, match_id: str, version: int | None) -> Receipt:
        live = await self._cache.current(match_id)
        live.require_version(version or 0, "version")
        match, now = live.at(version or live.version).match, await self._time_to_sign()
        return self._signer.receipt(
            match.id, match.version, match.hash, match.settings.commitment, instant(now)
        )

    async def feed_receipt(self) -> FeedReceipt:
        """It covers all that was committed before this call."""
        await self._feed.relay()
        position, hash_ = await latest_public(self._database)
        return self._signer.feed_receipt(position, hash_, instant(await self._time_to_sign()))

    async def export(self, match_id: str, lane: Lane) -> AsyncGenerator[bytes, None]:
        await self._require_ended(match_id)
        stored = await read_stored(
            self._database, self._signer, match_id, await self._time_to_sign()
        )
        async for part in stored.export(lane):
            yield part

    async def audit(self, match_id: str, lane: Lane) -> Verdict:
        """Never remembered: it is asked in order to find out whether a row has been changed."""
        await self._require_ended(match_id)
        now = self._clock()
        return await audit_stored(self._database, self._signer, self._registry, match_id, now, lane)

    async def _time_to_sign(self) -> datetime:
        """What a retired key signs proves nothing, so the client is sent to another node."""
        now = self._clock()
        if await is_retired(self._database, self._signer):
            raise Unavailable("This node's signing key was replaced: restart it with the new one.")
        return now

    async def _require_ended(self, match_id: str) -> None:
        if not await self._cache.has_ended(match_id):
            raise Refusal(Code.MATCH_NOT_OVER, "The seed stays secret until the match is over.")
