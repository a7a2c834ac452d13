"""Each scenario gives one table of figures, and can be run alone."""

from collections.abc import Callable

from benchmarks.bench import BASELINE, SIDES, Bench
from benchmarks.results import Figures
from benchmarks.scenarios import (
    archive,
    competition,
    erasure,
    feed,
    growth,
    idle,
    idle_streams,
    long_match,
    memory,
    neighbours,
    offline,
    scale,
    seeks,
    side_by_side,
    signed,
    talk,
    throughput,
    verify,
    webhooks,
)

SCENARIOS: dict[str, Callable[[Bench], Figures]] = {
    "throughput": throughput.measure,
    **({"side-by-side": side_by_side.measure} if BASELINE in SIDES else {}),
    "scale": scale.measure,
    "scale-citus": scale.measure_on_citus,
    "signed": signed.measure,
    "idle": idle.measure,
    "idle-streams": idle_streams.measure,
    "growth": growth.measure,
    "long-match": long_match.measure,
    "verify": verify.measure,
    "archive": archive.measure,
    "seeks": seeks.measure,
    "competition": competition.measure,
    "feed": feed.measure,
    "talk": talk.measure,
    "offline": offline.measure,
    "neighbours": neighbours.measure,
    "webhooks": webhooks.measure,
    "erasure": erasure.measure,
    "memory": memory.measure,
}
