"""Long work takes turns on the event loop, a slice at a time, so that moves and clocks go first."""

import asyncio
import math
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager
from contextvars import Context
from time import perf_counter
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from app.runtime.unavailable import TIMEOUT_SECONDS, Unavailable

T = TypeVar("T")

SLICE_SECONDS = 0.001
_LONGEST_SLICE_SECONDS = 0.01
# While people are playing, long work rests this many times as long as it ran.
_REST = 2
_PLAYING_SECONDS = 1.0
# Between the starts of two steps of jobs. It is twice as long while people are playing.
_SPACING_SECONDS = 0.003


class Lane:
    """One client's share, or that of one kind of the node's own work. Lanes are served in turn."""

    def __init__(self, name: str) -> None:
        self._name = name

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        """Calls `work` when its turn comes, unless the future has been cancelled."""
        return _pacer().add(self._name, work)

    async def batches(self, items: Iterable[T]) -> AsyncIterator[list[T]]:
        """For items that take work to make, as a generator's do: as many as fit in each slice."""
        unmade = iter(items)
        while batch := await self.run(lambda: list(for_a_slice(unmade))):
            yield batch

    async def finish(self, steps: Iterable[object]) -> None:
        async for _ in self.batches(steps):
            pass


def for_a_slice(items: Iterator[T]) -> Iterator[T]:
    until = perf_counter() + SLICE_SECONDS
    for item in items:
        yield item
        if perf_counter() >= until:
            return


@asynccontextmanager
async def long_query() -> AsyncIterator[None]:
    """One runs at a time, so that most of the database's time is left for moves too."""
    pacer, task = _pacer(), asyncio.current_task()
    if pacer.querier is task:  # It is part of a larger reading, which has the turn already.
        yield
        return
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await pacer.querying.acquire()
    except TimeoutError:
        raise Unavailable from None
    pacer.querier = task
    try:
        yield
    finally:
        pacer.querier = None
        pacer.querying.release()


async def take_turn() -> None:
    """Steps of jobs start one at a time, so a move never finds many of them ahead of it."""
    pacer = _pacer()
    async with pacer.turnstile:
        spacing = _SPACING_SECONDS * (2 if perf_counter() < pacer.playing_until else 1)
        await asyncio.sleep(pacer.last_turn + spacing - perf_counter())
        pacer.last_turn = perf_counter()


async def rest_after(seconds: float) -> None:
    """For work that has kept the database busy for so long."""
    if perf_counter() < _pacer().playing_until:
        await asyncio.sleep(seconds * _REST)


def give_way() -> None:
    """A person's move or a clock is being handled, and more are likely to follow."""
    _pacer().playing_until = perf_counter() + _PLAYING_SECONDS


class _Pacer:
    def __init__(self) -> None:
        self.playing_until = self.last_turn = -math.inf
        self.turnstile = asyncio.Lock()
        self.querying = asyncio.Lock()
        self.querier: asyncio.Task[Any] | None = None
        self._lanes: dict[str, deque[tuple[Callable[[], Any], asyncio.Future[Any]]]] = {}
        self._serving: asyncio.Task[None] | None = None

    def add(self, lane: str, work: Callable[[], T]) -> asyncio.Future[T]:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._lanes.setdefault(lane, deque()).append((work, done))
        self._serving = self._serving or asyncio.create_task(self._serve(), context=Context())
        return done

    async def _serve(self) -> None:
        length = SLICE_SECONDS
        try:
            while self._lanes:
                began = perf_counter()
                while self._lanes and perf_counter() < began + length:
                    self._serve_next()
                ended = perf_counter()
                await asyncio.sleep((ended - began) * _REST if ended < self.playing_until else 0)
                # A busy loop comes back late. Longer slices then keep long work from starving.
                late = perf_counter() - ended - (ended - began) * _REST
                length = min(max(late / _REST, SLICE_SECONDS), _LONGEST_SLICE_SECONDS)
        finally:
            self._serving = None

    def _serve_next(self) -> None:
        name = next(iter(self._lanes))
        waiting = self._lanes.pop(name)
        work, done = waiting.popleft()
        if waiting:
            self._lanes[name] = waiting
        if not done.cancelled():
            try:
                done.set_result(work())
            except Exception as error:
                done.set_exception(error)
                # The traceback holds this frame. A cycle would keep the work's input in memory.
                del done, work, waiting


# What they share out is a loop's time, so each loop has one.
_pacers: WeakKeyDictionary[asyncio.AbstractEventLoop, _Pacer] = WeakKeyDictionary()


def _pacer() -> _Pacer:
    loop = asyncio.get_running_loop()
    return _pacers.get(loop) or _pacers.setdefault(loop, _Pacer())
