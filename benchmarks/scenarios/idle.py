"""What a node with no client asks of its database."""

import time

from benchmarks.bench import Bench, in_turns
from benchmarks.results import Figures, Tally


def measure(bench: Bench) -> Figures:
    plan, postgres, tally = bench.plan, bench.postgres, Tally()
    for side in in_turns(plan.our_sides, plan.runs):
        with bench.fresh(side):
            time.sleep(plan.seconds / 2)  # Past the work of starting.
            before, began = postgres.statements_run(), time.monotonic()
            time.sleep(plan.seconds)
            statements, seconds = postgres.statements_run() - before, time.monotonic() - began
        tally.add(side, statements_per_second=statements / seconds)
    return tally.figures
