"""Each scenario measures one or more rows of the targets, and can be run alone."""

from collections.abc import Callable

from benchmarks.bench import Bench
from benchmarks.results import Figures
from benchmarks.scenarios import (
    competition,
    feed,
    growth,
    idle_streams,
    long_match,
    memory,
    neighbours,
    offline,
    seeks,
    throughput,
    verify,
)

SCENARIOS: dict[str, Callable[[Bench], Figures]] = {
    "throughput": throughput.measure,
    "idle-streams": idle_streams.measure,
    "growth": growth.measure,
    "long-match": long_match.measure,
    "verify": verify.measure,
    "seeks": seeks.measure,
    "competition": competition.measure,
    "feed": feed.measure,
    "offline": offline.measure,
    "neighbours": neighbours.measure,
    "memory": memory.measure,
}
