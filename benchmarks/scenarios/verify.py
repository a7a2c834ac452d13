"""How fast `tapete verify` checks exports of several lengths."""

from benchmarks.bench import TAPETE_COMMAND, Bench
from benchmarks.processes import seconds_to_run
from benchmarks.results import Figures, Tally

# The export of a match this short times the command's start, which is taken off the others.
SHORTEST = 8
ENTRIES = (2_500, 5_000, 10_000)


def measure(bench: Bench) -> Figures:
    plan, tally = bench.plan, Tally()
    sizes = [max(plan.sized(entries), 2 * SHORTEST) for entries in ENTRIES]
    exports = {size: bench.scratch / f"export-{size}.json" for size in (SHORTEST, *sizes)}
    with bench.fresh() as rig:
        for size, file in exports.items():
            rig.call("exportMatch", entries=size, file=str(file))
    for _ in range(plan.runs):
        times = {
            size: seconds_to_run([*TAPETE_COMMAND, "verify", exports[size]]) for size in exports
        }
        for size in sizes:
            per_entry = (times[size] - times[SHORTEST]) / (size - SHORTEST)
            tally.add(size, command_seconds=times[size], entries_per_second=1 / per_entry)
    return tally.figures
