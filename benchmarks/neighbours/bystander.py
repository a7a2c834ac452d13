"""Plays one match and lets the clock of another run out, and notes what it meets."""

import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPException
from statistics import median
from threading import Event

import click

from benchmarks.neighbours.client import HOST, Client, Refused
from domain.instants import moment

# Within a player's allowance of commands.
_SECONDS_BETWEEN_MOVES = 0.06
# Its own, or it would share the neighbour's limits. Only Linux has a second one on the loopback.
_ADDRESS = "127.0.0.2" if sys.platform == "linux" else HOST
# Counted for a move or a timeout that never came. JSON has no infinity.
_NEVER_SECONDS = 3600.0


@dataclass
class Experience:
    move_seconds: list[float] = field(default_factory=list)
    clocks_late: list[float] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def figures(self) -> dict[str, float]:
        for failure in set(self.failures[:3]):
            click.echo(f"  the bystander got {failure}", err=True)
        moves = self.move_seconds or [_NEVER_SECONDS]
        return {
            "failed_requests": len(self.failures),
            "move_ms": median(moves) * 1000,
            "slowest_move_ms": max(moves) * 1000,
            "clock_late_seconds": max(self.clocks_late, default=_NEVER_SECONDS),
        }


def stand_by(port: int, seconds: float) -> Experience:
    with standing_by(port) as seen:
        time.sleep(seconds)
    return seen


@contextmanager
def standing_by(port: int) -> Iterator[Experience]:
    """It plays in threads, so the block must leave this process's CPU to them."""
    seen, stop = Experience(), Event()

    def persist(activity: Callable[[Client, Event, Experience], None]) -> None:
        for _ in _rounds(stop):
            try:
                with Client(port, address=_ADDRESS) as client:
                    activity(client, stop, seen)
            except (OSError, HTTPException, Refused) as error:
                seen.failures.append(repr(error))
                time.sleep(_SECONDS_BETWEEN_MOVES)

    with ThreadPoolExecutor(2) as threads:
        outcomes = threads.map(persist, (_play, _time_out))
        try:
            yield seen
        finally:
            stop.set()
        list(outcomes)


def _rounds(stop: Event) -> Iterator[None]:
    """At least one, so that a slow node or a short run still gives a figure."""
    yield
    while not stop.is_set():
        yield


def _play(client: Client, stop: Event, seen: Experience) -> None:
    path, view = client.alone()
    for _ in _rounds(stop):
        if view["result"]:  # A long stay reaches the limit on entries.
            path, view = client.alone()
        time.sleep(_SECONDS_BETWEEN_MOVES)
        seat = view["awaiting"][0]
        hand = client.ask(f"{path}?seat={seat}")["table"]["hand"]
        sent = time.perf_counter()
        view = client.command(path, {"type": "plaga.compost", "cards": hand[:1]}, seat)
        seen.move_seconds.append(time.perf_counter() - sent)


def _time_out(client: Client, stop: Event, seen: Experience) -> None:
    path, view = client.alone(turn_seconds=1)
    for _ in _rounds(stop):
        if not view["deadline"]:
            path, view = client.alone(turn_seconds=1)
        version = view["version"]
        for entry in client.ask(f"{path}/log?after={version}&wait=30&limit=1")["entries"]:
            late = moment(entry["at"]) - moment(view["deadline"])
            seen.clocks_late.append(late.total_seconds())
            view = client.ask(f"{path}?version={version + 1}")
