"""Resident memory through one long run of matches coming and going."""

from benchmarks.bench import Bench
from benchmarks.results import Figures, Tally
from benchmarks.rig import MATCHES

LAPS = 60


def measure(bench: Bench) -> Figures:
    """Here the values of a measure are those of successive laps."""
    plan, tally = bench.plan, Tally()
    with bench.fresh() as rig:
        rig.warm_up(plan.sized(MATCHES), seconds=0)
        for _ in range(plan.sized(LAPS)):
            lap = rig.lap(plan.seconds)
            tally.add("tapete", megabytes=rig.megabytes(), matches=lap.matches)
    return tally.figures
