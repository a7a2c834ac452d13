"""The one way that an entry is added to a match."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from weakref import WeakValueDictionary

from app.eventstore.append import Append
from app.eventstore.group_commit import GroupCommit
from app.eventstore.log import Idempotency, MatchHeader
from app.eventstore.waking import Alarm
from app.features.matches.live.followers import Followers
from app.features.matches.live.live_match import LiveMatch
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.live.updates import Updates
from app.features.matches.topics import announce_entry
from app.runtime import metrics
from app.runtime.clock import Clock
from app.runtime.hub import Hub
from app.runtime.logs import failure, log
from app.runtime.pacing import give_way
from app.runtime.unavailable import Unavailable
from domain.instants import Instant, instant
from domain.match.commands import Abandon
from domain.match.decide import Step, decide
from domain.match.entries import Act
from domain.match.faults import GameFault, asking_the_game, require_able_to_move
from domain.match.interventions import abandon_act, has_cause, without_game
from domain.match.signing import Signed
from domain.match.state import Match
from domain.refusals import Refusal

# For the wait behind other commands for the same match. The database's timeout comes on top.
_TIMEOUT_SECONDS = 4.0
_AT_HOME, _AWAY = metrics.MOVES.labels("home"), metrics.MOVES.labels("away")

# What to do to the match as it stands, if anything. It is asked again whenever the match has moved.
Intent = Callable[[Match, Instant], Act | None]


class Writer:
    def __init__(
        self,
        cache: MatchCache,
        group_commit: GroupCommit,
        followers: Followers,
        hub: Hub,
        clock: Clock,
        alarms: Iterable[Alarm],
    ) -> None:
        self._alarms = alarms
        self.cache = cache
        self._group_commit = group_commit
        self._followers = followers
        self._hub = hub
        self._clock = clock
        # One writer for a match at a time on this node; between nodes, the compare-and-set decides.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def begin(
        self, header: MatchHeader, first: Step, idempotency: Idempotency | None
    ) -> LiveMatch | None:
        """Stores a new match. `None` if its id is taken already."""
        async with self._turn(header.match_id):
            append = Append(header, None, first, idempotency, self.next_alarm(first.match, ""))
            return await self._add(append, None, _updates(header, first))

    async def write(
        self,
        live: LiveMatch,
        intent: Intent,
        idempotency: Idempotency | None = None,
        signed: Signed | None = None,
    ) -> Step | None:
        """The step, once it is committed. A refusal, or `None`, holds for the current match."""
        turn = live.turn = live.turn or self._turn(live.header.match_id)
        async with turn:
            return await self._write(live, intent, idempotency, signed)

    @cached_property
    def alarms(self) -> tuple[Alarm, ...]:
        return tuple(self._alarms)

    @property
    def sharded(self) -> bool:
        return self._group_commit.sharded

    def next_alarm(self, match: Match, after: Instant) -> Instant | None:
        first = None
        for alarm in self.alarms:
            if (at := alarm.next_at(match, after)) and (first is None or at < first):
                first = at
        return first

    async def _write(
        self,
        live: LiveMatch,
        intent: Intent,
        idempotency: Idempotency | None,
        signed: Signed | None,
    ) -> Step | None:
        # The first try goes by the cache, which costs no query. If the cache was behind, the
        # compare-and-set fails; and anything but an append is confirmed by catching up.
        caught_up = False
        while True:
            match, refusal = live.latest, None
            try:
                updates, asked = self._decide(live, intent)
            except Refusal as error:
                updates, refusal = None, error
            if updates:
                step, decided = updates.step, time.perf_counter()
                alarm_at = self.next_alarm(step.match, match.at)
                if asked:
                    append = Append(live.header, match, step, idempotency, alarm_at, signed)
                else:
                    append = Append(live.header, match, step, alarm_at=alarm_at)
                if await self._add(append, live, updates):
                    metrics.APPEND_SECONDS.observe(time.perf_counter() - decided)
                    return step
            if updates or not caught_up:
                await self.cache.catch_up(live)
            if live.latest is not match:
                caught_up = True
            elif updates:
                raise LookupError("the head of the match is not its last entry")
            elif refusal:
                raise refusal
            else:
                return None

    def _decide(self, live: LiveMatch, intent: Intent) -> tuple[Updates | None, bool]:
        """The next entry, if any, and whether it is the one that was asked for."""
        match, act = live.latest, None
        # Another node's clock may be ahead of ours, and `at` never decreases.
        at = max(instant(self._clock()), match.at)
        try:
            act = intent(match, at)
            return _proven(live, act) if act else None, True
        except GameFault as fault:
            log.error("game_failed", match_id=match.id, **failure(fault))
        # A void or a restore keeps its cause.
        if not (act and isinstance(act.command, Abandon) and has_cause(act.command)):
            if not (act := abandon_act("game_error", match, at)):
                return None, False
            with suppress(GameFault):
                return _proven(live, act), False
        return _updates(live.header, decide(match, live.header.seed, without_game(act))), False

    async def _add(
        self, append: Append, live: LiveMatch | None, updates: Updates
    ) -> LiveMatch | None:
        """Every entry passes here: to PostgreSQL, and then to memory and the hub."""
        if append.step.entry.by != "bot":
            give_way()
        if not await self._group_commit.append(append):
            return None
        live = live or self.cache.of(append.header)
        # Those of a match that nobody watches would only take up memory.
        kept = updates if self.cache.is_watched(live) else None
        self.cache.add(live, append.step, append.idempotency, kept)
        if append.ordinary:
            (_AT_HOME if live.written + 1 == append.step.entry.version else _AWAY).inc()
        self._followers.tell(live, append)
        announce_entry(self._hub, live, append.before, append.step.match)
        return live

    def _turn(self, match_id: str) -> asyncio.Lock:
        return self._locks.setdefault(match_id, _LockWithTimeout())


def _updates(header: MatchHeader, step: Step) -> Updates:
    return Updates(step, header.code_of(step.match))


def _proven(live: LiveMatch, act: Act) -> Updates:
    """No entry is committed unless play can go on from it, and everybody can be shown it."""
    step = decide(live.latest, live.header.seed, act)
    with asking_the_game(step.match):
        updates = Updates(step, live.header.code_of(step.match), require_able_to_move(step.match))
        updates.make_all()
    return updates


class _LockWithTimeout(asyncio.Lock):
    async def __aenter__(self) -> None:
        acquiring = self.acquire()
        try:
            await (asyncio.wait_for(acquiring, _TIMEOUT_SECONDS) if self.locked() else acquiring)
        except TimeoutError:
            raise Unavailable from None
