"""A server with the load generator aimed at it, and meters on both and on PostgreSQL."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import psutil

from benchmarks.lengths import match_lengths
from benchmarks.postgres import Postgres, query
from benchmarks.processes import BenchmarkError, Child, cpu_seconds, resident_bytes

MATCHES = 100
STEADY_RATE = 100
SECONDS_TO_ANSWER = 300
BYTES_STORED = "SELECT coalesce(sum(pg_total_relation_size(relid)), 0) FROM pg_stat_user_tables"


class Meters(NamedTuple):
    statements: float
    server_cpu: float
    postgres_cpu: float
    generator_cpu: float
    # What a virtual machine wanted, and its host gave to others.
    stolen_cpu: float


@dataclass(frozen=True)
class Lap:
    """What the load did in a stretch of time, and what it used."""

    seconds: float
    moves: int
    matches: int
    bytes: int
    p50_ms: float
    p99_ms: float
    used: Meters

    @property
    def rate(self) -> float:
        return self.moves / self.seconds


@dataclass(frozen=True)
class Rig:
    nodes: Sequence[Child]
    port: int
    generator: Child
    postgres: Postgres
    database_url: str
    peer: bool

    @property
    def server(self) -> Child:
        return self.nodes[0]

    def call(self, name: str, **arguments: object) -> Any:
        """Calls one of the functions in `load/main.js`."""
        try:
            self.generator.write_line(json.dumps([name, {"port": self.port, **arguments}]).encode())
            return json.loads(self.generator.read_line(SECONDS_TO_ANSWER))
        except BenchmarkError as error:
            raise self.server.failure(f"was under load when: {error.message}\nIts log") from None

    def warm_up(self, matches: int, seconds: float, *, signed: bool = False) -> None:
        """Starts the matches and plays them flat out, unmeasured."""
        self.call("seat", peer=self.peer, signed=signed, matches=matches, lengths=match_lengths())
        self.call("pace", rate=None)
        time.sleep(seconds)

    def lap(self, seconds: float, rate: int | None = None) -> Lap:
        """Measures the load at a fixed rate, or flat out."""
        self.call("pace", rate=rate)
        # The moves that are in flight belong to the earlier pace.
        time.sleep(seconds / 10 if rate else 0)
        before = self._read_meters()
        counted = self.call("lap", seconds=seconds)
        after = self._read_meters()
        used = Meters(*(now - then for then, now in zip(before, after, strict=True)))
        return Lap(**counted, used=used)

    def pause(self) -> None:
        self.call("pace", rate=0)

    def bytes_stored(self) -> int:
        return int(query(self.database_url, BYTES_STORED)[0][0])

    def megabytes(self) -> float:
        return resident_bytes(self.server.pid) / 1e6

    def _read_meters(self) -> Meters:
        server = sum(cpu_seconds(node.pid) for node in self.nodes)
        postgres = sum(map(cpu_seconds, self.postgres.pids))
        generator = cpu_seconds(self.generator.pid)
        stolen = getattr(psutil.cpu_times(), "steal", 0)
        return Meters(self.postgres.statements_run(), server, postgres, generator, stolen)
