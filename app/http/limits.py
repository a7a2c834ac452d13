"""How much one address or player may ask for. Each process counts for itself."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache
from throttled import Throttled, rate_limiter, store

from app.http.client_connection import ClientConnection
from app.http.proxies import Proxies
from app.runtime.settings import Settings
from domain.refusals import Code, Refusal

_MOST_KEYS = 50_000
_HOUR, _MINUTE = timedelta(hours=1), timedelta(minutes=1)


class TryLater(Refusal):
    def __init__(self, code: Code, why: str, spanish: str, seconds: float) -> None:
        self.seconds = wait = max(1, math.ceil(seconds))
        super().__init__(
            code, f"{why}. Try again in {wait} s.", f"{spanish}. Vuelve a intentarlo en {wait} s."
        )


class RateLimited(TryLater):
    """A 429: the address or the player is past its own quota."""

    def __init__(self, what: str, seconds: float) -> None:
        super().__init__(Code.RATE_LIMITED, f"Too many {what}", "Demasiadas peticiones", seconds)


class Busy(TryLater):
    """A 503: the node is full or is stopping, whoever asks."""

    def __init__(self, seconds: float) -> None:
        why, spanish = "This node is busy", "Este nodo está ocupado"
        super().__init__(Code.UNAVAILABLE, why, spanish, seconds)


class Allowance:
    """So many in a period: all at once if need be, and then as fast as they grow back."""

    def __init__(self, what: str, most: int, period: timedelta, *, enforced: bool) -> None:
        self._what = what
        self._enforced = enforced
        self._seconds_each = period.total_seconds() / most
        self._limiter = Throttled(
            using="gcra",
            quota=rate_limiter.per_duration(period, most),
            store=store.MemoryStore(options={"MAX_SIZE": _MOST_KEYS}),
        )

    def spend(self, key: str) -> None:
        if self._enforced and (result := self._limiter.limit(key)).limited:
            raise RateLimited(self._what, result.state.retry_after)

    async def spend_unless(self, key: str, is_repeat: Callable[[], Awaitable[bool]]) -> None:
        """A repeat gets its first answer even when nothing is left, for it has no effect."""
        try:
            self.spend(key)
        except RateLimited:
            if not await is_repeat():
                raise

    def require_some_left(self, key: str) -> None:
        if self._enforced and self._limiter.peek(key).remaining < 1:
            raise RateLimited(self._what, self._seconds_each)


class Credit:
    """So much in a period. Unlike an `Allowance` it can be overdrawn, and must then be paid off."""

    def __init__(self, what: str, most: float, period: timedelta, *, enforced: bool) -> None:
        self._what, self._most, self._enforced = what, most, enforced
        self._seconds = period.total_seconds()
        # When each key will have earned back what it has used.
        self._paid_at: LRUCache[str, float] = LRUCache(_MOST_KEYS)

    def charge(self, key: str, amount: float) -> None:
        since = max(self._paid_at.get(key, 0.0), time.monotonic())
        self._paid_at[key] = since + amount * self._seconds / self._most

    def require_some_left(self, key: str) -> None:
        overdrawn = self._paid_at.get(key, 0.0) - time.monotonic() - self._seconds
        if self._enforced and overdrawn > 0:
            raise RateLimited(self._what, overdrawn)


class Workload(Credit):
    """What long work an address may have under way, have waiting, and take of the node's time."""

    UNDER_WAY = 4
    UNDER_WAY_IN_ALL = 64
    WAITING = 200
    TIMEOUT_SECONDS = 15.0
    SECONDS_A_MINUTE = 15.0

    def __init__(self, *, enforced: bool) -> None:
        super().__init__("long requests", self.SECONDS_A_MINUTE, _MINUTE, enforced=enforced)
        self._places = asyncio.Semaphore(self.UNDER_WAY_IN_ALL)
        self._own_places: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._asking: Counter[str] = Counter()

    @asynccontextmanager
    async def place(self, address: str, client: ClientConnection) -> AsyncIterator[None]:
        self.require_some_left(address)
        if self._asking[address] >= self.UNDER_WAY + self.WAITING:
            raise RateLimited("long requests", 5)
        own_places = self._own_places.setdefault(address, asyncio.Semaphore(self.UNDER_WAY))
        self._asking[address] += 1
        try:
            async with AsyncExitStack() as held:
                try:
                    async with asyncio.timeout(self.TIMEOUT_SECONDS) as wait:
                        client.wake = lambda: None if wait.expired() else wait.reschedule(0)
                        await held.enter_async_context(own_places)
                        await held.enter_async_context(self._places)
                except TimeoutError:
                    # On a full node, even an address's own places are held up by others.
                    if client.closing or self._places.locked():
                        raise Busy(5) from None
                    raise RateLimited("long requests", 5) from None
                finally:
                    client.wake = None
                self.require_some_left(address)
                yield
        finally:
            count_down(self._asking, address)


class Limits:
    def __init__(self, settings: Settings) -> None:
        def allowance(what: str, most: int, period: timedelta = _HOUR) -> Allowance:
            return Allowance(what, most, period, enforced=settings.rate_limits)

        self.players = allowance("new players or tokens", settings.players_per_hour)
        self.matches = allowance("new matches", settings.matches_per_hour)
        self.commands = allowance("commands", settings.commands_per_minute, _MINUTE)
        self.room_misses = allowance("wrong room codes", settings.room_misses_per_hour)
        # An address could open as many matches in rooms, with the players of one hour.
        most = settings.matches_per_hour
        self._tournaments = [
            Credit("matches in tournaments", each, _HOUR, enforced=settings.rate_limits)
            for each in (most, most * settings.players_per_hour)
        ]
        self.workload = Workload(enforced=settings.rate_limits)
        self.proxies = Proxies(settings.trusted_proxies)

        self._most_held = settings.max_streams
        self._most_held_each = settings.streams_per_address if settings.rate_limits else math.inf
        self._held: Counter[str] = Counter()
        self._held_in_all = 0

    def spend_on_a_tournament(self, address: str, player_id: str, matches: int) -> None:
        """One of any size can start, and the next waits until that is paid off."""
        accounts = [*zip(self._tournaments, (player_id, address), strict=True)]
        for credit, key in accounts:
            credit.require_some_left(key)
        for credit, key in accounts:
            credit.charge(key, matches)

    def hold(self, address: str) -> None:
        """Takes a place for a stream or a long-poll, to be given back with `release`."""
        if self._held[address] >= self._most_held_each:
            raise RateLimited("open streams and held requests", 5)
        if self._held_in_all >= self._most_held:
            raise Busy(5)
        self._held[address] += 1
        self._held_in_all += 1

    def release(self, address: str) -> None:
        count_down(self._held, address)
        self._held_in_all -= 1


def count_down(counts: Counter[Any], key: object) -> None:
    counts[key] -= 1
    if not counts[key]:
        del counts[key]
