import sys
from pathlib import Path

import pytest

from benchmarks.processes import BenchmarkError, running

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Peak memory is read from /proc.")


def peak_of(program: str, folder: Path) -> int:
    with running("It", [sys.executable, "-c", program], folder / "log") as child:
        return child.peak_bytes_at_exit(60)


def test_the_peak_counts_memory_that_was_freed_and_none_of_the_parents(tmp_path: Path) -> None:
    parents = b"x" * 100_000_000

    peak = peak_of("import time; size = 40_000_000; b'x' * size; time.sleep(0.5)", tmp_path)

    assert 40_000_000 < peak < len(parents)


def test_a_command_that_fails_gives_no_figure(tmp_path: Path) -> None:
    with pytest.raises(BenchmarkError, match="exited with 1:\na fault"):
        peak_of("print('a fault'); raise SystemExit(1)", tmp_path)
