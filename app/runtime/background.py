"""A process's own work, which no request waits for. Work that any node may take over is a job."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextvars import Context
from functools import partial

from prometheus_client import Counter

from app.runtime.logs import failure, log
from app.runtime.unavailable import Unavailable

Work = Callable[[], Awaitable[object]]

FAILURES = Counter(
    "tapete_background_failures", "Failures of a node's own work, outages apart.", ["work"]
)
_REPORTED_EVERY_SECONDS = 10.0


class Chore:
    """Work that every node repeats for itself, with so many seconds of pause."""

    def __init__(self, name: str, work: Work, pause: float) -> None:
        self.name, self.work, self.pause = name, work, pause
        self._due = asyncio.Event()
        self._due_at = math.inf
        self._timer: asyncio.TimerHandle | None = None

    def wake(self, within: float = 0.0) -> None:
        """Another round will begin within so many seconds, or as soon as this one has ended."""
        loop = asyncio.get_running_loop()
        if loop.time() + within < self._due_at:
            if self._timer:
                self._timer.cancel()
            self._due_at, self._timer = loop.time() + within, loop.call_later(within, self._due.set)

    async def rest(self) -> None:
        self.wake(self.pause)
        await self._due.wait()
        self._due.clear()
        self._due_at = math.inf
        if self._timer:
            self._timer.cancel()


class Background:
    """A failure is logged and counted, and never ends the work that follows."""

    def __init__(self, can_commit: Callable[[], Awaitable[bool]]) -> None:
        self._can_commit = can_commit
        self._tasks: set[asyncio.Task[None]] = set()
        self._stalled: set[str] = set()
        self._stopped = False

    def start(self, name: str, work: Work) -> asyncio.Task[None]:
        # A context of its own, or its log lines would carry the id of some request.
        task = asyncio.create_task(self._survive(name, work), name=name, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        if self._stopped:
            task.cancel()
        return task

    def repeat(self, chore: Chore) -> None:
        async def for_ever() -> None:
            while not self._stopped:
                await self._survive(chore.name, chore.work)
                await chore.rest()

        FAILURES.labels(chore.name)  # Prometheus sees no increase in a series that begins at 1.
        self.start(chore.name, for_ever)

    async def stop(self) -> None:
        self._stopped = True
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=0.3)

    async def _survive(self, name: str, work: Work) -> None:
        try:
            await work()
        except Unavailable as error:
            if name not in self._stalled:
                self._stalled.add(name)
                self.start("report", partial(self._report_stall, name, error.cause))
        except Exception as error:
            FAILURES.labels(name).inc()
            log.error("background_work_failed", work=name, **failure(error))

    async def _report_stall(self, name: str, cause: str) -> None:
        """An outage has its one line in the log. This is for the rest, such as a locked row."""
        try:
            if await self._can_commit():
                FAILURES.labels(name).inc()
                log.warning("background_work_stalled", work=name, cause=cause)
                await asyncio.sleep(_REPORTED_EVERY_SECONDS)
        finally:
            self._stalled.discard(name)
