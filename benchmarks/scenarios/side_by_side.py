"""Moves a second of the working tree and of the baseline, in short turns."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import mean

from benchmarks.bench import BASELINE, SIGNED, TAPETE, Bench, Plan, in_turns
from benchmarks.results import Figures, Tally
from benchmarks.rig import MATCHES, Rig

TURNS = 10


def measure(bench: Bench) -> Figures:
    tally = Tally()
    for _ in range(bench.plan.runs):
        with bench.fresh(TAPETE) as ours, bench.fresh(BASELINE) as theirs:
            rates = rates_in_turns(bench.plan, {TAPETE: ours, BASELINE: theirs})
        for side, rate in rates.items():
            tally.add(side, moves_per_second=rate)
    return tally.figures


def rates_in_turns(plan: Plan, rigs: Mapping[str, Rig]) -> dict[str, float]:
    """The machine's speed changes within a minute, so whole runs in turn would hide a small gap."""
    for side, rig in rigs.items():
        rig.warm_up(plan.sized(MATCHES), plan.seconds * 0.2, signed=side == SIGNED)
        rig.pause()
    rates = defaultdict(list)
    for side in in_turns(list(rigs), TURNS):
        rates[side].append(rigs[side].lap(plan.seconds / TURNS).rate)
        rigs[side].pause()
    return {side: mean(each) for side, each in rates.items()}
