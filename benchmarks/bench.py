"""What every scenario is given: the plan, PostgreSQL, and a way to start a server under load."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.postgres import Postgres
from benchmarks.processes import HERE, running
from benchmarks.released import in_history, released_tree
from benchmarks.rig import Rig

TAPETE = "tapete"
PEER_ON_POSTGRES = "bgio-postgres"
PEER_IN_MEMORY = "bgio-memory"
PEERS = (PEER_ON_POSTGRES, PEER_IN_MEMORY)
RELEASED = "released"
SIDES = (TAPETE, RELEASED, *PEERS) if in_history() else (TAPETE, *PEERS)

TAPETE_COMMAND = (sys.executable, "-m", "app.cli")
SECONDS_TO_START = 60


@dataclass(frozen=True)
class Plan:
    """How much to measure. Only results of the default plan are published."""

    sides: tuple[str, ...] = SIDES
    runs: int = 5
    seconds: float = 10
    # Multiplies every size: matches, idle streams, entries, and the laps of the memory run.
    scale: float = 1
    peer_pool: int = 5
    profile: Path | None = None

    def sized(self, amount: int) -> int:
        return max(1, round(amount * self.scale))


@dataclass(frozen=True)
class Bench:
    plan: Plan
    postgres: Postgres
    scratch: Path

    @contextmanager
    def fresh(self, side: str = TAPETE, copy_of: str | None = None) -> Iterator[Rig]:
        """A new server on a new database."""
        with self.postgres.database(copy_of) as url, self.serve(side, url) as rig:
            yield rig

    @contextmanager
    def serve(self, side: str, database_url: str) -> Iterator[Rig]:
        command = _server_command(side, database_url, self.plan.peer_pool)
        # `python -m` imports from the folder that it runs in, before any installed package.
        folder = released_tree(self.scratch) if side == RELEASED else HERE.parent
        production = {"NODE_ENV": "production"}
        generate = ["node", str(HERE / "load" / "main.js")]
        with (
            TemporaryDirectory(dir=self.scratch) as logs,
            running(side, command, Path(logs, "server.log"), production, folder) as server,
            running("The load generator", generate, Path(logs, "load.log")) as generator,
        ):
            port = int(server.read_line(SECONDS_TO_START).rpartition(b":")[2])
            click.echo(f"  {side} is process {server.pid}, on port {port}", err=True)
            yield Rig(server, port, generator, self.postgres, database_url, peer=side in PEERS)


def _server_command(side: str, database_url: str, peer_pool: int) -> list[str]:
    if side not in PEERS:
        flags = ["--port", "0", "--database-url", database_url, "--rate-limits", "off"]
        return [*TAPETE_COMMAND, "serve", *flags]
    peer = ["node", str(HERE / "peer" / "server.js")]
    return [*peer, database_url, str(peer_pool)] if side == PEER_ON_POSTGRES else peer
