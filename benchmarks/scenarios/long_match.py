"""A move late in a long match, against one early in another."""

from benchmarks.bench import Bench
from benchmarks.results import Figures, Tally

ENTRIES = (200, 2_000)
MOVES_TIMED = 200


def measure(bench: Bench) -> Figures:
    plan, tally = bench.plan, Tally()
    entries = [plan.sized(entry) for entry in ENTRIES]
    for _ in range(plan.runs):
        with bench.fresh() as rig:
            times = rig.call("timeMovesAt", entries=entries, moves=plan.sized(MOVES_TIMED))
        for entry, milliseconds in zip(entries, times, strict=True):
            tally.add(entry, move_ms=milliseconds)
    return tally.figures
