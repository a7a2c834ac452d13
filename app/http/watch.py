"""A request that waits. A subclass says what to read, and `long_poll` or a stream does the rest."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, Protocol, TypeVar

from prometheus_client import Gauge

from app.http.request import ApiRequest
from app.runtime import metrics
from app.runtime.hub import LOST, Hub, Message, Subscriber, Topic
from app.runtime.unavailable import Unavailable

T = TypeVar("T")


class Caller(Protocol):
    """What a guard leaves in `request.auth`."""

    revoked: bool

    @property
    def trusted(self) -> bool:
        """Whether this node would know by now if it had been revoked."""

    async def confirm(self) -> None:
        """Refuses if it has been."""

    def attend(self, watch: "Watch[Any]") -> None:
        """The watch has opened."""


class Watch(ABC, Generic[T]):
    """It keeps only its place, so a slow client falls behind, and nothing queues up."""

    def __init__(self, request: ApiRequest[Any], topic: Topic[Any], key: str, subject: str) -> None:
        """It is woken by that key of the topic. For presence, it is a wait on `subject`."""
        self.request = request
        self.subject = subject
        self.rang = False
        self._lost = False
        self._topic, self._key = topic, key
        self._hub = request.service(Hub)
        self._client = request.connection
        self._caller: Caller | None = request.scope.get("auth")
        self._woken = False
        self._sleep: asyncio.Future[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._at_close: list[Callable[[], object]] = []

    @abstractmethod
    async def read(self) -> T | None:
        """What is new since the last reading, if anything."""

    def opened(self) -> None:
        """For a subclass that listens to more."""

    def heard(self, key: str, message: Any, /) -> None:
        self.wake()

    @property
    def lost(self) -> bool:
        """This node can no longer tell what is new, so the client had better go elsewhere."""
        return self._lost

    @property
    def ended(self) -> bool:
        return self._client.closing or self.lost or bool(self._caller and self._caller.revoked)

    @contextmanager
    def open(self, gauge: Gauge) -> Iterator[None]:
        """Meanwhile it holds one of the places that its address is allowed."""
        limits, address = self.request.limits, self.request.address
        limits.hold(address)
        gauge.inc()
        self._client.wake = self.wake
        try:
            if listener := self._client.listen(self.request.receive):
                self.at_close(listener.cancel)
            self.subscribe(self._topic, self._key, self.heard)
            self.subscribe(LOST, self._topic.name, self._lose_track)
            for each in (self._caller, self.request.scope["state"].get("ticket")):
                if each:
                    each.attend(self)
            self.opened()
            yield
        finally:
            limits.release(address)
            gauge.dec()
            self._client.wake = None
            for undo in self._at_close:
                undo()
            self._at_close.clear()
            if self._alarm:
                self._alarm.cancel()
                self._alarm = None

    def subscribe(self, topic: Topic[Message], key: str, subscriber: Subscriber[Message]) -> None:
        self.at_close(self._hub.subscribe(topic, key, subscriber))

    def at_close(self, undo: Callable[[], object]) -> None:
        self._at_close.append(undo)

    def set_alarm(self, seconds: float) -> None:
        self.rang = False
        self._alarm = asyncio.get_running_loop().call_later(seconds, self._ring)

    async def sleep(self) -> None:
        """Returns at once if it has been woken since it last slept."""
        if not self._woken:
            self._sleep = asyncio.get_running_loop().create_future()
            await self._sleep
        self._woken = False

    def wake(self, *_: object) -> None:
        self._woken = True
        if self._sleep and not self._sleep.done():
            self._sleep.set_result(None)

    @property
    def asleep(self) -> bool:
        return self._sleep is not None and not self._sleep.done()

    async def confirm_caller(self) -> None:
        """Asked before anything is shown, since time has passed since the token was checked."""
        if self._caller:
            await self._caller.confirm()

    def _ring(self) -> None:
        self.rang = True
        self.wake()

    def _lose_track(self, *_: object) -> None:
        self._lost = True
        self.wake()


async def long_poll(watch: Watch[T], seconds: float) -> T | None:
    """What is new, as soon as there is any, or `None` when the time is up."""
    if (found := await watch.read()) is not None or not seconds:
        return found
    with watch.open(metrics.HELD_REQUESTS):
        watch.set_alarm(seconds)
        while found is None and not (watch.rang or watch.ended):
            await watch.sleep()
            if watch.lost:
                raise Unavailable
            found = await watch.read()
        await watch.confirm_caller()
    return found
