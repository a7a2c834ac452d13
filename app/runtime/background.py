"""Work that no request waits for. A failure is logged, and never ends the work that follows."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from typing import Any

from app.database.engine import Unavailable
from app.runtime.logs import failure, log


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def start(self, work: Callable[[], Coroutine[Any, Any, object]]) -> asyncio.Task[None]:
        # A context of its own, or its log lines would carry the id of some request.
        task = asyncio.create_task(_survive(work), context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        if self._stopped:
            task.cancel()
        return task

    def repeat(self, work: Callable[[], Awaitable[object]], *, pause: float) -> None:
        async def for_ever() -> None:
            while not self._stopped:
                await _survive(work)
                await asyncio.sleep(pause)

        self.start(for_ever)

    async def stop(self) -> None:
        self._stopped = True
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=0.3)


async def _survive(work: Callable[[], Awaitable[object]]) -> None:
    try:
        await work()
    except Unavailable:
        pass  # Logged once for the whole outage, by `Readiness`.
    except Exception as error:
        log.error("background_work_failed", **failure(error))
