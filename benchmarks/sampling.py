"""Samples the server with py-spy while it is under load."""

import shutil
import signal
import subprocess
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.processes import BenchmarkError

FORMATS = {".svg": "flamegraph", ".json": "speedscope"}


@contextmanager
def profiled(pid: int, file: Path | None) -> Iterator[None]:
    """Writes a flame graph, a speedscope file or else folded stacks, by the file's suffix."""
    if file is None:
        yield
        return
    py_spy = shutil.which("py-spy", path=sysconfig.get_path("scripts")) or shutil.which("py-spy")
    if py_spy is None:
        raise BenchmarkError("--profile needs py-spy: pip install py-spy")
    output = ["--output", str(file), "--format", FORMATS.get(file.suffix, "raw")]
    command = [py_spy, "record", "--pid", str(pid), "--rate", "250", "--nonblocking", *output]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as sampler:
        try:
            yield
        finally:
            sampler.send_signal(signal.SIGINT)
    if sampler.returncode != 0:
        raise BenchmarkError("py-spy could not sample the server. It may need to run as root.")
