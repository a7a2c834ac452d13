"""What a move costs at one steady rate, as the same load is shared among more processes."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import NamedTuple

import click

from benchmarks import citus
from benchmarks.bench import TAPETE, Bench, in_turns
from benchmarks.results import Figures, Tally
from benchmarks.rig import MATCHES, Lap

RATE = 300


class Arrangement(NamedTuple):
    workers: int = 1
    nodes_behind_nginx: int = 0


ONE = "1 process"
ARRANGEMENTS = {
    ONE: Arrangement(),
    "2 workers": Arrangement(workers=2),
    "4 workers": Arrangement(workers=4),
    "1 node behind nginx": Arrangement(nodes_behind_nginx=1),
    "2 nodes behind nginx": Arrangement(nodes_behind_nginx=2),
    "4 nodes behind nginx": Arrangement(nodes_behind_nginx=4),
}
LOADS = ("", ", with players' streams")


def measure(bench: Bench) -> Figures:
    return _measure(bench, bench.postgres.database)


def measure_on_citus(bench: Bench) -> Figures:
    if not citus.is_available(bench.postgres.url):
        click.echo("  Left out: this machine's PostgreSQL has no Citus.", err=True)
        return {}
    with citus.private_citus(bench.scratch) as cluster:
        return _measure(replace(bench, postgres=cluster), lambda: nullcontext(cluster.url))


def _measure(bench: Bench, database: Callable[[], AbstractContextManager[str]]) -> Figures:
    plan, tally = bench.plan, Tally()
    laps: dict[str, dict[str, list[Lap]]] = {
        load: {name: [] for name in ARRANGEMENTS} for load in LOADS
    }
    for name in in_turns(list(ARRANGEMENTS), plan.runs):
        with database() as url, bench.serve(TAPETE, url, *ARRANGEMENTS[name]) as rig:
            rig.warm_up(plan.sized(MATCHES), plan.seconds * 0.2)
            for load in LOADS:
                if load:
                    rig.call("followPlayers")
                rig.lap(plan.seconds * 0.2, plan.sized(RATE))  # Until it has settled.
                laps[load][name].append(rig.lap(plan.seconds, plan.sized(RATE)))
    for load, by_name in laps.items():
        for name, runs in by_name.items():
            for lap, one in zip(runs, by_name[ONE], strict=True):
                tally.add(
                    name + load,
                    moves_per_second=lap.rate,
                    server_cpu_us=lap.used.server_cpu / lap.moves * 1e6,
                    postgres_cpu_us=lap.used.postgres_cpu / lap.moves * 1e6,
                    cpu_against_one=_cpu(lap) / _cpu(one),
                    p50_ms=lap.p50_ms,
                    p50_against_one=lap.p50_ms / one.p50_ms,
                )
    return tally.figures


def _cpu(lap: Lap) -> float:
    return (lap.used.server_cpu + lap.used.postgres_cpu) / lap.moves
