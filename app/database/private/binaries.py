"""Finds the machine's own PostgreSQL."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from app.database.private.account import Account
from app.runtime.settings import StartupError

OLDEST_MAJOR = 13
CHOSEN_PLACE = "TAPETE_POSTGRES_BIN"
USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",  # Debian, Ubuntu
    "usr/pgsql-*/bin",  # Fedora, RHEL
    "usr/libexec/postgresql*",  # Alpine
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
    "usr/local/pgsql/bin",
    "opt/conda/bin",
)
CONDA_HOMES = ("miniforge3", "miniconda3", "anaconda3", "micromamba")
_VERSION = re.compile(r"\(PostgreSQL\) (\d+)")
INSTALL_LINES = {
    "apt-get": "sudo apt-get install postgresql",
    "dnf": "sudo dnf install postgresql-server",
    "zypper": "sudo zypper install postgresql-server",
    "pacman": "sudo pacman -S postgresql",
    "apk": "sudo apk add postgresql",
    "brew": "brew install postgresql@17",
}


def find_binaries(account: Account, major: int | None = None) -> Path:
    """The directory of `postgres` and `initdb`. Existing data opens only with its own `major`."""
    others = set()
    for place in _places():
        found = _major_version(place, account)
        if found is None:
            continue
        if found == major or (major is None and found >= OLDEST_MAJOR):
            return place
        others.add(found)
    raise StartupError(_what_is_missing(major, others))


def find_client(program: str, major: int | None = None) -> Path:
    """The oldest `pg_dump` or `pg_restore` that suits a server's version, or else the latest."""
    places = {*_places(), *map(Path, os.get_exec_path())}
    found = sorted(
        (version, place / program)
        for place in places
        if (version := _version_of(place / program)) >= (major or OLDEST_MAJOR)
    )
    if not found:
        raise StartupError(
            f"{program} {major or OLDEST_MAJOR} or later was not found. Install PostgreSQL's "
            f"client programs, or name their directory in {CHOSEN_PLACE}."
        )
    return found[0 if major else -1][1]


def _version_of(program: Path) -> int:
    with suppress(OSError):
        answer = subprocess.run([program, "--version"], capture_output=True, text=True)
        if found := _VERSION.search(answer.stdout):
            return int(found[1])
    return 0


def _places() -> Iterator[Path]:
    if chosen := os.environ.get(CHOSEN_PLACE):
        yield Path(chosen).absolute()
        return
    for entry in os.get_exec_path():
        if initdb := shutil.which("initdb", path=entry):
            yield Path(initdb).resolve().parent
    with suppress(OSError, subprocess.CalledProcessError):
        answer = subprocess.run(["pg_config", "--bindir"], capture_output=True, check=True)
        yield Path(os.fsdecode(answer.stdout.strip()))
    if conda := os.environ.get("CONDA_PREFIX"):
        yield Path(conda, "bin")
    for pattern in USUAL_PLACES:
        yield from sorted(Path("/").glob(pattern), key=_numbers, reverse=True)
    with suppress(RuntimeError):  # A user in a container may have no home.
        yield from (Path.home() / name / "bin" for name in CONDA_HOMES)


def _numbers(place: Path) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", str(place))]


def _major_version(place: Path, account: Account) -> int | None:
    """None unless a whole server is there, and the account may run it."""
    try:
        if not (place / "initdb").is_file():
            return None
        version = account.run([place / "postgres", "--version"]).stdout
    except OSError:
        return None
    found = _VERSION.search(version)
    return int(found[1]) if found else None


def _what_is_missing(major: int | None, others: set[int]) -> str:
    where = f" in {os.environ[CHOSEN_PLACE]!r}" if os.environ.get(CHOSEN_PLACE) else ""
    only = f" (only {', '.join(map(str, sorted(others)))})" if others else ""
    if major is not None:
        return (
            f"The data directory needs PostgreSQL {major}, which was not found{where}{only}. "
            f"Install that version, or name its directory in {CHOSEN_PLACE}."
        )
    line = next(
        (line for manager, line in INSTALL_LINES.items() if shutil.which(manager)),
        "conda install -c conda-forge postgresql",
    )
    return (
        f"PostgreSQL {OLDEST_MAJOR} or later was not found{where}{only}. "
        f"Pass --database-url, or install it with: {line}"
    )
