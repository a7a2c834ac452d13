import re
import subprocess
import sys

import pytest

from benchmarks import results
from benchmarks.bench import SIDES
from benchmarks.processes import HERE
from benchmarks.released import COMMIT, in_history
from benchmarks.report.targets import verdicts
from benchmarks.scenarios import SCENARIOS
from tests.support.tools import require


@pytest.mark.slow
def test_a_short_run_measures_every_side_and_every_target(tmp_path):
    require("node")
    file = tmp_path / "results.json"
    short = ["--runs", "1", "--seconds", "0.3", "--scale", "0.02", "--save", file]
    command = [sys.executable, "-m", "benchmarks", *short, *(f"--sides={side}" for side in SIDES)]

    printed = subprocess.check_output(command, cwd=HERE.parent, text=True)

    measured = results.load(file)
    assert list(measured) == list(SCENARIOS)
    sides = measured["throughput"].figures
    assert all(sides[side]["moves_per_second"][0] > 0 for side in SIDES)
    assert [side for side in SIDES if not sides[side]["statements_per_move"][0]] == ["bgio-memory"]
    judged = [row[-1] for row in verdicts(measured) if in_history() or "released" not in row[0]]
    assert set(judged) <= {"met", "**missed**"}
    if in_history():
        assert f"| Tapete | Tapete as released ({COMMIT}) |" in printed
        assert float(re.search(r"against the release: (\S+) times", printed)[1]) > 0
