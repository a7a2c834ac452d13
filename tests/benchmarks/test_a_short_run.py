"""`make bench` runs every scenario against every side. This shows only that it can start."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import results
from benchmarks.bench import SIGNED, TAPETE, UNSIGNED, Bench, Plan
from benchmarks.postgres import private_postgres
from tests.support.database import scratch_directory
from tests.support.tools import ROOT, environment, eventually, require


def short_run(scenario: str, folder: Path, scale: float = 0.02) -> results.Figures:
    require("node")
    file = folder / "results.json"
    short = ["--runs", "1", "--seconds", "0.3", "--scale", str(scale), "--save", str(file)]
    command = [sys.executable, "-m", "benchmarks", scenario, f"--sides={TAPETE}", *short]
    subprocess.run(command, env=environment(), cwd=ROOT, check=True)
    return results.load(file)[scenario].figures


@pytest.mark.slow
def test_a_short_run_measures_moves_and_their_statements(tmp_path):
    figures = short_run("throughput", tmp_path)[TAPETE]

    assert figures["moves_per_second"][0] > 0
    assert figures["statements_per_move"][0] > 0


@pytest.mark.slow
def test_the_server_takes_the_generators_signatures(tmp_path: Path) -> None:
    figures = short_run("signed", tmp_path)

    [signed], [unsigned] = (figures[load]["moves_per_second"] for load in (SIGNED, UNSIGNED))
    assert figures[SIGNED]["share_of_unsigned"] == [pytest.approx(signed / unsigned, abs=0.001)]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Peak memory is read from /proc.")
def test_the_matches_made_for_the_archive_verify(tmp_path: Path) -> None:
    figures = short_run("archive", tmp_path, scale=0.001)

    assert figures["10"]["again_exports"] == [0]
    assert figures["10"]["entries_in_a_match"][0] > 20


@pytest.mark.slow
def test_the_load_runs_behind_nginx_with_the_players_streams() -> None:
    require("node"), require("nginx")
    with scratch_directory() as folder, private_postgres(folder) as postgres:
        bench = Bench(Plan(), postgres, folder)
        with postgres.database() as url, bench.serve(TAPETE, url, nodes_behind_nginx=2) as rig:
            rig.warm_up(matches=2, seconds=0)
            rig.call("followPlayers")
            lap = rig.lap(1)

            assert lap.moves > 0 and lap.used.server_cpu > 0
            opened = b"/v1/players/me/stream"
            eventually(lambda: sum(node.log.read_bytes().count(opened) for node in rig.nodes) == 8)
