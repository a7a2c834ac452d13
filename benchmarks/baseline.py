"""An earlier commit, measured beside the working tree to show what a change has cost."""

import subprocess
from pathlib import Path

from benchmarks.processes import HERE, output_of

COMMIT = "1970438e74e80d7bfb1bb699b0bea52a3327bbd3"


def in_history() -> bool:
    look = f"git cat-file -e {COMMIT}"
    return subprocess.run(look, shell=True, cwd=HERE, capture_output=True).returncode == 0


def baseline_tree(scratch: Path) -> Path:
    """Its files, taken from this repository's history. Run from there, it has its own schema."""
    tree, archive = scratch / "baseline", scratch / "baseline.tar"
    if not tree.exists():
        output_of(["git", "archive", "--prefix", "baseline/", "--output", archive, COMMIT])
        output_of(["tar", "-xf", archive, "-C", scratch])
    return tree
