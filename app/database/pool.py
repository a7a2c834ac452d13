"""Who gets a connection next, and how many there are to get."""

import asyncio
from collections import deque
from enum import IntEnum
from typing import Any

from prometheus_client import Gauge, Summary
from sqlalchemy import AsyncAdaptedQueuePool

_SECONDS_TO_ASK_FOR_MORE = 5.0

_SIZE = Gauge("tapete_pool_size", "Connections that it may use.", multiprocess_mode="livesum")
_IN_USE = Gauge("tapete_pool_in_use", "Connections in use.", multiprocess_mode="livesum")
_WAIT_SECONDS = Summary("tapete_pool_wait_seconds", "Waits for a connection, when none was free.")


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
        _SIZE.set(size)
        self._waiting: dict[Priority, deque[asyncio.Future[None]]] = {
            priority: deque() for priority in Priority
        }

    async def take(self, priority: Priority) -> None:
        if self._has_room(priority):
            self._count(1)
            return
        slot = asyncio.get_running_loop().create_future()
        self._waiting[priority].append(slot)
        try:
            with _WAIT_SECONDS.time():
                await slot
        except asyncio.CancelledError:
            if not slot.cancelled():
                self.give_back()
            raise

    def give_back(self) -> None:
        self._count(-1)
        self._hand_out()

    def make_do_with(self, connections: int) -> None:
        """The database will give no more for now."""
        if self._limit == self._size:
            asyncio.get_running_loop().call_later(_SECONDS_TO_ASK_FOR_MORE, self._widen)
        self._limit = min(self._limit, connections)

    def _count(self, change: int) -> None:
        self._taken += change
        _IN_USE.set(self._taken)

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
                    self._count(1)
                    slot.set_result(None)


class Pool(AsyncAdaptedQueuePool):
    def _do_return_conn(self, record: Any) -> None:
        # An empty place would be handed out before the connections that work, and try to connect.
        if record.dbapi_connection is None:
            self._dec_overflow()
        else:
            super()._do_return_conn(record)
