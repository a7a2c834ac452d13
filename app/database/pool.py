"""Who gets a connection next, and how many there are to get."""

import asyncio
from collections import deque
from enum import IntEnum
from typing import Any

from sqlalchemy import AsyncAdaptedQueuePool

_SECONDS_TO_ASK_FOR_MORE = 5.0


class Priority(IntEnum):
    """The lower goes first. Its number is how many connections it must leave for those above."""

    DIAGNOSIS = 0
    MOVE = 1
    OTHER = 2


class Slots:
    """A slot is the right to one of the pool's connections, so the pool itself never waits."""

    def __init__(self, size: int) -> None:
        self._size = self._limit = size
        self._taken = 0
        self._waiting: dict[Priority, deque[asyncio.Future[None]]] = {
            priority: deque() for priority in Priority
        }

    async def take(self, priority: Priority) -> None:
        if self._has_room(priority):
            self._taken += 1
            return
        slot = asyncio.get_running_loop().create_future()
        self._waiting[priority].append(slot)
        try:
            await slot
        except asyncio.CancelledError:
            if not slot.cancelled():
                self.give_back()
            raise

    def give_back(self) -> None:
        self._taken -= 1
        self._hand_out()

    def make_do_with(self, connections: int) -> None:
        """The database will give no more for now."""
        if self._limit == self._size:
            asyncio.get_running_loop().call_later(_SECONDS_TO_ASK_FOR_MORE, self._widen)
        self._limit = min(self._limit, connections)

    def _widen(self) -> None:
        self._limit = self._size
        self._hand_out()

    def _has_room(self, priority: Priority) -> bool:
        left_free = min(priority, priority * self._limit // 8)  # Fewer, of a small pool.
        return self._taken < max(self._limit - left_free, 1)

    def _hand_out(self) -> None:
        for priority, waiting in self._waiting.items():
            while waiting and self._has_room(priority):
                if not (slot := waiting.popleft()).cancelled():
                    self._taken += 1
                    slot.set_result(None)


class Pool(AsyncAdaptedQueuePool):
    def _do_return_conn(self, record: Any) -> None:
        # An empty place would be handed out before the connections that work, and try to connect.
        if record.dbapi_connection is None:
            self._dec_overflow()
        else:
            super()._do_return_conn(record)
