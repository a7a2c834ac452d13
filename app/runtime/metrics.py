"""What `/metrics` reports. No label holds an id, a name or anything else that a client chose."""

import os
from pathlib import Path

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, multiprocess
from prometheus_client import generate_latest as render

# With several workers, each writes its figures to a file in this directory.
SHARED_DIRECTORY = "PROMETHEUS_MULTIPROC_DIR"

REQUEST_SECONDS = Histogram(
    "tapete_request_seconds",
    "From a request to the start of its answer.",
    ["method", "route", "status"],
    buckets=(0.0025, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10),
)
COMMANDS = Counter(
    "tapete_commands", "Commands: accepted, repeated, or the code of their refusal.", ["outcome"]
)
MOVES = Counter(
    "tapete_moves", "Moves, away if another process wrote the match's last entry.", ["served"]
)
APPEND_SECONDS = Histogram(
    "tapete_append_seconds",
    "From a decided entry to its commit.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5),
)
CLOCK_LAG_SECONDS = Histogram(
    "tapete_clock_lag_seconds",
    "From a deadline to the entry that the server made for it.",
    buckets=(0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60),
)
OPEN_STREAMS = Gauge("tapete_open_streams", "Open streams.", multiprocess_mode="livesum")
HELD_REQUESTS = Gauge("tapete_held_requests", "Waiting long-polls.", multiprocess_mode="livesum")


def report() -> bytes:
    directory = os.environ.get(SHARED_DIRECTORY)
    if not directory:
        return render(REGISTRY)
    # A worker that was killed could not take back its gauges.
    for file in Path(directory).glob("gauge_live*.db"):
        try:
            os.kill(int(file.stem.rpartition("_")[2]), 0)
        except OSError:
            file.unlink(missing_ok=True)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return render(registry)
