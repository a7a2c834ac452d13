"""Waiting for a match to move: what streams and long-polls share."""

import asyncio
from collections.abc import Callable
from typing import Any, Self

from prometheus_client import Gauge

from app import metrics
from app.api.operations import Call
from app.live.history import History
from app.matches import seats
from app.players.sessions import unauthenticated
from app.store.database import Unavailable


def occupant_for(call: Call[Any, Any], history: History, named: int | None) -> int | None:
    """Whose view this call gets. It is settled once, and followed however the seats shift."""
    match = history.latest
    if not call.by_ticket:
        return seats.occupant_seen(match, call.player_id, named)
    seat = match.seat_of(call.ticket_occupant)
    if named is not None and named != seat:
        raise seats.not_your_seat(named)
    return None if seat is None else call.ticket_occupant


class Watch:
    """Wakes when the match moves, the token is revoked, the link closes or the alarm rings.

    A sleeper whose token is in no doubt may deal with a new entry in `keep_up`, and sleep on.
    """

    def __init__(
        self,
        call: Call[Any, Any],
        history: History,
        gauge: Gauge,
        keep_up: Callable[[], bool] = lambda: False,
    ) -> None:
        self.rang = False
        self._keep_up = keep_up
        self._services = call.services
        self._session = call.session
        self._link = call.link
        self._address = call.address
        self._history = history
        self._gauge = gauge
        self._loop = asyncio.get_running_loop()
        self._woken: asyncio.Future[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None

    def __enter__(self) -> Self:
        self._services.limits.hold(self._address)
        self._gauge.inc()
        self._link.wake = self._wake
        self._history.watchers.add(self._moved)
        if self._session:
            self._session.watchers.add(self._wake)
        self._services.histories.follow(self._history)
        return self

    def __exit__(self, *_: object) -> None:
        self._services.limits.release(self._address)
        self._gauge.dec()
        self._link.wake = None
        self._history.watchers.discard(self._moved)
        if self._session:
            self._session.watchers.discard(self._wake)
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    @property
    def ended(self) -> bool:
        revoked = self._session is not None and self._session.revoked
        return revoked or self._link.closing or self.lost_track

    @property
    def lost_track(self) -> bool:
        return self._history.disowned or self._history.cut_off

    def set_alarm(self, seconds: float) -> None:
        self.rang = False
        self._alarm = self._loop.call_later(seconds, self._ring)

    def sleep(self) -> asyncio.Future[None]:
        self._woken = self._loop.create_future()
        return self._woken

    async def confirm_token(self) -> None:
        """Asked before anything is shown, since time has passed since the token was checked."""
        session, sessions = self._session, self._services.sessions
        if session and not sessions.up_to_date:
            await sessions.find(session.token_hash)
        if session and session.revoked:
            raise unauthenticated()

    def _moved(self) -> None:
        # Whatever else ends a watch has woken it already.
        if self._woken and not self._woken.done():
            trusted = self._session is None or self._services.sessions.up_to_date
            if self.lost_track or not (trusted and self._keep_up()):
                self._woken.set_result(None)

    def _wake(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)

    def _ring(self) -> None:
        self.rang = True
        self._wake()


async def hold(call: Call[Any, Any], history: History, after: int, seconds: float) -> None:
    """Returns once the version has passed `after`, the match is over or the time is up."""
    history.require_version(after, "after")
    if not seconds or history.version > after or history.latest.over:
        return
    with Watch(call, history, metrics.HELD_REQUESTS) as watch:
        watch.set_alarm(seconds)
        while history.version == after and not (watch.rang or watch.ended):
            await watch.sleep()
        if watch.lost_track:
            raise Unavailable
        if watch.rang and history.version == after:
            # Silence is no proof that nothing happened: the news may have been lost.
            await call.services.histories.current(call.match_id)
        await watch.confirm_token()
