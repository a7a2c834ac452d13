"""Acts on the matches whose time is up: timeouts, expiry, and bots that were left waiting.

Every node does this, with no locks. The compare-and-set lets only one of them land.
"""

import asyncio
from datetime import timedelta
from functools import partial
from typing import Any

from sqlalchemy import Column, Integer, Select, all_, bindparam, select, union_all
from sqlalchemy.dialects.postgresql import ARRAY

from app import metrics
from app.background import Background
from app.clock import Clock
from app.database.columns import Id
from app.database.engine import Database, Unavailable
from app.matches.bots import Bots
from app.matches.writer import Writer
from app.projections.match_summaries import match_summaries
from app.realtime.match_cache import MatchCache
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


def _waiting_since(since: Column[Any], limit: str) -> Select[Any]:
    match_id = match_summaries.c.match_id
    return (
        select(match_id)
        .where(since <= bindparam(limit), match_id != all_(bindparam("busy", type_=ARRAY(Id))))
        .order_by(since)
        .limit(bindparam("n", type_=Integer))
    )


# Matches whose time is up, or whose bot has been left waiting.
DUE = union_all(
    _waiting_since(match_summaries.c.due_at, "now"),
    _waiting_since(match_summaries.c.bot_awaited_at, "bots_before"),
)


class Timekeeper:
    def __init__(
        self,
        database: Database,
        cache: MatchCache,
        writer: Writer,
        bots: Bots,
        background: Background,
        clock: Clock,
    ) -> None:
        self._database = database
        self._cache = cache
        self._writer = writer
        self._bots = bots
        self._background = background
        self._clock = clock
        self._bot_patience = timedelta(seconds=bots.delay + _BOT_GRACE_SECONDS)
        self._busy: set[str] = set()

    async def make_round(self) -> None:
        while True:
            now = self._clock()
            asked = {"now": now, "bots_before": now - self._bot_patience, "busy": [*self._busy]}
            rows = await self._database.rows(DUE, asked | {"n": _MOST_AT_ONCE})
            due = {row.match_id for row in rows}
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
        live = await self._cache.guess(match_id)
        step = await self._writer.write(live, partial(self._overdue_act, live.header.seed))
        if step and step.entry.by == "server":
            due = due_at(live.at(step.entry.version - 1).match) or step.entry.at
            metrics.CLOCK_LAG_SECONDS.observe((self._clock() - moment(due)).total_seconds())

    def _overdue_act(self, seed: bytes, match: Match, at: Instant) -> Act | None:
        due = due_act(match, seed, at)
        # A bot goes before its own timeout: it is not to blame for a node that stopped.
        if awaits_bot(match) and (due or moment(match.at) + self._bot_patience <= moment(at)):
            return self._bots.act(match, at) or due
        return due
