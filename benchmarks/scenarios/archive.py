"""What `tapete archive` takes to copy a small and a large server, and to find nothing new."""

import json
import time
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import league
from benchmarks.bench import TAPETE, TAPETE_COMMAND, Bench
from benchmarks.postgres import query
from benchmarks.processes import BenchmarkError, running, seconds_to_run
from benchmarks.results import Figures, Tally
from benchmarks.rig import Rig

MATCHES = (1_000, 10_000)
PLAYERS = 300
SECONDS_TO_GIVE_UP = 1_200
EXPORT_ROUTE = "/v1/matches/{match_id}/export"
ENTRIES_IN_A_MATCH = "SELECT avg(version)::float FROM matches"


class Run(NamedTuple):
    seconds: float
    megabytes: float
    exports: int


def measure(bench: Bench) -> Figures:
    """Once, whatever `--runs` says, since the large archive takes minutes."""
    tally, small = Tally(), bench.plan.sized(MATCHES[0])
    large = max(bench.plan.sized(MATCHES[1]), small + 1)
    with bench.postgres.database() as small_url:
        league.add_players(small_url, bench.plan.sized(PLAYERS))
        league.play(bench, small_url, range(small))
        with bench.postgres.database(copy_of=small_url) as large_url:
            league.play(bench, large_url, range(small, large))
            bench.postgres.checkpoint()
            # The small one goes before and after, so that a drift in speed leaves the ratio alone.
            for size, url in ((small, small_url), (large, large_url), (small, small_url)):
                tally.add(size, **_figures(bench, url, size, verify=size == small))
    short, long = (mean(tally.figures[str(size)]["archive_seconds"]) for size in (small, large))
    tally.add(large, times_the_smaller=long / short)
    return tally.figures


def _figures(bench: Bench, url: str, matches: int, *, verify: bool) -> dict[str, float]:
    with bench.serve(TAPETE, url) as rig, TemporaryDirectory(dir=bench.scratch) as scratch:
        folder = Path(scratch, "archive")
        first = _archive(rig, folder)
        # This also shows that the log can be counted on, when it has none for the second run.
        if first.exports < matches:
            raise BenchmarkError(f"The server logged {first.exports} exports, of {matches}.")
        if not (folder / "ratings.jsonl").stat().st_size:
            raise BenchmarkError("The archive had no ratings to check.")
        stored = sum(each.stat().st_size for each in folder.rglob("*") if each.is_file())
        second = _archive(rig, folder)
        figures = {
            "entries_in_a_match": query(url, ENTRIES_IN_A_MATCH)[0][0],
            "archive_seconds": first.seconds,
            "peak_megabytes": first.megabytes,
            "folder_megabytes": stored / 1e6,
            "again_seconds": second.seconds,
            "again_peak_megabytes": second.megabytes,
            "again_exports": second.exports,
        }
        if verify:
            figures["verify_folder_seconds"] = seconds_to_run([*TAPETE_COMMAND, "verify", folder])
    return figures


def _archive(rig: Rig, folder: Path) -> Run:
    command = [*TAPETE_COMMAND, "archive", f"http://127.0.0.1:{rig.port}", str(folder)]
    log, direct = folder.with_suffix(".log"), {"no_proxy": "127.0.0.1"}
    earlier, began = _exports_requested(rig), time.perf_counter()
    with running("tapete archive", command, log, direct) as archive:
        peak = archive.peak_bytes_at_exit(SECONDS_TO_GIVE_UP)
        seconds = time.perf_counter() - began
    return Run(seconds, peak / 1e6, _exports_requested(rig) - earlier)


def _exports_requested(rig: Rig) -> int:
    lines = rig.server.log.read_bytes().splitlines()
    return sum(json.loads(it).get("route") == EXPORT_ROUTE for it in lines if b"export" in it)
