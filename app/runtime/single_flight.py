"""Callers who want the same thing at the same time share one task."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

Key = TypeVar("Key")
Result = TypeVar("Result")


class SingleFlight(Generic[Key, Result]):
    """The task goes on if a caller is cancelled."""

    def __init__(self) -> None:
        self._tasks: dict[Key, asyncio.Task[Result]] = {}

    async def run(self, key: Key, work: Callable[[], Awaitable[Result]]) -> Result:
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._run(key, work))
        return await asyncio.shield(self._tasks[key])

    async def run_afresh(self, key: Key, work: Callable[[], Awaitable[Result]]) -> Result:
        """The task that it shares began after this call."""
        if earlier := self._tasks.get(key):
            await asyncio.shield(earlier)
        return await self.run(key, work)

    async def _run(self, key: Key, work: Callable[[], Awaitable[Result]]) -> Result:
        try:
            return await work()
        finally:
            del self._tasks[key]
