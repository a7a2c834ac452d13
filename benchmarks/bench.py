"""What every scenario is given: the plan, PostgreSQL, and a way to start a server under load."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.baseline import baseline_tree, in_history
from benchmarks.nginx import nginx_before
from benchmarks.postgres import Postgres
from benchmarks.processes import HERE, output_of, running
from benchmarks.rig import Rig

TAPETE = "tapete"
PEER_ON_POSTGRES = "bgio-postgres"
PEER_IN_MEMORY = "bgio-memory"
PEERS = (PEER_ON_POSTGRES, PEER_IN_MEMORY)
BASELINE = "baseline"
SIDES = (TAPETE, BASELINE, *PEERS) if in_history() else (TAPETE, *PEERS)
# Two loads on the side `tapete`.
UNSIGNED, SIGNED = "unsigned", "signed"

TAPETE_COMMAND = (sys.executable, "-m", "app.cli")
SECONDS_TO_START = 60


@dataclass(frozen=True)
class Plan:
    """How much to measure."""

    sides: tuple[str, ...] = SIDES
    runs: int = 5
    seconds: float = 10
    # Multiplies every size: matches, idle streams, entries, and the laps of the memory run.
    scale: float = 1
    peer_pool: int = 5
    profile: Path | None = None

    def sized(self, amount: int) -> int:
        return max(1, round(amount * self.scale))

    @property
    def our_sides(self) -> list[str]:
        """For a scenario that the peer has no part in."""
        return [side for side in self.sides if side not in PEERS] or [TAPETE]


def in_turns(sides: Sequence[str], turns: int) -> Iterator[str]:
    """Forwards and then backwards, so that a machine that is slowing down favours no side."""
    for turn in range(turns):
        yield from reversed(sides) if turn % 2 else sides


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
    def serve(
        self, side: str, database_url: str, workers: int = 1, nodes_behind_nginx: int = 0
    ) -> Iterator[Rig]:
        command = _server_command(side, database_url, self.plan.peer_pool)
        command += ["--workers", str(workers)] if workers > 1 else []
        command += ["--trusted-proxies", "127.0.0.1"] if nodes_behind_nginx else []
        folder, production = self._folder(side), {"NODE_ENV": "production"}
        generate = ["node", str(HERE / "load" / "main.js")]
        with ExitStack() as stack:
            start = stack.enter_context
            logs = Path(start(TemporaryDirectory(dir=self.scratch)))
            nodes = [
                start(running(side, command, logs / f"server-{number}.log", production, folder))
                for number in range(nodes_behind_nginx or 1)
            ]
            ports = [int(node.read_line(SECONDS_TO_START).rpartition(b":")[2]) for node in nodes]
            for node, port in zip(nodes, ports, strict=True):
                click.echo(f"  {side} is process {node.pid}, on port {port}", err=True)
            port = start(nginx_before(ports, logs)) if nodes_behind_nginx else ports[0]
            generator = start(running("The load generator", generate, logs / "load.log"))
            yield Rig(nodes, port, generator, self.postgres, database_url, peer=side in PEERS)

    def operator_key(self, side: str, database_url: str) -> str:
        command = [*TAPETE_COMMAND, "operator-key", "--database-url", database_url]
        return output_of(command, self._folder(side)).strip()

    def _folder(self, side: str) -> Path:
        # `python -m` imports from the folder that it runs in, before any installed package.
        return baseline_tree(self.scratch) if side == BASELINE else HERE.parent


def _server_command(side: str, database_url: str, peer_pool: int) -> list[str]:
    if side not in PEERS:
        flags = ["--port", "0", "--database-url", database_url, "--rate-limits", "off"]
        return [*TAPETE_COMMAND, "serve", *flags]
    peer = ["node", str(HERE / "peer" / "server.js")]
    return [*peer, database_url, str(peer_pool)] if side == PEER_ON_POSTGRES else peer
