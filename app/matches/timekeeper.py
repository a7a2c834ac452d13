"""Acts on the matches whose time is up: timeouts, expiry, and bots that were left waiting.

Every node does this, with no locks. The compare-and-set lets only one of them land.
"""

import asyncio
from datetime import timedelta
from functools import partial

from app import metrics
from app.background import Background
from app.clock import Clock
from app.live.histories import Histories
from app.matches.bots import Bots
from app.matches.writer import Writer
from app.store import lists
from app.store.database import Database, Unavailable
from domain.instants import Instant, moment
from domain.match.bots import awaits_bot
from domain.match.clock import due_act, due_at
from domain.match.entries import Act
from domain.match.state import Match

ROUND_SECONDS = 0.2
_MOST_AT_ONCE = 100
# The node that wrote the last entry gets this long to move the bot itself.
_BOT_GRACE_SECONDS = 1.0
# A match that cannot be read is set aside, or it would stay at the head of the queue.
_SET_ASIDE_SECONDS = 60.0


class Timekeeper:
    def __init__(
        self,
        database: Database,
        histories: Histories,
        writer: Writer,
        bots: Bots,
        background: Background,
        clock: Clock,
    ) -> None:
        self._database = database
        self._histories = histories
        self._writer = writer
        self._bots = bots
        self._background = background
        self._clock = clock
        self._bot_patience = timedelta(seconds=bots.delay + _BOT_GRACE_SECONDS)
        self._busy: set[str] = set()

    async def make_round(self) -> None:
        while True:
            now = self._clock()
            due = await lists.due(
                self._database, now, now - self._bot_patience, list(self._busy), _MOST_AT_ONCE
            )
            self._busy |= due
            tasks = [self._background.start(partial(self._attend, each)) for each in due]
            if len(due) < _MOST_AT_ONCE:
                return
            await asyncio.wait(tasks, timeout=ROUND_SECONDS)

    async def _attend(self, match_id: str) -> None:
        rest = ROUND_SECONDS
        try:
            await self._act_on(match_id)
        except Exception as error:
            rest = rest if isinstance(error, Unavailable) else _SET_ASIDE_SECONDS
            raise
        finally:
            asyncio.get_running_loop().call_later(rest, self._busy.discard, match_id)

    async def _act_on(self, match_id: str) -> None:
        history = await self._histories.guess(match_id)
        step = await self._writer.write(history, self._overdue_act)
        if step and step.entry.by == "server":
            due = due_at(history.at(step.entry.version - 1).match) or step.entry.at
            metrics.CLOCK_LAG_SECONDS.observe((self._clock() - moment(due)).total_seconds())

    def _overdue_act(self, match: Match, at: Instant) -> Act | None:
        due = due_act(match, at)
        # A bot goes before its own timeout: it is not to blame for a node that stopped.
        if awaits_bot(match) and (due or moment(match.at) + self._bot_patience <= moment(at)):
            return self._bots.act(match, at) or due
        return due
