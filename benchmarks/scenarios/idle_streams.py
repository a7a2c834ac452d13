"""What 10,000 streams on matches where nobody moves cost, in memory and to the other matches."""

import time

from benchmarks.bench import Bench
from benchmarks.processes import BenchmarkError
from benchmarks.results import Figures, Tally
from benchmarks.rig import MATCHES, Rig

IDLE_MATCHES = 2_500
SEATS = 4


def measure(bench: Bench) -> Figures:
    plan, tally = bench.plan, Tally()
    matches = plan.sized(IDLE_MATCHES)
    streams = matches * SEATS
    for _ in range(plan.runs):
        with bench.fresh() as rig:
            rig.warm_up(plan.sized(MATCHES), plan.seconds * 0.2)
            alone = rig.lap(plan.seconds)
            at_first = _megabytes_at_rest(rig)
            rig.call("dealIdle", matches=matches)
            dealt = _megabytes_at_rest(rig)
            rig.call("watchIdle")
            watched = _megabytes_at_rest(rig)
            # Long enough for every stream to be sent a heartbeat.
            beside = rig.lap(plan.seconds * 1.5)
            if (still_open := rig.call("countIdle")) != streams:
                raise BenchmarkError(f"Only {still_open} of {streams} idle streams stayed open.")
        tally.add(
            "tapete",
            streams=streams,
            kilobytes_each=(watched - dealt) * 1000 / streams,
            kilobytes_each_with_match=(watched - at_first) * 1000 / streams,
            moves_per_second_alone=alone.rate,
            moves_per_second_beside=beside.rate,
            slowdown=alone.rate / beside.rate,
        )
    return tally.figures


def _megabytes_at_rest(rig: Rig) -> float:
    rig.pause()
    time.sleep(0.5)
    return rig.megabytes()
