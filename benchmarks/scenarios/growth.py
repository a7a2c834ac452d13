"""Moves, cold loads and lists with a million entries stored, against a tenth of that."""

from collections import defaultdict
from contextlib import ExitStack
from itertools import cycle, islice
from statistics import mean, median

from benchmarks import cloning
from benchmarks.bench import TAPETE, Bench, Plan
from benchmarks.results import Figures, Tally
from benchmarks.rig import MATCHES, Rig

ENTRIES = (100_000, 1_000_000)
ORIGINALS = 200
# Few tables play the originals, so each of their players has more than a page of matches.
ORIGINAL_TABLES = 10
LISTS_TIMED = 200
READS_IN_A_TURN = 10
TURNS_UNDER_LOAD = 7

Headers = dict[str, str]
Read = dict[str, str | Headers]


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
                    _run(bench, {fewer: copy, more: large}, players, tally)
    return tally.figures


def _play_originals(bench: Bench, url: str) -> list[Headers]:
    with bench.serve(TAPETE, url) as rig:
        rig.warm_up(bench.plan.sized(ORIGINAL_TABLES), seconds=0)
        finished = 0
        while finished < bench.plan.sized(ORIGINALS):
            finished += rig.lap(bench.plan.seconds / 10).matches
        return list(rig.call("players"))


def _run(bench: Bench, urls: dict[int, str], players: list[Headers], tally: Tally) -> None:
    """The sizes take short turns, so that the machine's own ups and downs fall on both alike."""
    plan, lists = bench.plan, bench.plan.sized(LISTS_TIMED)
    unread = {
        size: [_read(f"/v1/matches/{match_id}") for match_id in cloning.sample(url)]
        for size, url in urls.items()
    }
    public = [_read("/v1/matches")] * lists
    own = [_read("/v1/players/me/matches", player) for player in islice(cycle(players), lists)]
    for size, url in urls.items():
        tally.add(size, entries=cloning.entries_stored(url))
    bench.postgres.checkpoint()
    with ExitStack() as stack:
        rigs = {size: stack.enter_context(bench.serve(TAPETE, url)) for size, url in urls.items()}
        _time_reads(rigs, unread, "cold_load_ms", tally)
        _time_reads(rigs, dict.fromkeys(rigs, public), "public_list_ms", tally)
        _time_reads(rigs, dict.fromkeys(rigs, own), "own_list_ms", tally)
        _time_moves(rigs, plan, tally)


def _read(path: str, caller: Headers | None = None) -> Read:
    return {"path": path, "headers": caller or {}}


def _time_reads(
    rigs: dict[int, Rig], reads: dict[int, list[Read]], name: str, tally: Tally
) -> None:
    medians = defaultdict(list)
    for first in range(0, min(map(len, reads.values())), READS_IN_A_TURN):
        for size, rig in rigs.items():
            turn = reads[size][first : first + READS_IN_A_TURN]
            medians[size].append(rig.call("timeReads", reads=turn))
    for size, each in medians.items():
        tally.add(size, **{name: median(each)})


def _time_moves(rigs: dict[int, Rig], plan: Plan, tally: Tally) -> None:
    rates = defaultdict(list)
    for rig in rigs.values():
        rig.warm_up(plan.sized(MATCHES), plan.seconds * 0.1)
        rig.pause()
    for _ in range(TURNS_UNDER_LOAD):
        for size, rig in rigs.items():
            rates[size].append(rig.lap(plan.seconds * 0.1).rate)
            rig.pause()
    for size, each in rates.items():
        tally.add(size, moves_per_second=mean(each))
