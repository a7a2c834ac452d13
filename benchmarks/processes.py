"""The programs that a run starts: none outlives it, and none is waited on for ever."""

import os
import re
import select
import shutil
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import click
import psutil

HERE = Path(__file__).parent
SECONDS_TO_STOP = 10


class BenchmarkError(click.ClickException):
    """A run that cannot give an honest figure."""


class Child:
    def __init__(self, name: str, process: subprocess.Popen[bytes], log: Path) -> None:
        self.name = name
        self.pid = process.pid
        self._process = process
        self.log = log

    def write_line(self, line: bytes) -> None:
        assert self._process.stdin
        try:
            os.write(self._process.stdin.fileno(), line + b"\n")
        except BrokenPipeError:
            raise self.failure("ended") from None

    def read_line(self, seconds: float) -> bytes:
        assert self._process.stdout
        if not select.select([self._process.stdout], [], [], seconds)[0]:
            raise self.failure(f"gave no answer in {seconds:.0f} s")
        if not (line := self._process.stdout.readline()):
            raise self.failure("ended")
        return line

    def peak_bytes_at_exit(self, seconds: float) -> int:
        """Waits for it to succeed, and gives the most memory that it had resident."""
        peak, until = 0, time.monotonic() + seconds
        while time.monotonic() < until:
            # Not `ru_maxrss`, which for a child starts at the size of its parent.
            status = Path(f"/proc/{self.pid}/status").read_text()
            if high_water := re.search(r"VmHWM:\s*(\d+) kB", status):
                peak = int(high_water[1]) * 1024
            with suppress(subprocess.TimeoutExpired):
                said, _ = self._process.communicate(timeout=0.05)
                if code := self._process.returncode:
                    last_words = said.decode(errors="replace")[-2000:]
                    raise self.failure(f"exited with {code}:\n{last_words}\nIts log")
                return peak
        raise self.failure(f"did not end in {seconds:.0f} s")

    def failure(self, what: str) -> BenchmarkError:
        last_words = self.log.read_text(errors="replace")[-2000:]
        return BenchmarkError(f"{self.name} {what}.\n{last_words}")


@contextmanager
def running(
    name: str,
    command: Sequence[str | Path],
    log: Path,
    environment: Mapping[str, str] = {},
    folder: Path = HERE.parent,
) -> Iterator[Child]:
    # The caller's own TAPETE_ settings would make it another server than the ordinary one.
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("TAPETE_")}
    with (
        log.open("wb") as errors,
        subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            env={**inherited, **environment},
            cwd=folder,
        ) as process,
    ):
        try:
            yield Child(name, process, log)
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(SECONDS_TO_STOP)
            process.kill()


def cpu_seconds(pid: int) -> float:
    """User and system time of a process and all its descendants, the dead ones too."""
    total = 0.0
    for process in _family(pid):
        with suppress(psutil.NoSuchProcess):
            used = process.cpu_times()
            total += used.user + used.system + used.children_user + used.children_system
    return total


def resident_bytes(pid: int) -> int:
    return sum(process.memory_info().rss for process in _family(pid))


def _family(pid: int) -> list[psutil.Process]:
    head = psutil.Process(pid)
    return [head, *head.children(recursive=True)]


def output_of(command: Sequence[str | Path], folder: Path = HERE.parent) -> str:
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, cwd=folder)
    if done.returncode != 0:
        raise BenchmarkError(f"{' '.join(map(str, command))} failed.\n{done.stdout}{done.stderr}")
    return done.stdout


def seconds_to_run(command: Sequence[str | Path]) -> float:
    started = time.perf_counter()
    output_of(command)
    return time.perf_counter() - started


def install_peer() -> None:
    """Runs `npm ci`, unless that was done since the lock file last changed."""
    if not (shutil.which("node") and shutil.which("npm")):
        raise BenchmarkError("The benchmark needs Node.js 20 or later, with npm.")
    installed = HERE / "node_modules" / ".package-lock.json"
    locked_at = (HERE / "package-lock.json").stat().st_mtime
    if not installed.exists() or installed.stat().st_mtime < locked_at:
        click.echo("Installing boardgame.io", err=True)
        output_of(["npm", "ci", "--prefix", HERE, "--ignore-scripts", "--no-audit"])
