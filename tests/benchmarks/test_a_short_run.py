"""`make bench` runs every scenario against every side. This shows only that it can start."""

import subprocess
import sys

import pytest

from benchmarks import results
from benchmarks.bench import TAPETE
from tests.support.tools import ROOT, environment, require


@pytest.mark.slow
def test_a_short_run_measures_moves_and_their_statements(tmp_path):
    require("node")
    file = tmp_path / "results.json"
    short = ["--runs", "1", "--seconds", "0.3", "--scale", "0.02", "--save", file]
    command = [sys.executable, "-m", "benchmarks", "throughput", f"--sides={TAPETE}", *short]

    subprocess.run(command, env=environment(), cwd=ROOT, check=True)

    figures = results.load(file)["throughput"].figures[TAPETE]
    assert figures["moves_per_second"][0] > 0
    assert figures["statements_per_move"][0] > 0
