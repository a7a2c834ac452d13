"""Plays one match and lets the clock of another run out, from a process of its own."""

import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from threading import Event, Timer

from benchmarks.neighbours.client import HOST, Client, Refused
from domain.instants import moment

# Within a player's allowance of commands.
_SECONDS_BETWEEN_MOVES = 0.06
# Its own, or it would share the neighbour's limits. Only Linux has a second one on the loopback.
_ADDRESS = "127.0.0.2" if sys.platform == "linux" else HOST


@dataclass
class Experience:
    move_seconds: list[float] = field(default_factory=list)
    clocks_late: list[float] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def stand_by(port: int, seconds: float) -> Experience:
    seen, stop = Experience(), Event()
    Timer(seconds, stop.set).start()

    def persist(activity: Callable[[Client, Event, Experience], None]) -> None:
        for _ in _rounds(stop):
            try:
                with Client(port, address=_ADDRESS) as client:
                    activity(client, stop, seen)
            except (OSError, HTTPException, Refused) as error:
                seen.failures.append(repr(error))
                time.sleep(_SECONDS_BETWEEN_MOVES)

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(persist, (_play, _time_out)))
    return seen


def _rounds(stop: Event) -> Iterator[None]:
    """At least one, so that a slow node or a short run still gives a figure."""
    yield
    while not stop.is_set():
        yield


def _play(client: Client, stop: Event, seen: Experience) -> None:
    path, view = client.alone()
    for _ in _rounds(stop):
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
