"""The one way that an entry is added to a match."""

import asyncio
import time
from collections.abc import Callable

from app import metrics
from app.clock import Clock
from app.live.histories import Histories
from app.live.history import History
from app.live.news import News
from app.store.appender import Appender
from app.store.appending import Append, Idempotency
from app.store.database import Unavailable
from domain.instants import Instant, instant
from domain.match.decide import Step, decide
from domain.match.entries import Act
from domain.match.state import Match
from domain.refusals import Refusal

# For the wait behind other commands for the same match. The database's patience comes on top.
_PATIENCE_SECONDS = 4.0

# What to do to the match as it stands, if anything. It is asked again whenever the match has moved.
Intent = Callable[[Match, Instant], Act | None]


class Writer:
    def __init__(self, histories: Histories, appender: Appender, news: News, clock: Clock) -> None:
        self._histories = histories
        self._appender = appender
        self._news = news
        self._clock = clock
        self.after_commit: Callable[[History], None] = lambda history: None

    async def write(
        self, history: History, intent: Intent, idempotency: Idempotency | None = None
    ) -> Step | None:
        """The step, once it is committed. A refusal, or `None`, holds for the current match."""
        await (_queue_for(history) if history.writing.locked() else history.writing.acquire())
        try:
            return await self._write(history, intent, idempotency)
        finally:
            history.writing.release()

    async def _write(
        self, history: History, intent: Intent, idempotency: Idempotency | None
    ) -> Step | None:
        # The first try goes by the cache, which costs no query. If the cache was behind, the
        # compare-and-set fails; and anything but an append is confirmed by catching up.
        caught_up = False
        while True:
            match = history.latest
            try:
                step = self._decide(history, intent)
            except Refusal:
                if caught_up:
                    raise
                step = None
            if step is None and caught_up:
                return None
            if step and await self._append(history, Append(match, step, idempotency)):
                return step
            await self._histories.catch_up(history)
            if step and history.version == match.version:
                raise LookupError("the head of the match is not its last entry")
            caught_up = True

    def _decide(self, history: History, intent: Intent) -> Step | None:
        match = history.latest
        # Another node's clock may be ahead of ours, and `at` never decreases.
        act = intent(match, max(instant(self._clock()), match.at))
        return decide(match, history.binding.seed, act) if act else None

    async def _append(self, history: History, append: Append) -> bool:
        started = time.perf_counter()
        landed = self._appender.append(append)
        updates = history.expect(append.step)
        if not await landed:
            return False
        metrics.APPEND_SECONDS.observe(time.perf_counter() - started)
        self._histories.add(history, append.step, append.idempotency, updates)
        self._news.announce(history.binding.match_id, append.step.entry.version)
        self.after_commit(history)
        return True


async def _queue_for(history: History) -> None:
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await history.writing.acquire()
    except TimeoutError:
        raise Unavailable from None
