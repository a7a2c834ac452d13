"""Moves, cold loads and lists with a million entries stored, against a tenth of that."""

from itertools import cycle

from benchmarks import cloning
from benchmarks.bench import TAPETE, Bench
from benchmarks.results import Figures, Tally
from benchmarks.rig import MATCHES, Rig

ENTRIES = (100_000, 1_000_000)
ORIGINALS = 200
# Few tables play the originals, so each of their players has more than a page of matches.
ORIGINAL_TABLES = 10
LISTS_TIMED = 200

Headers = dict[str, str]


def measure(bench: Bench) -> Figures:
    plan, postgres, tally = bench.plan, bench.postgres, Tally()
    fewer, more = (plan.sized(entries) for entries in ENTRIES)
    with postgres.database() as small:
        players = _play_originals(bench, small)
        cloning.fill(small, fewer)
        with postgres.database(copy_of=small) as large:
            cloning.fill(large, more)
            for _ in range(plan.runs):
                # A run's own moves would soon make the small one large, so it gets a copy.
                with postgres.database(copy_of=small) as copy:
                    tally.add(fewer, **_run(bench, copy, players))
                tally.add(more, **_run(bench, large, players))
    return tally.figures


def _play_originals(bench: Bench, url: str) -> list[Headers]:
    with bench.serve(TAPETE, url) as rig:
        rig.warm_up(bench.plan.sized(ORIGINAL_TABLES), seconds=0)
        finished = 0
        while finished < bench.plan.sized(ORIGINALS):
            finished += rig.lap(bench.plan.seconds / 10).matches
        return list(rig.call("players"))


def _run(bench: Bench, url: str, players: list[Headers]) -> dict[str, float]:
    plan = bench.plan
    unread = [f"/v1/matches/{match_id}" for match_id in cloning.sample(url)]
    lists = plan.sized(LISTS_TIMED)
    figures: dict[str, float] = {"entries": cloning.entries_stored(url)}
    bench.postgres.checkpoint()
    with bench.serve(TAPETE, url) as rig:
        figures["cold_load_ms"] = _time_reads(rig, unread, [{}])
        figures["public_list_ms"] = _time_reads(rig, ["/v1/matches"] * lists, [{}])
        figures["own_list_ms"] = _time_reads(rig, ["/v1/players/me/matches"] * lists, players)
        rig.warm_up(plan.sized(MATCHES), plan.seconds * 0.1)
        figures["moves_per_second"] = rig.lap(plan.seconds * 0.7).rate
    return figures


def _time_reads(rig: Rig, paths: list[str], callers: list[Headers]) -> float:
    reads = [
        {"path": path, "headers": headers}
        for path, headers in zip(paths, cycle(callers), strict=False)
    ]
    return float(rig.call("timeReads", reads=reads))
