"""Makes a package look installed to a process whose `PYTHONPATH` is what these return."""

import os
import tomllib

from app.cli.authoring.scaffold import package_files
from tests.support.tools import ROOT


def declare(folder, package, **games):
    """What pip leaves of a package's metadata."""
    info = folder / f"{package.replace('-', '_')}-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n")
    lines = [f"{name} = {target}" for name, target in games.items()]
    (info / "entry_points.txt").write_text("\n".join(["[tapete.games]", *lines]))


def project_on(folder, source):
    project = tomllib.loads((source / "pyproject.toml").read_text("utf-8"))["project"]
    declare(folder, project["name"], **project["entry-points"]["tapete.games"])
    return os.pathsep.join(map(str, [ROOT, folder, source]))


def brisca_on(folder):
    return project_on(folder, ROOT / "examples/brisca")


def examples_on(folder, **others):
    """Both examples, and games of the tests beside them or in their place, by entry point."""
    examples = {"brisca": "tapete_brisca:BRISCA", "mentiroso": "tapete_mentiroso:MENTIROSO"}
    declare(folder, "games-of-the-tests", **examples | others)
    sources = (ROOT / "examples" / name for name in examples)
    return os.pathsep.join(map(str, [ROOT, folder, *sources]))


def new_game_on(folder, name):
    for path, text in package_files(name).items():
        (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / name / path).write_text(text, "utf-8")
    return project_on(folder, folder / name)
