"""`pg_dump` archives, written and loaded by PostgreSQL's own programs."""

import asyncio
import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from app.database.engine import Database
from app.database.failures import explained
from app.database.private.binaries import find_client
from app.database.urls import libpq_target, place_of
from app.eventstore.tables import entries
from app.runtime.settings import StartupError
from domain.transcript.plain import plain

# They would need the same roles, and the same rights, as where the backup was made.
_PORTABLE = ("--no-owner", "--no-privileges", "--no-comments")


class _Target(NamedTuple):
    major: int
    tables: list[str]


def write(url: str, file: Path) -> None:
    """The file appears whole or not at all, so a failure leaves an earlier backup as it was."""
    target = _look_at(url)
    if entries.name not in target.tables:
        raise StartupError(f"The database at {place_of(url)} holds nothing of Tapete's.")
    if file.exists() and not file.is_file():
        raise StartupError(f"{plain(str(file))} is not an ordinary file.")
    try:
        # Only its owner can read it, from the first byte.
        with tempfile.TemporaryDirectory(dir=file.resolve().parent, prefix=".tapete-") as folder:
            draft = Path(folder, "backup")
            draft.touch(0o600)
            _run("pg_dump", target.major, url, "--format=custom", f"--file={draft}")
            draft.replace(file.resolve())
    except OSError as error:
        raise StartupError(f"{plain(str(file))} cannot be written: {error.strerror}.") from None


def require_a_backup(file: Path) -> None:
    listing = subprocess.run(
        [find_client("pg_restore"), "--list", file.absolute()],
        capture_output=True,
        text=True,
        errors="replace",
    )
    if listing.returncode != 0:
        raise StartupError(
            f"{plain(str(file))} is no backup that can be loaded: {_cause(listing.stderr)}"
        )
    if not re.search(rf" TABLE DATA \S+ {entries.name} ", listing.stdout):
        raise StartupError(f"{plain(str(file))} is an archive, but holds no data of Tapete's.")


def load(url: str, file: Path) -> None:
    """All of it, or nothing."""
    target = _look_at(url)
    if target.tables:
        raise StartupError(
            f"The database at {place_of(url)} is not empty. Restore into a new database, or a new "
            "--data-dir. To finish a restore that was cut short, give no FILE."
        )
    _run("pg_restore", target.major, url, *_PORTABLE, "--single-transaction", file.absolute())


def _look_at(url: str) -> _Target:
    async def look() -> _Target:
        async with Database(url) as database:
            direct = await database.connect("tapete")
            direct.terminate()
            if not direct.hears:
                # Those programs would leave their settings in sessions that the nodes use next.
                raise StartupError("This URL leads to a pooler. Give the database's direct URL.")
            return _Target(direct.get_server_version().major, await database.table_names())

    with explained(url):
        return asyncio.run(look())


def _run(program: str, major: int, url: str, *arguments: str | os.PathLike[str]) -> None:
    name, environment = libpq_target(url)
    done = subprocess.run(
        [find_client(program, major), "--no-password", f"--dbname={name}", *arguments],
        env=environment,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode != 0:
        raise StartupError(f"{program} failed: {_cause(done.stderr)}")


def _cause(output: str) -> str:
    # The first line alone: later ones can quote a row, with its seed.
    first = next(iter(output.strip().splitlines()), "it gave no reason")
    return plain(re.sub(r"^pg_\w+: (error: )?", "", first))
