"""Finds matches, and keeps the recent ones in memory. What it keeps may be behind the log."""

from functools import partial
from operator import attrgetter

from app.database.engine import Database
from app.eventstore import log
from app.eventstore.heads import Head, Heads
from app.eventstore.log import Idempotency
from app.features.matches.live import news
from app.features.matches.live.following import Following
from app.features.matches.live.live_match import LiveMatch
from app.features.matches.live.loading import HistoryDiverged, Loader
from app.features.matches.live.updates import Updates
from app.features.matches.topics import MATCH_CHANGED, NEWS
from app.runtime.background import Background
from app.runtime.cache import IdentityCache
from app.runtime.hub import EVERY, Hub
from app.runtime.ids import is_id
from app.runtime.logs import log as server_log
from domain.match.decide import Step
from domain.refusals import Code, Refusal
from domain.registry import GameRegistry

_ENDED_SHARE = 8
# A match in play is weighed again after so many entries.
_WEIGHED_EVERY = 16


def _not_found(match_id: str) -> Refusal:
    detail = "There is no such match." if is_id(match_id) else "That is not a match id."
    return Refusal(Code.MATCH_NOT_FOUND, f"{detail} Use the `id` of a view.")


class MatchCache:
    def __init__(
        self,
        database: Database,
        registry: GameRegistry,
        hub: Hub,
        following: Following,
        background: Background,
        most_bytes: int,
    ) -> None:
        self._database = database
        self._registry = registry
        self._hub = hub
        self._following = following
        self._background = background
        self._heads = Heads(database)
        self._loader = Loader(database, self._after_reading)
        for_ended, weight = most_bytes // _ENDED_SHARE, attrgetter("weight")
        # Kept apart, or matches that nobody will move again would crowd out those that go on.
        self._ended: IdentityCache[str, LiveMatch] = IdentityCache(for_ended, weight)
        self._going: IdentityCache[str, LiveMatch] = IdentityCache(most_bytes - for_ended, weight)
        self._reading: set[LiveMatch] = set()
        hub.subscribe(NEWS, EVERY, self._heard)

    def held(self, match_id: str) -> LiveMatch | None:
        """If it is in memory. Asking does not keep it there for longer."""
        return self._going.in_use.get(match_id) or self._ended.in_use.get(match_id)

    async def get_maybe_stale(self, match_id: str) -> LiveMatch:
        """Possibly behind: good enough to try an append, never to refuse or to answer a read."""
        live = self._in_memory(match_id)
        return live if live and live.version else await self.current(match_id)

    async def current(self, match_id: str) -> LiveMatch:
        """Holds every entry that was committed before this call."""
        if live := await self.find(match_id):
            return live
        raise _not_found(match_id)

    async def has_ended(self, match_id: str) -> bool:
        """Decodes nothing, so that a match with a damaged row can still be exported and audited."""
        ended = await log.has_ended(self._database, match_id) if is_id(match_id) else None
        if ended is None:
            raise _not_found(match_id)
        return ended

    async def find(self, match_id: str) -> LiveMatch | None:
        live = self._in_memory(match_id)
        if live is None:
            header = is_id(match_id) and await log.read_header(self._database, match_id)
            if not header:
                return None
            live = self.of(header)
        try:
            await self.catch_up(live)
        except HistoryDiverged:
            return await self.find(match_id)
        return live if live.version else None

    def of(self, header: log.MatchHeader) -> LiveMatch:
        live = self._in_memory(header.match_id)
        if live is None:
            try:
                game = self._registry.exact(header.game, header.rules_version)
            except Refusal:
                rules = {"game": header.game, "rules_version": header.rules_version}
                server_log.error("game_not_installed", match_id=header.match_id, **rules)
                raise
            live = LiveMatch(header, game)
            self._going.keep(header.match_id, live)
        return live

    def add(
        self, live: LiveMatch, step: Step, idempotency: Idempotency | None, updates: Updates | None
    ) -> None:
        live.add(step, idempotency, updates)
        if step.match.status != "playing" or live.version % _WEIGHED_EVERY == 0:
            self._keep(live)
        self._hub.publish(MATCH_CHANGED, live.header.match_id, None)

    def is_watched(self, live: LiveMatch) -> bool:
        return self._hub.has(MATCH_CHANGED, live.header.match_id)

    async def catch_up(self, live: LiveMatch) -> None:
        known = live.version
        head = await self._heads.of(live.header.match_id) if known else None
        if not (
            head
            and head.version >= known
            and head.revision == live.header.revision
            and live.has(head.version, head.hash)
        ):
            await self._loader.read_on(live, head.revision if head else None)

    def follow(self, live: LiveMatch) -> None:
        """A watch has opened on it."""
        if not live.latest.over:
            self._following.follow(live.header.match_id, live.version)
        self._read_heard(live)

    async def check_watched(self) -> None:
        watched = {
            match_id: live
            for match_id in self._hub.keys(MATCH_CHANGED)
            if (live := self.held(match_id))
        }
        known = {
            each: Head(live.version, "", live.header.revision) for each, live in watched.items()
        }
        for match_id, head in (await self._heads.changed_from(known) if known else {}).items():
            if head.version > watched[match_id].version:
                self._following.ask_again(match_id, head.version)
            self._background.start("catch_up", partial(self.catch_up, watched[match_id]))

    def _heard(self, match_id: str, message: tuple[int, str]) -> None:
        version, sealed = message
        if not (live := self._going.in_use.get(match_id)) or version <= live.version:
            return
        if not live.history_diverged and (opened := news.unseal(live, sealed)):
            self.add(live, *opened, None)
        live.heard = max(live.heard, version)
        self._read_heard(live)

    def _read_heard(self, live: LiveMatch) -> None:
        """Reads what other nodes have added. A match that nobody watches waits for a request."""
        if live.heard > live.version and self.is_watched(live) and live not in self._reading:
            self._reading.add(live)
            self._background.start("catch_up", partial(self._read_on, live))

    def _after_reading(self, live: LiveMatch) -> None:
        self._keep(live)
        self._hub.publish(MATCH_CHANGED, live.header.match_id, None)

    def _in_memory(self, match_id: str) -> LiveMatch | None:
        return self._going.get(match_id) or self._ended.get(match_id)

    def _keep(self, live: LiveMatch) -> None:
        match_id = live.header.match_id
        if live.history_diverged:
            for cache in (self._going, self._ended):
                if cache.get(match_id) is live:
                    cache.forget(match_id)
        elif live.version and live.latest.over:
            self._going.forget(match_id)
            self._ended.keep(match_id, live)
        else:
            self._going.keep(match_id, live)

    async def _read_on(self, live: LiveMatch) -> None:
        try:
            asked_for = 0
            while live.heard > max(live.version, asked_for):
                asked_for = live.heard
                await self._loader.read_on(live)
        finally:
            self._reading.discard(live)
