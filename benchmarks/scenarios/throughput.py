"""Each side flat out, and then at a steady rate for its latency."""

from benchmarks.bench import TAPETE, Bench, in_turns
from benchmarks.results import Figures, Tally
from benchmarks.rig import MATCHES, STEADY_RATE
from benchmarks.sampling import profiled


def measure(bench: Bench) -> Figures:
    plan, tally = bench.plan, Tally()
    for side in in_turns(plan.sides, plan.runs):
        with bench.fresh(side) as rig:
            rig.warm_up(plan.sized(MATCHES), plan.seconds * 0.3)
            stored = rig.bytes_stored()
            with profiled(rig.server.pid, plan.profile if side == TAPETE else None):
                flat_out = rig.lap(plan.seconds)
            rig.pause()
            stored = rig.bytes_stored() - stored
            megabytes = rig.megabytes()
            steady = rig.lap(plan.seconds, STEADY_RATE)
        moves, used = flat_out.moves, flat_out.used
        tally.add(
            side,
            moves_per_second=flat_out.rate,
            server_cpu_us=used.server_cpu / moves * 1e6,
            postgres_cpu_us=used.postgres_cpu / moves * 1e6,
            generator_cpu_us=used.generator_cpu / moves * 1e6,
            server_core_percent=used.server_cpu / flat_out.seconds * 100,
            generator_core_percent=used.generator_cpu / flat_out.seconds * 100,
            stolen_core_percent=used.stolen_cpu / flat_out.seconds * 100,
            statements_per_move=used.statements / moves,
            matches_per_1000_moves=flat_out.matches / moves * 1000,
            stored_bytes=stored / moves,
            update_bytes=flat_out.bytes / moves,
            megabytes=megabytes,
            steady_moves_per_second=steady.rate,
            p50_ms=steady.p50_ms,
            p99_ms=steady.p99_ms,
        )
    return tally.figures
