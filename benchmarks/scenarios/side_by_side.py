"""Moves a second of the working tree and of the baseline, in short turns."""

from collections import defaultdict
from contextlib import ExitStack
from statistics import mean

from benchmarks.bench import BASELINE, TAPETE, Bench, in_turns
from benchmarks.results import Figures, Tally
from benchmarks.rig import MATCHES

TURNS = 10


def measure(bench: Bench) -> Figures:
    """The machine's speed changes within a minute, so whole runs in turn would hide a small gap."""
    plan, tally, sides = bench.plan, Tally(), (TAPETE, BASELINE)
    for _ in range(plan.runs):
        rates = defaultdict(list)
        with ExitStack() as stack:
            rigs = {side: stack.enter_context(bench.fresh(side)) for side in sides}
            for rig in rigs.values():
                rig.warm_up(plan.sized(MATCHES), plan.seconds * 0.2)
                rig.pause()
            for side in in_turns(sides, TURNS):
                rates[side].append(rigs[side].lap(plan.seconds / TURNS).rate)
                rigs[side].pause()
        for side, each in rates.items():
            tally.add(side, moves_per_second=mean(each))
    return tally.figures
