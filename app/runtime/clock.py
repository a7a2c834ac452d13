"""The time, as something that can be passed in."""

import time
from collections.abc import Callable
from datetime import UTC, datetime

Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


class DatabaseClock:
    """The database's time, which all nodes share. Reading it asks nobody."""

    def __init__(self) -> None:
        self._offset = system_clock().timestamp() - time.monotonic()

    def __call__(self) -> datetime:
        return datetime.fromtimestamp(time.monotonic() + self._offset, UTC)

    def correct(self, told: datetime, asked_at: float, answered_at: float) -> None:
        """The database read `told` between two monotonic times. Moves no further than it must."""
        reading = told.timestamp()
        self._offset = min(max(self._offset, reading - answered_at), reading - asked_at)

    def skew(self) -> float:
        """By how many seconds this machine's own clock is ahead."""
        return (system_clock() - self()).total_seconds()
