"""Waiting on behalf of a client: what streams and long-polls share."""

import asyncio
from typing import Any, Self

from prometheus_client import Gauge

from app.features.matches.live.live_match import LiveMatch
from app.features.matches.live.match_cache import MatchCache
from app.features.players.tickets import Ticket
from app.http.limits import count_down
from app.http.request import ApiRequest


class Watch:
    """Sleeps until it is woken, the token is revoked, the client goes or the alarm rings.

    While it is entered, it holds one of the places that its address is allowed. For presence, it
    counts as a wait on `subject`, or else on the match in the path.
    """

    def __init__(self, request: ApiRequest[Any], gauge: Gauge, subject: str | None = None) -> None:
        self.rang = False
        self._request = request
        self._address = request.address
        self._session = request.scope.get("auth")
        self._ticket: Ticket | None = request.scope["state"].get("ticket")
        self._subject = subject or request.path_params.get("match_id")
        self._gauge = gauge
        self._client = request.connection
        self._woken: asyncio.Future[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._listener: asyncio.Task[None] | None = None

    def __enter__(self) -> Self:
        self._request.limits.hold(self._address)
        self._gauge.inc()
        self._client.wake = self.wake
        self._listener = self._client.listen(self._request.receive)
        if self._session:
            self._session.watchers.add(self.wake)
            self._session.waits[self._subject] += 1
        if self._ticket:
            self._ticket.opened()
        return self

    def __exit__(self, *_: object) -> None:
        self._request.limits.release(self._address)
        self._gauge.dec()
        self._client.wake = None
        if self._session:
            self._session.watchers.discard(self.wake)
            count_down(self._session.waits, self._subject)
            self._session.touch()
        if self._ticket:
            self._ticket.closed()
        for pending in (self._alarm, self._listener):
            if pending:
                pending.cancel()
        self._alarm = None

    @property
    def ended(self) -> bool:
        return self._client.closing or bool(self._session and self._session.revoked)

    @property
    def asleep(self) -> bool:
        return self._woken is not None and not self._woken.done()

    def set_alarm(self, seconds: float) -> None:
        self.rang = False
        self._alarm = asyncio.get_running_loop().call_later(seconds, self._ring)

    def sleep(self) -> asyncio.Future[None]:
        self._woken = asyncio.get_running_loop().create_future()
        return self._woken

    def wake(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)

    async def confirm_token(self) -> None:
        """Asked before anything is shown, since time has passed since the token was checked."""
        if self._session:
            await self._session.confirm()

    def _ring(self) -> None:
        self.rang = True
        self.wake()


class MatchWatch(Watch):
    """Also wakes when one match moves."""

    def __init__(
        self, request: ApiRequest[Any], gauge: Gauge, cache: MatchCache, live: LiveMatch
    ) -> None:
        super().__init__(request, gauge)
        self._cache = cache
        self._live = live

    def __enter__(self) -> Self:
        super().__enter__()
        self._live.watchers.add(self)
        self._cache.follow(self._live)
        return self

    def __exit__(self, *_: object) -> None:
        self._live.watchers.discard(self)
        super().__exit__()

    @property
    def ended(self) -> bool:
        return super().ended or self.lost_track

    @property
    def lost_track(self) -> bool:
        return self._live.history_diverged or self._live.cut_off

    def moved(self) -> None:
        self.wake()
