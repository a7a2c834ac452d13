"""How much one address or player may ask for. Each process counts for itself."""

import math
from collections import Counter
from collections.abc import Awaitable, Callable
from datetime import timedelta

from throttled import Throttled, rate_limiter, store

from app.settings import Settings
from domain.refusals import Code, Refusal

_MOST_KEYS = 50_000
_HOUR, _MINUTE = timedelta(hours=1), timedelta(minutes=1)


class RateLimited(Refusal):
    def __init__(self, what: str, seconds: float) -> None:
        self.seconds = max(1, math.ceil(seconds))
        super().__init__(Code.RATE_LIMITED, f"Too many {what}. Try again in {self.seconds} s.")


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


class Limits:
    def __init__(self, settings: Settings) -> None:
        def allowance(what: str, most: int, period: timedelta = _HOUR) -> Allowance:
            return Allowance(what, most, period, enforced=settings.rate_limits)

        self.players = allowance("new players or tokens", settings.players_per_hour)
        self.matches = allowance("new matches", settings.matches_per_hour)
        self.commands = allowance("commands", settings.commands_per_minute, _MINUTE)
        self.room_misses = allowance("wrong room codes", settings.room_misses_per_hour)

        self._most_held = settings.max_streams
        self._most_held_each = settings.streams_per_address if settings.rate_limits else math.inf
        self._held: Counter[str] = Counter()
        self._held_in_all = 0

    def hold(self, address: str) -> None:
        """Takes a place for a stream or a long-poll, to be given back with `release`."""
        if self._held_in_all >= self._most_held or self._held[address] >= self._most_held_each:
            raise RateLimited("open streams and held requests", 5)
        self._held[address] += 1
        self._held_in_all += 1

    def release(self, address: str) -> None:
        self._held[address] -= 1
        self._held_in_all -= 1
        if not self._held[address]:
            del self._held[address]
