"""Acts on the matches whose time is up: timeouts, expiry, and bots that were left waiting.

Every node does this, with no locks. The compare-and-set lets only one of them land.
"""

import asyncio
import math
from datetime import datetime, timedelta
from functools import partial
from itertools import cycle

from app.database.engine import Database, Unavailable
from app.database.uptime import Uptime
from app.eventstore import waking
from app.features.matches.bots import Bots
from app.features.matches.live.live_match import LiveMatch
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.writer import Writer
from app.runtime import metrics
from app.runtime.background import Background
from app.runtime.clock import Clock
from app.runtime.logs import failure, log
from domain.instants import Instant, instant, later, moment
from domain.match.bots import awaits_bot
from domain.match.clock import due_act, due_at, start_act
from domain.match.entries import Act
from domain.match.faults import asking_the_game
from domain.match.state import Match
from domain.match.views import view

ROUND_SECONDS = 0.2
# On Citus a look asks every shard, so a round that found nothing is followed by a longer pause.
_SHARDED_IDLE_SECONDS = 0.7
_MOST_WOKEN = 1000
# After an outage a node may yet learn that another was up, so it asks again this often.
_HELD_SECONDS = 1.0
_MOST_AT_ONCE = 100
# The node that wrote the last entry gets this long to move the bot itself.
_BOT_GRACE_SECONDS = 1.0
# A match that cannot be read is set aside, or it would stay at the head of the queue.
_SET_ASIDE_SECONDS = 60.0


class Timekeeper:
    def __init__(
        self,
        database: Database,
        cache: MatchCache,
        writer: Writer,
        bots: Bots,
        background: Background,
        uptime: Uptime,
        clock: Clock,
    ) -> None:
        self._database = database
        self._cache = cache
        self._writer = writer
        self._bots = bots
        self._background = background
        self._uptime = uptime
        self._clock = clock
        self._busy: set[str] = set()
        self.alarms = writer.alarms
        self.alarms.append(self)

    async def make_round(self) -> None:
        # A backlog is taken from both ends in turn, so that what falls due meanwhile is on time.
        for last in cycle((False, True)):
            now, in_hand = self._clock(), self._busy | self._bots.alone
            try:
                woken = await waking.woken(self._database, now, in_hand, _MOST_WOKEN, last=last)
            except Unavailable:
                self._uptime.note_failure()  # No heartbeat would notice that a shard is away.
                raise
            due = {each: each.due_at for each in woken if each.due_at and each.due_at <= now}
            if early := [each.match_id for each in woken if each not in due]:
                await waking.put_back(self._database, early, sharded=self._writer.sharded)
            # Clocks go before bots, reminders and idle lobbies.
            first = sorted(due, key=lambda each: each.deadline != each.due_at)[:_MOST_AT_ONCE]
            if first:
                # An outage may have ended since the last heartbeat, and only the next would tell.
                await self._uptime.beat()
            self._busy.update(each.match_id for each in first)
            start, attend = self._background.start, partial(self._attend, now)
            tasks = [start(partial(attend, each.match_id, due[each])) for each in first]
            if not woken and self._writer.sharded:
                await asyncio.sleep(_SHARDED_IDLE_SECONDS)
            if len(woken) < _MOST_WOKEN and len(due) <= _MOST_AT_ONCE:
                return
            if tasks:
                await asyncio.wait(tasks, timeout=ROUND_SECONDS)

    def next_at(self, match: Match, after: Instant) -> Instant | None:
        """The timekeeper's own alarm, which rings again and again while a bot is left waiting."""
        if not awaits_bot(match):
            return None
        grace = round(self._bots.delay + _BOT_GRACE_SECONDS, 3)
        waited = moment(max(after, match.at)) - moment(match.at)
        return later(match.at, (waited // timedelta(seconds=grace) + 1) * grace)

    async def ring(self, live: LiveMatch, now: Instant) -> None:
        late = live.latest
        if all(seat.bot or not seat.in_play for seat in late.seats):
            self._bots.wake(live)  # Nobody is waiting, so it can take its turn.
        else:
            act = self._bots.act
            await self._writer.write(
                live, lambda match, at: act(match, at) if match.hash == late.hash else None
            )

    async def _attend(self, as_of: datetime, match_id: str, since: datetime) -> None:
        """Lateness is judged `as_of` a time before the heartbeat: an outage may have come since."""
        rest = ROUND_SECONDS
        try:
            live = await self._cache.get_maybe_stale(match_id)
            if held := self._seconds_held(live.latest):
                rest = min(held, _HELD_SECONDS)
                self._bots.committed(live)
            else:
                await self._act_on(live, instant(since), as_of)
        except Unavailable:
            pass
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
        for alarm in self.alarms:
            if (at := alarm.next_at(match, later(since, -0.001))) and at <= now:
                await alarm.ring(live, now)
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
        terms = match.settings
        allowed = terms.lobby_seconds if match.status == "lobby" else terms.turn_seconds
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
