"""The last release, to be measured beside today's code."""

import subprocess
from pathlib import Path

from benchmarks.processes import HERE, seconds_to_run

COMMIT = "8133461"


def in_history() -> bool:
    look = f"git cat-file -e {COMMIT}"
    return subprocess.run(look, shell=True, cwd=HERE, capture_output=True).returncode == 0


def released_tree(scratch: Path) -> Path:
    """Its files, taken from this repository's history. Run from there, it migrates as it did."""
    tree, archive = scratch / "released", scratch / "released.tar"
    if not tree.exists():
        seconds_to_run(["git", "archive", "--prefix", "released/", "--output", archive, COMMIT])
        seconds_to_run(["tar", "-xf", archive, "-C", scratch])
    return tree
