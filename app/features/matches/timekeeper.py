"""Acts on the matches whose time is up: timeouts, expiry, and bots that were left waiting.

Every node does this, with no locks. The compare-and-set lets only one of them land.
"""

import asyncio
import math
from datetime import datetime, timedelta
from functools import partial
from itertools import cycle

from app.database.engine import Database
from app.database.uptime import Uptime
from app.eventstore import waking
from app.features.matches.bots import Bots
from app.features.matches.live.live_match import LiveMatch
from app.features.matches.respites import Respites
from app.features.matches.topics import APPENDED
from app.features.matches.writer import Writer
from app.runtime import metrics
from app.runtime.background import Background, Chore
from app.runtime.clock import Clock
from app.runtime.hub import EVERY, Hub
from app.runtime.logs import failure, log
from app.runtime.unavailable import Unavailable
from domain.instants import Instant, instant, later, moment
from domain.match.bots import awaits_bot
from domain.match.clock import due_act, due_at, start_act
from domain.match.entries import Act
from domain.match.faults import asking_the_game
from domain.match.state import Match
from domain.match.views import view

ROUND_SECONDS = 0.2
# With no move made and nothing due within the horizon, it looks less often. No other node can make
# anything fall due sooner than that without looking for itself.
_IDLE_SECONDS = 0.8
_HORIZON = timedelta(seconds=1)
_MOST_WOKEN = 1000
# After an outage a node may yet learn that another was up, so it asks again this often.
_HELD_SECONDS = 1.0
_MOST_AT_ONCE = 100
# A match that cannot be read is set aside, or it would stay at the head of the queue.
_SET_ASIDE_SECONDS = 60.0


class Timekeeper:
    def __init__(
        self,
        database: Database,
        writer: Writer,
        bots: Bots,
        respites: Respites,
        hub: Hub,
        background: Background,
        uptime: Uptime,
        clock: Clock,
    ) -> None:
        self._database = database
        self._cache = writer.cache
        self._writer = writer
        self._bots = bots
        self._respites = respites
        self._background = background
        self._uptime = uptime
        self._clock = clock
        self._busy: set[str] = set()
        self.chore = Chore("clocks", self._make_round, _IDLE_SECONDS)
        hub.subscribe(APPENDED, EVERY, lambda *_: self.chore.wake(ROUND_SECONDS))

    async def _make_round(self) -> None:
        # A backlog is taken from both ends in turn, so that what falls due meanwhile is on time.
        for last in cycle((False, True)):
            now, in_hand = self._clock(), self._busy | self._bots.alone
            until = now if last else now + _HORIZON
            try:
                woken = await waking.woken(self._database, until, in_hand, _MOST_WOKEN, last=last)
            except Unavailable:
                self._uptime.note_failure()  # No heartbeat would notice that a shard is away.
                self.chore.wake(ROUND_SECONDS)
                raise
            if woken or self._busy:
                self.chore.wake(ROUND_SECONDS)
            due = {each: each.due_at for each in woken if each.due_at and each.due_at <= now}
            if early := [it.match_id for it in woken if it not in due and it.wake_at != it.due_at]:
                await waking.put_back(self._database, early, sharded=self._writer.sharded)
            # Clocks go before bots, reminders and idle lobbies.
            first = sorted(due, key=lambda each: each.deadline != each.due_at)[:_MOST_AT_ONCE]
            if first:
                # An outage may have ended since the last heartbeat, and only the next would tell.
                await self._uptime.beat()
            late = {it.match_id: it.deadline for it in first if it.deadline and it.deadline <= now}
            respites = await self._respites.granted(late) if late else set()
            self._busy.update(each.match_id for each in first)
            start, attend = self._background.start, partial(self._attend, now, respites)
            tasks = [start("timeouts", partial(attend, each.match_id, due[each])) for each in first]
            cut_short = len(woken) == _MOST_WOKEN and woken[-1].wake_at <= now
            if not cut_short and len(due) <= _MOST_AT_ONCE:
                return
            if tasks:
                await asyncio.wait(tasks, timeout=ROUND_SECONDS)

    async def _attend(
        self, as_of: datetime, respites: set[str], match_id: str, since: datetime
    ) -> None:
        """Lateness is judged `as_of` a time before the heartbeat: an outage may have come since."""
        rest = ROUND_SECONDS
        try:
            live = await self._cache.get_maybe_stale(match_id)
            if held := ROUND_SECONDS if match_id in respites else self._seconds_held(live.latest):
                rest = min(held, _HELD_SECONDS)
                self._bots.answer(live)
            else:
                await self._act_on(live, instant(since), as_of)
        except Unavailable:
            raise
        except Exception as error:
            rest = _SET_ASIDE_SECONDS
            log.error("match_set_aside", match_id=match_id, **failure(error))
        finally:
            asyncio.get_running_loop().call_later(rest, self._busy.discard, match_id)

    async def _act_on(self, live: LiveMatch, since: Instant, as_of: datetime) -> None:
        overdue_act = partial(self._overdue_act, live.header.seed, as_of)
        # All who are late in a simultaneous turn time out at once.
        while step := await self._writer.write(live, overdue_act):
            if step.entry.by == "server":
                was = due_at(live.at(step.entry.version - 1).match) or step.entry.at
                lag = self._clock() - max(moment(was), self._held_until(step.match))
                metrics.CLOCK_LAG_SECONDS.observe(lag.total_seconds())
            if (due_at(step.match) or "never") > step.entry.at:
                return
        match, now = live.latest, instant(self._clock())
        for alarm in self._writer.alarms:
            if (at := alarm.next_at(match, later(since, -0.001))) and at <= now:
                await alarm.ring(match, now)
        if live.latest is match:
            due, alarm_at = due_at(match), self._writer.next_alarm(match, now)
            await waking.postpone(self._database, match, due and min(due, alarm_at or due))

    def _seconds_held(self, match: Match) -> float:
        """How much longer an overdue match must be left alone."""
        now = self._clock()
        overdue = (due_at(match) or "never") <= instant(now) and not start_act(match, match.at)
        return max(0, (self._held_until(match) - now).total_seconds()) if overdue else 0

    def _held_until(self, match: Match) -> datetime:
        """Time in which no node could take a move is not held against anyone."""
        allowed = match.settings.lobby_seconds if match.status == "lobby" else match.seconds_allowed
        return self._uptime.held_until(allowed or math.inf)

    def _overdue_act(self, seed: bytes, as_of: datetime, match: Match, at: Instant) -> Act | None:
        if as_of < self._held_until(match) or (due_at(match) or "never") > instant(as_of):
            return start_act(match, at)
        # Nobody is late who could not be shown the table, as when an upgrade has broken the game.
        with asking_the_game(match):
            for seat in match.awaiting:
                view(match, seat)
        due = due_act(match, seed, at)
        # A bot goes before its own timeout: it is not to blame for a node that stopped.
        return self._bots.act(match, at) or due if due and awaits_bot(match) else due
