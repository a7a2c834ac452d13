import subprocess
import sys

import pytest

from benchmarks import results
from benchmarks.bench import SIDES
from benchmarks.processes import HERE
from benchmarks.report.targets import verdicts
from benchmarks.scenarios import SCENARIOS
from tests.support.tools import require


@pytest.mark.slow
def test_a_short_run_measures_every_side_and_every_target(tmp_path):
    require("node")
    file = tmp_path / "results.json"
    short = ["--runs", "1", "--seconds", "0.3", "--scale", "0.02", "--save", file]

    subprocess.run([sys.executable, "-m", "benchmarks", *short], cwd=HERE.parent, check=True)

    measured = results.load(file)
    assert list(measured) == list(SCENARIOS)
    sides = measured["throughput"].figures
    assert all(sides[side]["moves_per_second"][0] > 0 for side in SIDES)
    assert [sides[side]["statements_per_move"][0] > 0 for side in SIDES] == [True, True, False]
    assert {verdict for *_, verdict in verdicts(measured)} <= {"met", "**missed**"}
