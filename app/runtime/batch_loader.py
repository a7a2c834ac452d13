"""One statement for many requests. A statement costs the node about as much as a whole move."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from time import perf_counter
from typing import Generic, TypeVar

Key = TypeVar("Key")
Found = TypeVar("Found")

_LONGEST_SECONDS = 0.025
# A turn of the loop that is shorter than this had no request to handle.
_IDLE_TURN_SECONDS = 0.0001


class BatchLoader(Generic[Key, Found]):
    """Under load, it batches keys for up to 25 ms. On a quiet node, each is sent at once."""

    def __init__(self, run: Callable[[list[Key]], Awaitable[Mapping[Key, Found]]]) -> None:
        self._run = run
        self._asked: set[Key] = set()
        self._next: asyncio.Task[Mapping[Key, Found]] | None = None

    async def of(self, key: Key) -> Found | None:
        """Run after this call began: nobody joins a statement that has been sent."""
        self._asked.add(key)
        self._next = self._next or asyncio.create_task(self._send())
        return (await asyncio.shield(self._next)).get(key)

    async def _send(self) -> Mapping[Key, Found]:
        await _lull()
        keys, self._asked, self._next = [*self._asked], set(), None
        return await self._run(keys)


async def _lull() -> None:
    """Returns once the loop has nothing else to do, or the time is up."""
    began = now = perf_counter()
    while now < began + _LONGEST_SECONDS:
        await asyncio.sleep(0)
        before, now = now, perf_counter()
        if now - before < _IDLE_TURN_SECONDS:
            return
