"""How fast `tapete verify` checks exports of several lengths."""

from pathlib import Path

from benchmarks.bench import TAPETE_COMMAND, Bench
from benchmarks.processes import seconds_to_run
from benchmarks.results import Figures, Tally

# The export of a match this short times the command's start, which is taken off the others.
SHORTEST = 8
ENTRIES = (2_500, 5_000, 10_000)
TRIES = 5


def measure(bench: Bench) -> Figures:
    plan, tally = bench.plan, Tally()
    sizes = [max(plan.sized(entries), 2 * SHORTEST) for entries in ENTRIES]
    exports = {size: bench.scratch / f"export-{size}.json" for size in (SHORTEST, *sizes)}
    with bench.fresh() as rig:
        for size, file in exports.items():
            rig.call("exportMatch", entries=size, file=str(file))
    for _ in range(plan.runs):
        times = _fastest(exports, plan.sized(TRIES))
        for size in sizes:
            per_entry = (times[size] - times[SHORTEST]) / (size - SHORTEST)
            tally.add(size, command_seconds=times[size], entries_per_second=1 / per_entry)
    return tally.figures


def _fastest(exports: dict[int, Path], tries: int) -> dict[int, float]:
    """The start takes longer than a short check, so one slow try would swamp the difference."""
    rounds = [
        {size: seconds_to_run([*TAPETE_COMMAND, "verify", file]) for size, file in exports.items()}
        for _ in range(tries)
    ]
    return {size: min(each[size] for each in rounds) for size in exports}
