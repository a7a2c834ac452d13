"""What a node attests of a match to anyone who asks: receipts, exports and verdicts."""

from collections.abc import AsyncGenerator

from app.database.engine import Database
from app.features.audits.auditing import audit_stored
from app.features.audits.exporting import read_stored
from app.features.audits.keys import load_signer
from app.features.matches.live.match_cache import MatchCache
from app.runtime.clock import Clock
from app.runtime.pacing import Lane
from app.runtime.signatures import Signer
from domain.audit.formats import Receipt, Verdict
from domain.instants import instant
from domain.refusals import Code, Refusal
from domain.registry import GameRegistry


class Notary:
    _signer: Signer

    def __init__(
        self, database: Database, cache: MatchCache, registry: GameRegistry, clock: Clock
    ) -> None:
        self._database = database
        self._cache = cache
        self._registry = registry
        self._clock = clock

    async def load_key(self, key_file: str | None) -> None:
        self._signer = await load_signer(self._database, key_file)

    async def receipt(self, match_id: str, version: int | None) -> Receipt:
        live = await self._cache.current(match_id)
        live.require_version(version or 0, "version")
        match, now = live.at(version or live.version).match, instant(self._clock())
        return self._signer.receipt(
            match.id, match.version, match.hash, match.settings.commitment, now
        )

    async def export(self, match_id: str, lane: Lane) -> AsyncGenerator[bytes, None]:
        await self._require_ended(match_id)
        stored = await read_stored(self._database, self._signer, match_id, self._clock())
        async for part in stored.export(lane):
            yield part

    async def audit(self, match_id: str, lane: Lane) -> Verdict:
        """Never remembered: it is asked in order to find out whether a row has been changed."""
        await self._require_ended(match_id)
        now = self._clock()
        return await audit_stored(self._database, self._signer, self._registry, match_id, now, lane)

    async def _require_ended(self, match_id: str) -> None:
        if not await self._cache.has_ended(match_id):
            raise Refusal(Code.MATCH_NOT_OVER, "The seed stays secret until the match is over.")
