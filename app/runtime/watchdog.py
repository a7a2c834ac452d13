"""Stops a call into a game that does not return, which would otherwise hold its node for ever.

A timer's signal looks at the stack four times a second, so a call that is quick pays nothing. A
signal is handled only between two lines of Python, so a loop inside C cannot be stopped.
"""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType
from typing import Any

from app.runtime.logs import log
from domain.match.faults import Overrun
from domain.match.state import Match

MOST_CPU_SECONDS = 2.0
_TICK_SECONDS = 0.25
# For a call that waits instead of working. A process that was only paused gets one tick for it.
_MOST_TICKS = 40


class _Interrupt(BaseException):
    """No `except Exception` in a game can swallow it."""


def watched(name: str, rule: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        try:
            return rule(*arguments)
        except _Interrupt as interrupt:
            overrun = Overrun(f"`{name}` did not return")
            raise overrun.with_traceback(interrupt.__traceback__) from None

    return call


_CALL = watched("", print).__code__


@contextmanager
def watchdog() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield  # Only that thread gets signals.
        return
    before = signal.signal(signal.SIGALRM, _Watchdog().tick)
    signal.setitimer(signal.ITIMER_REAL, _TICK_SECONDS, _TICK_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


class _Watchdog:
    def __init__(self) -> None:
        self._call: FrameType | None = None
        self._ticks = 0
        self._cpu_at_first = 0.0

    def tick(self, _: int, innermost: FrameType | None) -> None:
        stack = [frame for frame, _ in walk_stack(innermost)]
        # The outermost, since a game's `decide` calls its `evolve`.
        call = next((frame for frame in reversed(stack) if frame.f_code is _CALL), None)
        if call is None or call is not self._call:
            self._call, self._ticks, self._cpu_at_first = call, 0, time.thread_time()
            return
        self._ticks += 1
        if self._ticks == 1:
            log.warning("game_slow", match_id=match_at(call), call=call.f_locals["name"])
        if time.thread_time() - self._cpu_at_first > MOST_CPU_SECONDS or self._ticks > _MOST_TICKS:
            raise _Interrupt


def match_at(frame: FrameType | None) -> str | None:
    """The match that the callers are working on. A game is never told, so the stack is asked."""
    held = (value for each, _ in walk_stack(frame) for value in each.f_locals.values())
    return next((value.id for value in held if isinstance(value, Match)), None)
