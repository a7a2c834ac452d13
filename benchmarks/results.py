"""Every run's figures, kept by scenario with the day, machine and options that they came from."""

import os
import platform
import re
import subprocess
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

import msgspec
import psutil

from benchmarks.bench import BASELINE, Bench, Plan

# By what was measured (a side, a size), then by measure: one value for each run.
Figures = dict[str, dict[str, list[float]]]


class Tally:
    def __init__(self) -> None:
        self.figures: Figures = defaultdict(lambda: defaultdict(list))

    def add(self, subject: str | int, **measures: float) -> None:
        for measure, value in measures.items():
            self.figures[str(subject)][measure].append(round(value, 4))


class Result(msgspec.Struct, frozen=True, omit_defaults=True):
    date: str
    machine: str
    figures: Figures
    # Those that differ from the default, as typed.
    options: str = ""

    def without_baseline(self) -> "Result":
        figures = {name: each for name, each in self.figures.items() if name != BASELINE}
        return msgspec.structs.replace(self, figures=figures)


Results = dict[str, Result]


def result_of(bench: Bench, figures: Figures) -> Result:
    today = datetime.now(UTC).date().isoformat()
    return Result(today, _machine(bench), figures, options_of(bench.plan))


def options_of(plan: Plan) -> str:
    return " ".join(
        f"--{name.replace('_', '-')} {getattr(plan, name):g}"
        for name in ("runs", "seconds", "scale", "peer_pool")
        if getattr(plan, name) != getattr(Plan, name)
    )


def load(file: Path) -> Results:
    return msgspec.json.decode(file.read_bytes(), type=Results) if file.exists() else {}


def merge(file: Path, scenario: str, result: Result) -> None:
    results = load(file) | {scenario: result}
    file.write_bytes(msgspec.json.format(msgspec.json.encode(results), indent=2) + b"\n")


def _machine(bench: Bench) -> str:
    node = subprocess.run(["node", "--version"], capture_output=True, text=True, check=True)
    setting = bench.postgres.setting
    return (
        f"{os.cpu_count()} cores of {_processor()}, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB of memory, "
        f"{platform.system()} on {_file_system(bench.scratch)}; "
        f"Python {platform.python_version()}, Node.js {node.stdout.strip().lstrip('v')}, "
        f"PostgreSQL {setting('server_version').split()[0]} with `fsync` {setting('fsync')} "
        f"and `synchronous_commit` {setting('synchronous_commit')}"
    )


def _processor() -> str:
    described = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", described.read_text() if described.exists() else "")
    return model[1] if model else platform.machine()


def _file_system(path: Path) -> str:
    mounts = [
        each for each in psutil.disk_partitions(all=True) if path.is_relative_to(each.mountpoint)
    ]
    return max(mounts, key=lambda mount: len(mount.mountpoint)).fstype
