"""Loads matches from the log, and keeps the recent ones. What it keeps is only ever a guess."""

import re
import time
from functools import partial

from app.background import Background
from app.live.history import History
from app.live.updates import Updates
from app.recent import Recent
from app.store import log
from app.store.appending import Idempotency
from app.store.database import Database, Unavailable
from app.store.heads import Heads
from domain.match.decide import Step
from domain.match.evolve import evolve, unborn
from domain.refusals import Code, Refusal
from domain.shelf import Shelf

_ENDED_SHARE = 8
# Watchers sit out a quick restart of the database. After this, another node may serve them better.
_CUT_OFF_SECONDS = 4.0
_MATCH_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def is_match_id(text: str) -> bool:
    return _MATCH_ID.fullmatch(text) is not None


def _not_found(match_id: str) -> Refusal:
    detail = "There is no such match." if is_match_id(match_id) else "That is not a match id."
    return Refusal(Code.MATCH_NOT_FOUND, f"{detail} Use the `id` of a view.")


class Histories:
    def __init__(
        self, database: Database, shelf: Shelf, background: Background, *, most_bytes: int
    ) -> None:
        self._database = database
        self._shelf = shelf
        self._background = background
        self._heads = Heads(database)
        # Kept apart, or matches that nobody will move again would crowd out those that go on.
        self._ended: Recent[str, History] = Recent(most_bytes // _ENDED_SHARE)
        self._going: Recent[str, History] = Recent(most_bytes - most_bytes // _ENDED_SHARE)
        self._following: set[History] = set()
        self._checked_at = time.monotonic()

    async def guess(self, match_id: str) -> History:
        """Possibly behind: good enough to try an append, never to refuse or to answer a read."""
        history = self._in_memory(match_id)
        return history if history and history.version else await self.current(match_id)

    async def current(self, match_id: str) -> History:
        """Holds every entry that was committed before this call."""
        if history := await self.find(match_id):
            history.cut_off = False
            return history
        raise _not_found(match_id)

    async def has_ended(self, match_id: str) -> bool:
        """Decodes nothing, so that a match with a damaged row can still be exported and audited."""
        ended = await log.has_ended(self._database, match_id) if is_match_id(match_id) else None
        if ended is None:
            raise _not_found(match_id)
        return ended

    async def find(self, match_id: str) -> History | None:
        history = self._in_memory(match_id)
        if history and history.version and await self._is_current(history):
            return history
        if history is None:
            binding = is_match_id(match_id) and await log.read_binding(self._database, match_id)
            if not binding:
                return None
            history = self.of(binding)
        await self.catch_up(history)
        return history if history.version else None

    def of(self, binding: log.Binding) -> History:
        history = self._in_memory(binding.match_id)
        if history is None:
            history = History(binding, self._shelf.exact(binding.game, binding.rules_version))
            self._going.keep(binding.match_id, history)
        return history

    def add(
        self,
        history: History,
        step: Step,
        idempotency: Idempotency | None,
        updates: Updates | None = None,
    ) -> None:
        history.add(step, idempotency, updates)
        if history.disowned:
            return
        match_id = history.binding.match_id
        if history.latest.over:
            self._going.forget(match_id)
            self._ended.keep(match_id, history, history.weight)
        else:
            self._going.keep(match_id, history, history.weight)

    async def catch_up(self, history: History) -> None:
        while True:
            known = history.version
            page = await log.read_from(self._database, history.binding.match_id, known)
            if known and not (page and page[0].hash == history.at(known).entry.hash):
                self._disown(history)
            for stored in page:
                self._take(history, stored)
            if len(page) < log.PAGE:
                return

    def hear(self, match_id: str, version: int) -> None:
        """News from another node. A match that nobody watches can wait for its next request."""
        if history := self._in_memory(match_id):
            history.heard = max(history.heard, version)
            self.follow(history)

    def follow(self, history: History) -> None:
        if history.watchers and history.heard > history.version and history not in self._following:
            self._following.add(history)
            self._background.start(partial(self._follow, history))

    async def check_watched(self) -> None:
        """Makes up for news that was lost, or tells the watchers that it cannot."""
        watched = [history for history in self._going.values() if history.watchers]
        known = {history.binding.match_id: history.version for history in watched}
        try:
            ahead = await self._heads.ahead_of(known) if known else {}
        except Unavailable:
            if time.monotonic() >= self._checked_at + _CUT_OFF_SECONDS:
                for history in watched:
                    history.cut_off = True
                    history.wake_watchers()
            raise
        self._checked_at = time.monotonic()
        for match_id, version in ahead.items():
            self.hear(match_id, version)

    def _in_memory(self, match_id: str) -> History | None:
        return self._going.get(match_id) or self._ended.get(match_id)

    async def _is_current(self, history: History) -> bool:
        known = history.version
        head = await self._heads.of(history.binding.match_id)
        return (
            head is not None
            and known <= head.version <= history.version
            and head.hash == history.at(head.version).entry.hash
        )

    async def _follow(self, history: History) -> None:
        try:
            asked_for = 0
            while history.heard > max(history.version, asked_for):
                asked_for = history.heard
                await self.catch_up(history)
        finally:
            self._following.discard(history)

    def _take(self, history: History, stored: log.Stored) -> None:
        if stored.version <= history.version or stored.document is None:
            return
        if stored.version > history.version + 1:
            raise LookupError("an entry is missing from the log")
        entry = log.decoder(history.game).decode(stored.document)
        before = history.latest if history.version else unborn(history.game, entry.events[0])
        self.add(history, Step(entry, evolve(before, entry)), stored.idempotency)

    def _disown(self, history: History) -> None:
        if not history.disowned:
            history.disowned = True
            self._going.forget(history.binding.match_id)
            self._ended.forget(history.binding.match_id)
            history.wake_watchers()
        raise Unavailable("The database holds another history of this match than this node did.")
