"""Moves a second when every command is signed, beside the same load unsigned."""

from benchmarks.bench import SIGNED, UNSIGNED, Bench
from benchmarks.results import Figures, Tally
from benchmarks.scenarios.side_by_side import rates_in_turns


def measure(bench: Bench) -> Figures:
    tally = Tally()
    for _ in range(bench.plan.runs):
        with bench.fresh() as unsigned, bench.fresh() as signed:
            rates = rates_in_turns(bench.plan, {UNSIGNED: unsigned, SIGNED: signed})
        for load, rate in rates.items():
            tally.add(load, moves_per_second=rate)
        tally.add(SIGNED, share_of_unsigned=rates[SIGNED] / rates[UNSIGNED])
    return tally.figures
